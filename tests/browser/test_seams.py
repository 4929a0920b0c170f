"""A second tab, Back and another time zone, as a real browser meets them."""

from datetime import UTC, datetime
from unittest import mock

import pytest
from playwright.sync_api import expect
from werkzeug.exceptions import ServiceUnavailable

from tests.browser.actions import button, keyboard, play
from tests.visitor import dealing
from webapp.deduction import puzzles


def take_name(page, name, address="/player/name"):
    page.goto(address)
    page.get_by_label("Name").fill(name)
    keyboard(page).press("Enter")
    return page.locator("#recovery-code").inner_text()


def test_keep_playing_in_a_tab_left_behind_says_who_is_playing(page):
    take_name(page, "heron")
    page.goto("/")
    with dealing("3632"):
        play(page, "1122")
    button(page, "New game").click()
    take_name(page.context.new_page(), "otter", "/player/add")
    page.get_by_role("link", name="Keep playing").click()
    expect(page.get_by_text("now playing as otter, so nothing was changed")).to_be_visible()
    expect(page.locator(".menu summary")).to_contain_text("otter")
    expect(page.locator(".played")).to_have_count(0)


def test_back_returns_to_a_recovery_code(page):
    code = take_name(page, "heron")
    page.get_by_role("link", name="See the leaderboard").click()
    page.go_back()
    expect(page.locator("#recovery-code")).to_have_text(code)


def test_back_returns_to_a_refused_guess_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    page.locator("[name=guess]").fill("127")
    keyboard(page).press("Enter")
    page.get_by_role("link", name="Leaderboard").click()
    page.go_back()
    expect(page.locator("#reason")).to_contain_text("7 is not on this board")


@pytest.mark.parametrize(("zone", "number"), [("America/Los_Angeles", 4), ("Australia/Sydney", 5)])
def test_the_first_visit_gets_the_day_of_the_browsers_own_zone(new_page, clock, zone, number):
    clock.now = datetime(2030, 3, 5, 2, tzinfo=UTC)
    page = new_page(timezone_id=zone)
    page.goto("/daily")
    expect(page.locator("body")).to_have_attribute("data-zone", zone)
    expect(page).to_have_title(f"Daily #{number} · Codebreaker")


def ask_for_help(page):
    page.get_by_role("link", name="Help", exact=True).click()


def test_help_in_a_tab_left_behind_says_who_is_playing(page):
    take_name(page, "heron")
    page.goto("/learn/puzzle/143")
    take_name(page.context.new_page(), "otter", "/player/add")
    ask_for_help(page)
    expect(page.get_by_text("now playing as otter")).to_be_visible()


def test_help_in_a_tab_left_behind_brings_the_game_as_it_stands(page):
    other = page.context.new_page()
    for tab, guess in ((page, "1122"), (other, "3344")):
        tab.goto("/?level=standard&practice=yes")
        with dealing("3632"):
            play(tab, guess)
    ask_for_help(page)
    expect(page.locator("#board .played")).to_have_count(2)


def test_help_that_is_refused_says_why(page):
    page.goto("/learn/puzzle/143")
    with mock.patch.object(puzzles, "numbered", side_effect=ServiceUnavailable):
        ask_for_help(page)
        expect(page.locator("#alert")).to_contain_text("The server is busy")


def test_a_new_page_takes_no_tap_at_first_since_it_may_be_the_second_half_of_a_double_tap(new_context, site):
    page = new_context(base_url=site, reduced_motion="reduce").new_page()
    page.goto("/groups")
    can_be_tapped = """(button) => [10, 300, 400].map((milliseconds) => {
        for (const isHidden of [true, false]) { // Showing the page again starts its time afresh.
            document.documentElement.hidden = isHidden;
            document.getAnimations().forEach((animation) => (animation.currentTime = milliseconds));
        }
        const { x, y } = button.getBoundingClientRect();
        return document.elementFromPoint(x + 20, y + 20) === button;
    })"""
    assert button(page, "Make the group").evaluate(can_be_tapped) == [False, False, True]


def test_a_notice_goes_with_the_next_move(page):
    take_name(page, "heron")
    page.goto("/")
    take_name(page.context.new_page(), "otter", "/player/add")
    keyboard(page).type("1122\n")
    notice = page.get_by_text("so nothing was changed")
    expect(notice).to_be_visible()
    with dealing("3632"):
        play(page, "3344")
    expect(notice).to_have_count(0)
