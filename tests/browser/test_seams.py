"""A second tab, Back and another time zone, as a real browser meets them."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, keyboard, play
from tests.visitor import dealing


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
