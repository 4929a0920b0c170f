"""Puzzles and mistakes, as a person uses them."""

from playwright.sync_api import expect

from tests.browser.actions import PHONE, assert_well_made, button, expect_row, keyboard, play, tap_digits
from tests.solving import late, warm_up
from tests.visitor import dealing
from webapp.jobs.answers import Delay

PUZZLE = "/learn/puzzle/5"  # Its code is 3456.


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def enter(page, code):
    keyboard(page).type(code)
    keyboard(page).press("Enter")


def expect_uncovered(page, selector):
    """Wholly on the screen, and clear of the keys."""
    expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
    box = page.locator(selector).bounding_box()
    assert box["y"] + box["height"] <= page.locator("#keys").bounding_box()["y"] + 1


def test_a_puzzle_on_a_phone_keeps_the_draft_and_notes_through_help_and_a_wrong_answer(new_page):
    page = new_page(**PHONE, color_scheme="dark")
    page.goto(PUZZLE)
    button(page, "Notes").click()
    page.locator("#cell-0-0").click()
    button(page, "Notes").click()
    tap_digits(page, "34")
    link(page, "Help").click()
    expect(page.get_by_text("Step 1 of")).to_be_visible()
    assert_well_made(page)
    link(page, "I can go on").click()
    expect(page.locator("#cell-0-0")).to_have_attribute("data-mark", "crossed out")
    expect_row(page, "34__")
    expect_uncovered(page, ".help")

    tap_digits(page, "51")
    button(page, "Guess").click()
    expect(page.locator("#words")).to_contain_text("Close: it fits rows 1 and 3.")
    expect_row(page, "3451")
    expect_uncovered(page, "#words")
    button(page, "Erase").click()
    tap_digits(page, "6")
    button(page, "Guess").click()
    expect(page.get_by_text("The code was 3 4 5 6")).to_be_visible()
    assert_well_made(page)
    link(page, "Next puzzle").click()
    expect(page.locator("#words")).to_contain_text("Can you find it?")
    expect_row(page, "____")


def test_a_puzzle_needs_no_javascript(new_page):
    page = new_page(java_script_enabled=False, viewport={"width": 320, "height": 568})
    page.goto(PUZZLE)
    link(page, "Help").click()
    expect(page.get_by_text("Step 1 of")).to_be_visible()
    link(page, "I can go on").click()
    for code, words in (("3451", "Close: it fits"), ("3456", "The code was 3 4 5 6")):
        page.locator("[name=guess]").fill(code)
        button(page, "Guess").click()
        expect(page.get_by_text(words)).to_be_visible()


def test_learn_fills_in_a_mistake_which_is_then_mended(new_page):
    warm_up()
    page = new_page(**PHONE)
    page.goto("/")
    with dealing("3632"):
        play(page, "1122", "1344", "1111", "3632")
    with late(Delay.WORKING):
        page.goto("/learn/figures")
        expect(page.get_by_text("Looking through your games")).to_be_visible()
    expect(page.get_by_text("One guess is ready")).to_be_visible()
    assert_well_made(page)
    link(page, "Try it again").click()
    page.wait_for_url("**/3")
    enter(page, "2211")
    expect(page.locator("#words")).to_contain_text("That guess")
    assert_well_made(page)
    for _ in range(4):
        keyboard(page).press("Backspace")
    with late(Delay.WORKING):
        enter(page, "3526")
        expect(page.get_by_text("Weighing up your guess")).to_be_visible()
    expect(page.get_by_text("Well done!")).to_be_visible()
    link(page, "Back to Learn").click()
    link(page, "Mistakes").click()
    expect(page.get_by_text("One that you missed will come back")).to_be_visible()
