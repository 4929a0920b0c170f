"""Ticks and crosses, as the row is typed."""

import random

from playwright.sync_api import expect

from tests.browser.actions import PHONE, assert_in_sight, assert_well_made, keyboard, play, take_over
from webapp.rules import Rules, feedback

PRACTICE = "/?level=standard&practice=yes"


def marks(page):
    return page.locator("[data-tick]").evaluate_all("rows => rows.map((row) => row.dataset.tick)")


def test_a_full_row_marks_every_earlier_one_and_is_read_out(new_page, visitor):
    page = new_page(**PHONE)
    visitor.begin("3632", "1122", "1344", "3526", address=PRACTICE)
    take_over(page, visitor)
    keyboard(page).type("356")
    assert marks(page) == []
    keyboard(page).type("2")
    page.reload()
    expect(page.locator("#ticks")).to_have_text("Your guess does not fit. Row 3 would get 2 black, 2 white.")
    assert marks(page) == ["yes", "yes", "no"]
    expect(page.locator(".would-get")).to_have_text("With your guess as the code, row 3 would get")
    assert_in_sight(page, ".row.played", ".row.current")
    assert_well_made(page)
    keyboard(page).press("Backspace")
    assert (marks(page), page.locator(".would-get").count()) == ([], 0)

    keyboard(page).type("2\n")  # A cross never stops a guess.
    expect(page.locator(".row.played")).to_have_count(4)
    assert marks(page) == []
    keyboard(page).type("3632")
    expect(page.locator("#ticks")).to_have_text("Your guess fits every row.")
    assert marks(page) == ["yes"] * 4


def test_the_script_scores_as_the_rules_do(page, visitor):
    guesses = ["1122", "1231", "3333", "2113", "1234"]
    visitor.begin("3212", *guesses, address="/?level=easy&practice=yes")
    take_over(page, visitor)
    for code in random.Random(1).sample(list(Rules(4, 4).codes()), 15):
        keyboard(page).type(code)
        shown = page.locator(".row.played").evaluate_all("""rows => rows.map((row) =>
            ["black", "white"].map((colour) =>
                (row.querySelector(".would-get") ?? row).querySelectorAll("." + colour).length))""")
        assert shown == [list(feedback(code, guess)) for guess in guesses]
        for _ in code:
            keyboard(page).press("Backspace")


def test_a_rated_game_has_none(board):
    play(board, "1122")
    keyboard(board).type("1234")
    assert marks(board) == []
