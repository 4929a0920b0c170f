"""The path, by finger, by keyboard and without JavaScript."""

from unittest import mock

import pytest
from playwright.sync_api import expect
from werkzeug import Response

from tests.browser.actions import (
    PHONE,
    assert_in_sight,
    assert_well_made,
    button,
    expect_row,
    keyboard,
    place_pegs,
    play,
    tap_digits,
)
from tests.pages.learn.learner import answer_for
from tests.visitor import Page
from webapp.path.tasks import Deal, MakeFit, WholeGame


def next_answer(page, is_right=True):
    return answer_for(Page(Response(page.content())), is_right)


def answer(page, is_right=True):
    label, fields = next_answer(page, is_right)
    if "guess" in fields:
        while page.locator(".slot[data-digit]").count():
            button(page, "Erase").click()
        tap_digits(page, fields["guess"])
    if "black" in fields:
        place_pegs(page, **fields)
    for cell in fields.get("answer", ()):
        page.locator(f"[value='{cell}']").check()
    if page.locator(".choices").count():  # A case's label has parts that are drawn but not read out.
        shown = [" ".join(text.split()) for text in page.locator(".choices button").all_text_contents()]
        page.locator(".choices button").nth(shown.index(label)).click()
    else:
        button(page, label).click()


def expect_outcome(page, outcome):
    expect(page.locator("#task")).to_have_attribute("data-outcome", outcome)


def begin(page, key):
    page.goto(f"/learn/path/{key}")
    button(page, "Start").click()
    page.wait_for_url("**/task")


@pytest.mark.parametrize("key", ["read", "maker", "fits", "cases", "opening", "notes"])
def test_a_task_and_why_its_answer_is_wrong_fit_a_phone(new_page, key):
    page = new_page(**PHONE)
    begin(page, key)
    assert_in_sight(page, "#words", ".panel .button")
    assert_well_made(page)
    answer(page, is_right=False)
    expect_outcome(page, "wrong")
    assert_in_sight(page, "h1", "#words", ".panel .button")
    assert_well_made(page)


def test_a_newcomer_earns_stars_by_keyboard_and_each_step_takes_the_focus(new_page):
    def press_the_button():
        keyboard(page).press("Tab")
        keyboard(page).press("Enter")

    page = new_page(reduced_motion="reduce")
    begin(page, "no-pegs")
    wrong = next_answer(page, is_right=False)[1]["guess"]
    keyboard(page).type(wrong + "\n")
    expect(page.locator("#ticks")).to_contain_text("Your guess does not fit. Row 1 would get")
    expect_row(page, wrong)
    for _ in wrong:
        keyboard(page).press("Backspace")
    for outcome in ("mended", "right"):
        keyboard(page).type(next_answer(page)[1]["guess"] + "\n")
        expect_outcome(page, outcome)
        expect(page.locator("#going-on")).to_be_focused()
        press_the_button()
        expect(page.locator("#slots")).to_be_focused()
        expect_row(page, "___")
    keyboard(page).type(next_answer(page)[1]["guess"] + "\n")
    expect(page.locator("#result")).to_be_focused()
    expect(page.get_by_role("img", name="Two stars out of three")).to_be_visible()
    assert page.evaluate("() => document.getAnimations().length") == 0
    assert_well_made(page)
    page.get_by_role("link", name="Back to the path").click()
    assert_well_made(page)
    button(page, "Continue").click()
    expect(page.get_by_role("heading", name="Does it fit?")).to_be_visible()


def test_help_takes_the_focus_outlasts_a_reload_and_leaves_the_draft_alone(new_page):
    page = new_page(**PHONE)
    with mock.patch.object(MakeFit, "deal", return_value=Deal("142", ("123", "334"))):
        begin(page, "make")
    tap_digits(page, "4")
    button(page, "Help").click()
    expect(page.locator(".help.open .primary")).to_be_focused()
    page.reload()
    assert_well_made(page)
    page.get_by_role("link", name="Back", exact=True).click()
    expect_row(page, "4__")


def test_without_javascript_back_shows_the_task_as_it_stands(new_page):
    page = new_page(java_script_enabled=False, viewport={"width": 320, "height": 568})
    begin(page, "notes")
    answer(page)
    button(page, "Next").click()
    expect_outcome(page, "open")
    page.go_back()
    expect(page.get_by_role("heading", name="No pegs at all.")).to_be_visible()


def test_the_remark_on_the_last_guess_makes_way_for_the_ticks_of_the_next(new_page):
    page = new_page(**PHONE)
    with mock.patch.object(WholeGame, "deal", return_value=Deal("3632")):
        begin(page, "ticks-game")
    play(page, "1122", "1111")
    expect(page.get_by_text("That guess did not fit.")).to_be_visible()
    tap_digits(page, "3456")
    expect(page.locator(".would-get")).to_be_visible()
    expect(page.get_by_text("That guess did not fit.")).to_be_hidden()
