"""The help panel on a small phone, and the worksheet on paper."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import assert_well_made, button, keyboard
from tests.solving import patient_pages
from webapp.deduction import puzzles
from webapp.deduction.puzzles import Difficulty

SMALL_PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True}


def longest_hard_puzzles():
    def lines(number):
        return sum(2 + len(step.outcomes) for step in puzzles.numbered(number).solution.steps)

    return sorted(puzzles.book()[Difficulty.HARD][:40], key=lines)[-6:]


def test_each_step_fits_a_small_phone_with_the_rows_and_outlasts_a_reload(new_page):
    page = new_page(**SMALL_PHONE)
    puzzle = puzzles.numbered(longest_hard_puzzles()[-1])
    page.goto(f"/learn/puzzle/{puzzle.number}")
    page.get_by_role("link", name="Help", exact=True).click()
    for number in range(1, len(puzzle.solution.steps) + 1):
        if number > 1:
            keyboard(page).press("ArrowRight")
        expect(page.get_by_text(f"Step {number} of")).to_be_visible()
        card, buttons = (page.locator(part).bounding_box() for part in (".help .words", ".help .panel"))
        assert card["y"] + card["height"] <= buttons["y"] + 1
        for part in (".help-rows", ".help .actions"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.reload()
    expect(page.get_by_text(f"Step {number} of")).to_be_visible()
    button(page, "Guess it").click()
    expect(page.get_by_text("The code was")).to_be_visible()


def test_a_tap_on_a_struck_case_rings_the_digits_that_earn_its_pegs(new_page):
    page = new_page(**SMALL_PHONE, color_scheme="dark")
    page.goto("/learn/puzzle/5?step=1")  # Its first row is 1264, with two white pegs.
    page.locator("summary.struck", has_text="3 2 (not 5) (not 4)").click()
    evidence = page.locator("details[open] .evidence")
    expect(evidence).to_contain_text("It would get at least one black peg. But it got 0 black, 2 white")
    expect(evidence.locator(".earns")).to_have_attribute("data-digit", "2")
    assert_well_made(page)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_worksheet_prints_on_two_pages(page, paper):
    with patient_pages():
        page.goto(f"/learn/worksheet/{'-'.join(map(str, longest_hard_puzzles()))}")
    expect(page.locator("article")).to_have_count(6)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
    assert_well_made(page)
