"""Comparisons of strategies, from the form to the results."""

import pytest

from tests.solving import do_all_background_work
from webapp.jobs import background, comparing
from webapp.rules import Rules
from webapp.solvers.evaluation import Evaluation, evaluate, play_slice
from webapp.storage.database import writing
from webapp.storage.solver import comparisons


def compare(visitor, *strategies, games=1296, **board):
    visitor.get("/solver/compare")
    page = visitor.press("Compare", strategy=list(strategies), games=games, **board)
    return page.response.request.path


def progress(visitor, address):
    bar = visitor.get(address).soup.select_one("progress")
    return bar and int(bar["value"])


@pytest.fixture
def one_game_a_slice(monkeypatch):
    monkeypatch.setattr(comparing, "SECONDS_A_SLICE", 0)


def test_every_code_gives_the_published_means_beside_ones_own(app, visitor):
    visitor.finish(6)
    address = compare(visitor, "knuth", "optimal", games="5,000")
    assert progress(visitor, address) == 0
    do_all_background_work(app)
    page = visitor.get(address)
    assert "Standard (6x4): all 1,296 codes Finished." in page.text
    assert page.texts(".means .figure") == ["4.340", "4.476", "6.00"]
    assert "Published: 4.476 (Knuth 1977)" in page.text
    assert "±" not in page.text
    assert "5: 694 games" in page.soup.select("svg.bars")[1]["aria-label"]
    assert page.soup.select(".means .mark-line")


def test_another_board_has_no_five_line_and_no_own_average(app, visitor):
    visitor.finish(6)
    address = compare(visitor, "rosu", games=10, digits=4)
    do_all_background_work(app)
    page = visitor.get(address)
    assert "Easy (4x4): 10 random codes Finished." in page.text
    assert page.texts(".means td small") == ["10 games"]  # Too few for an interval.
    assert not page.soup.select(".mark-line, .yours")


@pytest.mark.usefixtures("one_game_a_slice")
def test_servers_take_turns_and_reach_the_result_of_one(app, start_app, visitor):
    key = compare(visitor, "rosu", games=10).rpartition("/")[2]
    servers = [background.of(app), background.of(start_app())]
    assert [server.do_some_work() for server in servers * 6] == [True] * 10 + [False] * 2
    with app.app_context():
        comparison = comparisons.find(key)
        whole = evaluate(comparisons.trial_of(comparison, "rosu"))
        assert comparisons.results_of(comparison)["rosu"].distribution == whole.distribution


def test_a_dead_servers_turn_passes_on_and_its_late_slice_is_not_counted_twice(app, clock):
    with app.app_context(), writing():
        key = comparisons.start(Rules(), ["rosu"], 10, clock()).key
        assert comparisons.take_turn(clock())
        assert not comparisons.take_turn(clock())
        clock.advance(seconds=30)
        assert comparisons.take_turn(clock())
        for _ in range(2):
            comparisons.end_turn(key, "rosu", 0, Evaluation({4: 3}), clock())
        assert comparisons.results_of(comparisons.find(key))["rosu"].games == 3


@pytest.mark.usefixtures("one_game_a_slice")
def test_only_its_own_browser_stops_it_and_its_results_stay(app, visitor, new_visitor):
    address = compare(visitor, "rosu")
    background.of(app).do_some_work()
    stranger = new_visitor()
    token = stranger.get("/solver/compare").form("Compare")[1]["csrf_token"]
    assert stranger.post(address, {"csrf_token": token}).status == 403
    assert progress(visitor, address) == 1
    page = visitor.press("Stop")
    assert "Stopped, after 1 of 1,296 games. That is too few to judge by." in page.text
    assert not page.soup.select(".means .good, .means .above")
    assert len(page.soup.select(".means .figure")) == 1
    assert not background.of(app).do_some_work()


def test_a_comparison_is_found_again_and_a_new_one_says_that_it_stops_it(app, visitor, new_visitor):
    first = compare(visitor, "rosu", digits=8, pegs=5)
    assert "was stopped" not in visitor.page.text
    assert not new_visitor().get("/solver/compare").soup.select("#last")
    form = visitor.get("/solver/compare")
    assert form.texts("#last") == ["Your last comparison is still running. Super (8x5): 1,296 random codes"]
    assert form.soup.select_one("#last a")["href"] == first
    assert "A new comparison stops the one that is still running." in form.text

    second = compare(visitor, "knuth", digits=5, pegs=3, repeats="no")
    assert "Your last comparison was stopped" in visitor.page.text
    assert (progress(visitor, first), progress(visitor, second)) == (None, 0)
    do_all_background_work(app)
    form = visitor.get("/solver/compare")
    assert form.texts("#last") == ["Your last comparison has ended. 5x3 without repeats: all 60 codes"]
    assert "still running" not in form.text


