"""The five tabs, and the button that leads to them from a board in play."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE, assert_in_sight, assert_well_made, play

TABS = ["Play", "Learn", "Daily", "Two players", "Leaderboard"]


def tabs(page):
    return page.get_by_role("navigation", name="Pages", exact=True).get_by_role("link")


@pytest.mark.usefixtures("secret")
def test_the_tabs_make_way_for_the_keys_and_come_back_at_the_ending(new_page):
    page = new_page(**PHONE, reduced_motion="reduce")
    page.goto("/")
    expect(tabs(page)).to_have_count(0)
    play(page, "1122", "3632")
    expect(tabs(page)).to_have_text(TABS)
    assert_in_sight(page, ".pages a", "#result .primary")
    assert_well_made(page)


def test_one_button_leads_from_a_board_to_the_tabs_without_javascript(new_page):
    page = new_page(**PHONE, java_script_enabled=False)
    page.goto("/")
    page.get_by_text("Menu", exact=True).tap()
    expect(tabs(page)).to_have_text(TABS)
    tabs(page).last.tap()
    expect(page.locator(".pages [aria-current]")).to_have_text("Leaderboard")
    expect(page.get_by_text("Menu", exact=True)).to_be_hidden()


@pytest.mark.usefixtures("secret")
def test_there_is_no_sound_until_it_is_switched_on(page):
    page.add_init_script(
        """window.tones = [];
        const { start } = OscillatorNode.prototype;
        OscillatorNode.prototype.start = function (when) {
            tones.push(this.frequency.value);
            start.call(this, when);
        };"""
    )
    page.goto("/")
    play(page, "1122")
    assert page.evaluate("tones") == []
    page.locator(".menu summary").click()
    page.get_by_label("Sound").check()
    page.reload()
    play(page, "3632")
    page.wait_for_function("() => tones.length === 8")
    clicks, tune = page.evaluate("[tones.slice(0, 4), tones.slice(4)]")
    assert (len(set(clicks)), len(set(tune))) == (1, 4)


def test_the_choice_of_sound_reaches_other_tabs(page):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto("/")
    other.locator(".menu summary").click()
    other.get_by_label("Sound").check()
    expect(page.locator("#sound")).to_be_checked()
