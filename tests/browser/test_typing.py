"""What is typed stays typed, whatever stray taps and a slow network do."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    PHONE,
    button,
    expect_played,
    expect_row,
    hold_posts,
    keyboard,
    play,
    release,
    tap_digits,
)

PRACTICE = "/?level=standard&practice=yes"


@pytest.fixture
def page(new_page):
    """With animations, during which taps and keys may arrive."""
    return new_page(reduced_motion="no-preference")


def test_a_copied_row_that_is_erased_fills_from_the_left(board):
    play(board, "1122")
    button(board, "Copy this row").click()
    for _ in range(4):
        button(board, "Erase").click()
    tap_digits(board, "1234")
    expect_row(board, "1234")


def test_a_tap_on_a_played_row_asks_before_it_copies_and_can_be_undone(board):
    play(board, "1122", "1344")
    keyboard(board).type("3h6")
    first, second = button(board, "Copy this row").all()
    first.click()
    expect(board.locator("#reason")).to_contain_text("Tap that row again")
    expect_row(board, "36__")
    first.click()
    expect_row(board, "1122")
    second.click()
    expect_row(board, "1344")
    board.reload()
    button(board, "Undo").click()
    expect_row(board, "36__")
    expect(board.locator("#slot-1")).to_have_accessible_name("Slot 1: 3, held")


def test_the_arrows_come_back_to_what_was_typed(board):
    play(board, "1122", "1344")
    keyboard(board).type("3h6")
    for key, row in (("Down", "36__"), ("Up", "1344"), ("Up", "1122"), ("Down", "1344"), ("Down", "36__")):
        keyboard(board).press(f"Arrow{key}")
        expect_row(board, row)
    expect(board.locator("#slot-1")).to_have_accessible_name("Slot 1: 3, held")
    keyboard(board).press("ArrowUp")
    keyboard(board).type("5")
    for row in ("36__", "5344"):
        keyboard(board).press("Control+z")
        expect_row(board, row)


@pytest.mark.usefixtures("secret")
def test_a_tap_that_closes_a_menu_does_nothing_else(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    play(page, "1122")
    page.locator(".menu summary").tap()
    page.locator(".played .copy").tap(position={"x": 20, "y": 20})
    expect(page.locator(".dropdown[open]")).to_have_count(0)
    expect_row(page, "____")


def test_digits_tapped_or_typed_while_a_guess_hangs_do_not_reach_the_next_row(board):
    held = hold_posts(board)
    keyboard(board).type("1122\n")
    button(board, "5").click(force=True)
    expect(board.locator("#reason")).to_contain_text("Still sending")
    keyboard(board).type("1122\n")
    release(board, held)
    expect_played(board, 1)
    expect_row(board, "____")
    expect(board.locator("#reason")).to_be_empty()
    assert not held


def test_a_sign_in_page_does_not_replace_the_board(board):
    sign_in = {"content_type": "text/html", "body": "<h1>Welcome to the train's Wi-Fi</h1>"}
    board.route("**/?level=*", lambda route: route.fulfill(**sign_in))
    keyboard(board).type("1122\n")
    expect(board.locator("#alert")).to_contain_text("sign-in page")
    expect_row(board, "1122")
    board.unroute("**/?level=*")
    keyboard(board).press("Enter")
    expect_played(board, 1)


def test_new_game_is_offered_from_the_first_guess(board):
    expect(button(board, "New game")).to_have_count(0)
    play(board, "1122")
    expect(button(board, "New game")).to_be_visible()


def test_the_second_half_of_a_double_tap_presses_nothing_though_it_counts_as_a_first_click(board):
    """Both clicks are made up front, as iOS makes them: close in time, each with a `detail` of 1."""
    play(board, "1122")
    pressed = board.evaluate("""async () => {
        const asOnIos = {bubbles: true, cancelable: true, detail: 1};
        const tap = (clientX) => new MouseEvent("click", {...asOnIos, clientX});
        const [first, second, elsewhere] = [tap(100), tap(104), tap(200)];
        const swapped = new Promise((done) => document.addEventListener("htmx:finally:request", done));
        document.querySelector(".cover button").dispatchEvent(first);
        await swapped;
        const resign = document.querySelector("#confirm button"), pressed = [];
        resign.addEventListener("click", (event) => pressed.push(event.clientX) && event.preventDefault());
        for (const each of [second, elsewhere]) resign.dispatchEvent(each);
        return pressed;
    }""")
    assert pressed == [200]