def test_a_run_over_every_code_that_is_stopped_early_is_a_fair_sample(app, visitor, monkeypatch):
    monkeypatch.setattr(comparisons.secrets, "randbelow", lambda _: 1)
    key = compare(visitor, "knuth", games=10_000, digits=10).rpartition("/")[2]
    with app.app_context(), writing():
        played = play_slice(comparisons.trial_of(comparisons.find(key), "knuth"), 0, 500)
        comparisons.end_turn(key, "knuth", 0, played, app.config["CLOCK"]())
    mean, margin = map(float, visitor.press("Stop").texts(".means td")[0].split("±"))
    assert abs(mean - 5.810) < 1.5 * margin < 0.12
    assert "a fair sample" in visitor.page.text


@pytest.mark.parametrize(
    ("played", "is_explained"), [({4: 500, 5: 500}, True), ({5: 1000}, False), ({2: 1}, False)]
)
def test_a_published_figure_is_labelled_and_genetics_lead_explained(app, visitor, played, is_explained):
    key = compare(visitor, "genetic", "rosu").rpartition("/")[2]
    with app.app_context(), writing():
        comparisons.end_turn(key, "genetic", 0, Evaluation(played), app.config["CLOCK"]())
    page = visitor.press("Stop")
    assert page.texts(".means .ring + text") == ["published: 4.75"]
    assert ("Genetic beats its paper" in page.text) == is_explained
    assert "a fair sample" not in page.text  # The other strategy has played nothing.


def test_a_poor_average_of_ones_own_does_not_squeeze_the_strategies(app, visitor):
    address = compare(visitor, "knuth", "optimal")
    do_all_background_work(app)

    def dots():
        return [dot["cx"] for dot in visitor.get(address).soup.select(".means circle:not(.ring)")]

    before = dots()
    visitor.finish(9)
    assert dots() == before
    assert visitor.page.texts(".yours") == ["You 9.00 1 game off the chart"]
    for _ in range(3):
        visitor.finish(4)
    assert len(dots()) == 3


def test_past_the_limit_the_form_is_busy_until_one_ends(app, visitor, new_visitor, clock):
    running = [compare(new_visitor(), "rosu") for _ in range(comparisons.MOST_RUNNING)]
    assert compare(visitor, "entropy", games=77) == "/solver/compare"
    assert "busy" in visitor.page.texts("#busy")[0]
    clock.advance(minutes=5)
    assert not background.of(app).do_some_work()
    assert "77 random codes" in visitor.press("Compare").text
    assert "Stopped at the limit of 5 min" in visitor.get(running[0]).text


def test_old_comparisons_are_cleared_away(visitor, clock):
    old = compare(visitor, "rosu")
    clock.advance(days=8)
    compare(visitor, "rosu")
    assert "kept for 7 days" in visitor.get(old).text


@pytest.mark.parametrize(
    ("strategies", "fields", "words"),
    [
        ((), {}, "Choose at least one strategy."),
        (("rosu", "guesswork"), {}, "There is no such strategy"),
        (("knuth",), {"digits": 12, "pegs": 10}, "too large for “Knuth”"),
        (("rosu",), {"games": 10_001}, "from 10 to 10,000"),
        (("rosu",), {"games": "-20"}, "from 10 to 10,000"),
        (("rosu",), {"digits": 1}, "2 to 12 digits"),
    ],
)
def test_a_bad_form_is_refused_with_its_cause(app, visitor, strategies, fields, words):
    compare(visitor, *strategies, **fields)
    assert visitor.page.status == 422
    assert words in visitor.page.texts("#refusal")[0]
    assert not background.of(app).do_some_work()


def test_a_form_sent_twice_starts_one_comparison_and_stops_none(visitor):
    form = visitor.get("/solver/compare")
    first, second = (visitor.press("Compare", on=form, strategy="knuth", games=30) for _ in range(2))
    assert first.response.request.path == second.response.request.path
    assert "stopped" not in second.text.lower()
