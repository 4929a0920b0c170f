"""Endings and the player's page, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE, assert_in_sight, assert_well_made, button, keyboard, play, take_over
from webapp.storage.solo import daily


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_guest_who_becomes_good_takes_a_name_at_the_ending(new_page, visitor, theme):
    for _ in range(9):
        visitor.finish(1)
    visitor.begin("3632", "1122")
    page = new_page(**PHONE, color_scheme=theme, reduced_motion="reduce")
    take_over(page, visitor)
    play(page, "3632")
    expect(page.get_by_role("heading", name="You are good!")).to_be_in_viewport()
    expect(page.locator("#result")).to_be_focused()
    assert_well_made(page)
    keyboard(page).press("Tab")
    keyboard(page).type("wren 2\n")
    page.get_by_role("link", name="Back to the board").click()
    expect(page.locator("#news")).to_contain_text("you are 1st on the leaderboard")


@pytest.mark.usefixtures("secret")
def test_one_tap_shares_a_game_and_the_friend_ends_side_by_side(new_page):
    maker, friend = new_page(**PHONE, reduced_motion="no-preference"), new_page(**PHONE)
    maker.add_init_script("navigator.share = async ({text}) => { window.shared = text }")
    maker.goto("/")
    play(maker, "1122", "3632")
    note = maker.get_by_text("works on this computer alone")
    expect(note).to_be_hidden()
    with maker.expect_response("**/challenge/from/*"):
        button(maker, "Share").tap()
    expect(note).to_be_in_viewport()

    friend.goto(maker.evaluate("shared").split()[-1])
    play(friend, "3526", "3632")
    assert_in_sight(friend, "#board h2", ".gallery .board", "#result .primary")
    assert_well_made(friend)


def test_a_full_players_page_is_two_screens_at_most(app, new_page, new_visitor, clock):
    player = new_visitor("wren")
    for level in ("easy", *["standard"] * 11):
        player.finish(1, level)
    clock.advance(days=30)
    with app.app_context():
        code = daily.today(clock()).secret
    player.get("/daily")
    player.guess(code)
    player.get("/player")
    page = new_page(**PHONE)
    take_over(page, player)
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * PHONE["viewport"]["height"]
    assert_well_made(page)


def test_the_offer_of_the_path_leaves_new_game_in_sight(new_page, visitor):
    visitor.begin("3632", *(f"111{digit}" for digit in "123456"), "1122", "1123")
    page = new_page(**PHONE)
    take_over(page, visitor)
    play(page, "1124")
    expect(page.locator("#result")).to_be_focused()
    expect(page.locator("#result .button")).to_have_text(["Learn how", "Review", "New game"])
    assert_in_sight(page, "#result .button")
