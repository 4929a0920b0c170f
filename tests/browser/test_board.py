import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    assert_accessible,
    button,
    expect_played,
    expect_row,
    hold_posts,
    keyboard,
    play,
    release,
    tap_digits,
)
from tests.visitor import dealing

pytestmark = pytest.mark.usefixtures("secret")

MISSES = ["1111", "2222", "3333", "4444", "5555", "6666", "1122", "3344", "5566"]


def paste(page, text):
    page.evaluate(
        """text => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
        }""",
        text,
    )


def test_a_game_is_won_by_pointer_with_no_page_load(board):
    loads = []
    board.on("load", loads.append)
    for count, guess in enumerate(["1122", "1344", "3632"], start=1):
        tap_digits(board, guess)
        button(board, "Guess").click()
        expect_played(board, count)
    expect(board.get_by_text("Guess 2: 1 3 4 4: 0 black, 1 white")).to_be_attached()
    expect(board.get_by_text("The code was 3 6 3 2")).to_be_visible()
    expect(board.locator("#result")).to_have_accessible_description(re.compile("^Your first win!"))
    button(board, "New game").click()
    expect_played(board, 0)
    play(board, "1234")
    assert not loads


def test_a_game_is_lost_and_another_begun_by_keyboard_alone(board):
    play(board, *MISSES)
    expect(board.get_by_text("The code was 3 6 3 2")).to_be_visible()
    expect(board.locator("#result")).to_be_focused()
    for key in ("Tab", "Tab", "Tab", "Enter"):  # Past the path and the review, to New game.
        keyboard(board).press(key)
    expect_played(board, 0)
    play(board, "3632")
    expect(board.get_by_text("Solved in 1")).to_be_visible()


def test_a_game_is_won_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    for typed in ("1 1 2 2", "12", "3,6,3,2"):
        page.locator("[name=guess]").fill(typed)
        button(page, "Guess").click()
    expect(page.get_by_text("Solved in 2")).to_be_visible()


def test_the_keys_work_when_htmx_fails_to_load(page):
    page.route("**/htmx*", lambda route: route.abort())
    page.goto("/")
    keyboard(page).type("1h122\n")
    expect_played(page, 1)
    expect_row(page, "1___")


def test_enter_after_clicking_pegs_makes_one_guess_and_keeps_the_focus(board):
    tap_digits(board, "1234")
    keyboard(board).press("Enter")
    expect_played(board, 1)
    expect_row(board, "____")
    expect(button(board, "4")).to_be_focused()


def test_a_key_reached_by_tab_is_pressed_by_enter(board):
    button(board, "1").click()
    keyboard(board).press("Tab")
    keyboard(board).press("Enter")
    expect_row(board, "12__")


def test_any_slot_can_be_changed(board):
    keyboard(board).type("12345")
    expect(board.locator("#reason")).to_contain_text("The row is full")
    board.locator("#slot-2").click()
    button(board, "6").click()
    expect_row(board, "1634")
    for key in ("ArrowLeft", "ArrowLeft", "Backspace"):
        keyboard(board).press(key)
    expect_row(board, "_634")
    keyboard(board).press("7")
    expect(board.locator("#reason")).to_have_text("7 is not on this board: use 1 to 6.")


def test_other_keyboards(board):
    for key, code in (("&", "Digit1"), ("é", "Digit2"), ("3", "Numpad3"), ("٤", "Digit4")):
        board.locator("body").dispatch_event("keydown", {"key": key, "code": code, "bubbles": True})
    expect_row(board, "1234")


def test_pasting(board):
    for text, row in (("1 2 3 4", "1234"), ("４，３，２，１\n", "4321"), ("٥-٦-١-٢", "5612")):
        paste(board, text)
        expect_row(board, row)
    paste(board, "12345")
    expect(board.locator("#reason")).to_have_text("A code has 4 digits, and this has 5.")
    expect_row(board, "5612")


def test_what_is_typed_during_a_guess_is_kept(board):
    held = hold_posts(board)
    for keys in ("1122\n\n", "1344\n"):
        keyboard(board).type(keys)
    release(board, held)
    expect_played(board, 1)
    expect(board.locator("#slots.sending")).to_be_attached()
    keyboard(board).type("35")
    release(board, held)
    expect_played(board, 2)
    expect_row(board, "35__")
    assert not held


def test_a_refused_guess_keeps_its_row(board):
    play(board, "1122")
    keyboard(board).type("1122\n")
    expect(board.locator("#reason")).to_have_text("You already played 1 1 2 2 in row 1.")
    expect_row(board, "1122")
    expect_played(board, 1)


def lose_the_answer(route):
    route.fetch()
    route.abort()


@pytest.mark.parametrize(
    "fail",
    [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=502, body="<h1>Oops</h1>"),
        lose_the_answer,
    ],
    ids=["no network", "proxy error", "answer lost"],
)
def test_a_failure_keeps_the_row_for_a_retry(board, fail):
    board.route("**/?level=*", fail, times=1)
    keyboard(board).type("1122\n")
    expect(board.locator("#alert")).to_contain_text("Nothing is lost")
    expect_row(board, "1122")
    keyboard(board).press("Enter")
    expect_played(board, 1)
    expect_row(board, "____")
    expect(board.locator("#alert")).to_be_empty()


