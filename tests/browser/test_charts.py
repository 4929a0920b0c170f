"""Where the marks of every chart are really drawn, measured against that chart's own labels and lines."""

from fractions import Fraction
from statistics import mean

import pytest
from flask import get_template_attribute

from tests.browser.actions import PHONE, take_over
from webapp.web.charts import FineScale, Scale


@pytest.fixture
def draw(app, page):
    page.goto("/how-to-play")

    def draw(*charts):
        with app.test_request_context():
            html = [get_template_attribute("parts/_charts.html", name)(*values) for name, *values in charts]
        page.locator("main").evaluate("(main, html) => main.innerHTML = html", "".join(html))

    return draw


def middles(page, selector, along="x"):
    size = {"x": "width", "y": "height"}[along]
    boxes = page.locator(selector).evaluate_all("(all) => all.map((each) => each.getBoundingClientRect())")
    return [box[along] + box[size] / 2 for box in boxes]


def near(value):
    return pytest.approx(value, abs=1.5)


@pytest.mark.parametrize("scores", [(4, 6, 5, 6), (4, 6, 6, 3)], ids=str)
def test_the_gauge_of_an_ending(new_page, visitor, scores):
    for score in scores:
        visitor.finish(score)
    before, after = mean(scores[:-1]), mean(scores)
    page = new_page(**PHONE)
    take_over(page, visitor)
    (five,), a_guess = (
        middles(page, ".gauge .mark-line"),
        page.locator(".gauge .grid").bounding_box()["width"] / 2,
    )
    assert middles(page, ".gauge circle") == [near(five + (each - 5) * a_guess) for each in (before, after)]


@pytest.mark.parametrize("scale", [Scale.around([4, 6], 1), FineScale.around([4.3, 5], 0.12)], ids=repr)
def test_a_dot_its_interval_and_its_ring_lie_under_their_axis(page, draw, scale):
    draw(("axis", scale, 5), ("dot", scale, Fraction(9, 2), 0.1, 5, "good", 4.75))
    labels = dict(zip(scale.labels(5), middles(page, "svg:first-of-type text"), strict=True))
    lowest = min(labels)

    def at(value):
        return near(labels[5] + (value - 5) * (labels[5] - labels[lowest]) / (5 - lowest))

    assert middles(page, ".mark-line") == [at(5)]
    assert middles(page, ".dot circle") == [at(4.5), at(4.75)]
    assert middles(page, ".interval") == [at(4.5)]


def test_each_bar_stands_over_its_label_and_is_as_tall_as_its_count(page, draw):
    draw(("bars", [0, 0, 1, 4, 2, 0, 3], 5))
    labels = middles(page, "g text:last-child")
    assert middles(page, "rect") == [near(each) for each in labels]
    heights = [bar.bounding_box()["height"] for bar in page.locator("main rect").all()]
    assert heights == [near(heights[2] * count) for count in (0, 0, 1, 4, 2, 0, 3)]
    assert middles(page, ".mark-line") == [near((labels[4] + labels[5]) / 2)]


def test_a_trend_runs_from_its_first_average_to_its_last(page, draw):
    draw(("trend", [(1, 7.0), (2, 6.5), (3, 6.0)], Scale.around([5, 7], 0.6), 5))
    five, six, seven = middles(page, ".trend line", "y")
    assert middles(page, ".mark-line", "y") == [five]
    assert middles(page, ".trend circle", "y") == [near(six)]
    assert middles(page, "polyline", "y") == [near((six + seven) / 2)]