def test_notes_and_the_row_survive_a_guess_and_a_reload(board):
    tap_digits(board, "1122")
    button(board, "Notes").click()
    button(board, "5").click()
    board.locator("#slot-4").click()
    button(board, "Guess").click()
    expect_played(board, 1)
    board.reload()
    expect_row(board, "___2")
    keyboard(board).type("3")
    board.reload()
    expect_row(board, "3__2")
    expect(board.locator(".key.crossed")).to_have_text("5")
    expect(board.locator("#slot-4")).to_have_accessible_name("Slot 4: 2, held")
    keyboard(board).type("63\n")
    expect(board.locator("#result")).to_be_visible()
    button(board, "New game").click()
    expect_played(board, 0)
    expect_row(board, "____")
    expect(board.locator(".crossed")).to_have_count(0)


def test_a_draft_and_notes_kept_by_the_first_release_carry_over(board):
    play(board, "1122")
    kept = {"digits": ["3", "", "", "2"], "held": [False, False, False, True], "cursor": 1, "crossed": "56"}
    kept |= {"sent": None, "ahead": None, "turn": 2}
    stored = json.dumps([[board.locator("#keys [name=game]").input_value(), kept]])
    board.evaluate("stored => localStorage.setItem('codebreaker:boards', stored)", stored)
    board.reload()
    keyboard(board).type("4")
    expect_row(board, "34_2")
    expect(board.locator("#slot-4")).to_have_accessible_name("Slot 4: 2, held")
    expect(board.locator(".key.crossed")).to_have_text(["5", "6"])


def test_an_earlier_row_is_copied(board):
    play(board, "1122", "1344")
    button(board, "Copy this row").first.click()
    expect_row(board, "1122")
    keyboard(board).press("ArrowUp")
    expect_row(board, "1344")
    keyboard(board).type("5")
    expect_row(board, "5344")


def test_a_stale_tab_catches_up_and_keeps_its_row(board):
    play(board, "1122")
    second = board.context.new_page()
    second.goto("/")
    play(board, "1344")
    keyboard(second).type("3526\n")
    expect(second.locator("#reason")).to_contain_text("out of date")
    expect_played(second, 2)
    expect_row(second, "3526")


def test_back_returns_to_the_game_as_it_stands(board):
    play(board, "1122")
    board.get_by_role("link", name="Leaderboard").click()
    board.go_back()
    expect_played(board, 1)


def test_keeping_on_after_new_game_loses_nothing(board):
    play(board, "1122")
    keyboard(board).type("34")
    button(board, "New game").click()
    expect(board.locator("#confirm")).to_be_focused()
    board.get_by_role("link", name="Keep playing").click()
    expect_row(board, "34__")


def test_a_row_that_overflowed_is_not_sent_blind(board):
    keyboard(board).type("1h122\n")
    expect_played(board, 1)
    keyboard(board).type("1344\n")
    expect(board.locator("#reason")).to_contain_text("more digits than fit")
    expect_row(board, "1134")
    expect_played(board, 1)


def test_a_second_tap_does_not_guess_on_the_board_that_came_back(board):
    play(board, "1122")
    keyboard(board).type("3456")
    button(board, "New game").click()
    board.get_by_role("link", name="Keep playing").wait_for()
    board.evaluate(
        """() => document.addEventListener(
            "htmx:after:swap", () => document.querySelector("#send").click(), {once: true})"""
    )
    board.get_by_role("link", name="Keep playing").click()
    board.wait_for_load_state("networkidle")
    expect_row(board, "3456")
    board.reload()
    expect_played(board, 1)


@pytest.mark.parametrize("first", ["1122", "3632"], ids=["answer lost", "won at once"])
def test_notes_on_a_blank_board_belong_to_that_game_alone(board, first):
    if first == "1122":
        board.route("**/?level=*", lose_the_answer, times=1)
    keyboard(board).type(f"n5n{first}\n")
    if first == "1122":
        expect(board.locator("#alert")).not_to_be_empty()
        board.reload()
        expect(board.locator(".key.crossed")).to_have_text("5")
        expect_row(board, "____")
        play(board, "3632")
    board.locator("#result").get_by_role("button", name="New game").click()
    expect_row(board, "____")
    expect(board.locator(".crossed")).to_have_count(0)


def test_two_tabs_share_their_notes(board):
    play(board, "1122")
    second = board.context.new_page()
    second.goto("/")
    keyboard(board).type("n5n")
    expect(second.locator(".key.crossed")).to_have_text("5")
    keyboard(second).type("1")
    board.reload()
    expect(board.locator(".key.crossed")).to_have_text("5")


def test_back_from_another_level_returns_to_this_one(board):
    play(board, "1122")
    board.locator(".levels summary").click()
    board.locator(".levels").get_by_role("link", name="Easy").click()
    board.wait_for_url("**/?level=easy")
    with dealing("1234"):
        play(board, "4444")
    board.go_back()
    expect(board.get_by_text("Guess 1: 1 1 2 2")).to_be_attached()


def test_a_screen_reader_hears_one_sentence_a_guess(board):
    play(board, "1122")
    board.evaluate(
        """() => {
            window.heard = new Set();
            for (const region of document.querySelectorAll("[aria-live], [role=status], [role=alert]")) {
                const listen = () => region.textContent && heard.add(region.textContent);
                const changes = {childList: true, characterData: true, subtree: true};
                new MutationObserver(listen).observe(region, changes);
            }
        }"""
    )
    play(board, "1344")
    assert board.evaluate("() => [...heard]") == ["Guess 2: 1 3 4 4: 0 black, 1 white"]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_board_is_accessible_in_every_state(new_page, theme):
    page = new_page(color_scheme=theme, reduced_motion="reduce")
    page.goto("/")
    play(page, "1122")
    keyboard(page).type("n5n17")
    assert_accessible(page)
    keyboard(page).press("Backspace")
    button(page, "New game").click()
    expect(page.locator("#confirm")).to_be_visible()
    assert_accessible(page)
    page.reload()
    play(page, "3632")
    assert_accessible(page)
