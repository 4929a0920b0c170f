"""The notes grid, and notes that last."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    assert_accessible,
    assert_in_sight,
    button,
    expect_row,
    keyboard,
    play,
    take_over,
)
from tests.browser.test_matches import enter, hide, start

SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}


def cell(page, digit, place):
    return page.get_by_role("gridcell", name=f"{digit} in place {place}")


def expect_marks(page, *marks):
    marked = page.locator("#grid td:not([data-mark=''])")
    expect(marked).to_have_count(len(marks))
    assert [each.get_attribute("aria-label") for each in marked.all()] == list(marks)


def test_taps_cross_out_ring_and_clear_and_nothing_is_filled_in(board):
    play(board, "4455")
    expect(board.get_by_role("grid")).to_be_hidden()
    button(board, "Notes").click()
    expect_marks(board)
    for digit, place, taps in ((1, 1, 1), (3, 2, 2), (6, 4, 3)):
        for _ in range(taps):
            cell(board, digit, place).click()
    assert_accessible(board)
    button(board, "Notes").click()
    play(board, "1122")
    board.reload()
    expect(board.get_by_role("grid")).to_be_visible()
    expect_marks(board, "1 in place 1: crossed out", "3 in place 2: ringed")


def test_the_grid_by_keyboard(board):
    keyboard(board).type("12n")
    for key in ("ArrowDown", "ArrowDown", "Space", "ArrowRight", "ArrowRight", "Enter", "Enter"):
        keyboard(board).press(key)
    expect_marks(board, "2 in place 3: crossed out", "2 in place 4: ringed")
    expect(board.get_by_role("grid")).to_have_attribute("aria-activedescendant", "cell-1-3")
    keyboard(board).type("n34")
    expect_row(board, "1234")


def test_a_digit_crossed_out_everywhere_lies_over_its_marks(board):
    play(board, "1122")
    button(board, "Notes").click()
    cell(board, 2, 1).dblclick()
    peg = board.locator(".played .peg").last.bounding_box()
    board.mouse.click(peg["x"] + peg["width"] / 2, peg["y"] + peg["height"] / 2)
    expect_marks(board, *(f"2 in place {place}: crossed out" for place in (1, 2, 3, 4)))
    expect_row(board, "____")
    button(board, "2").click()
    expect_marks(board, "2 in place 1: ringed")
    button(board, "2").click()
    cell(board, 2, 4).click()
    expect_marks(board, *(f"2 in place {place}: crossed out" for place in (1, 2, 3)), "2 in place 4: ringed")
    expect(board.locator(".key.crossed")).to_have_count(0)


@pytest.mark.parametrize(("level", "rows"), [("standard", (4, 5, 6, 7)), ("bulls-and-cows", (6, 7))])
def test_the_grid_and_the_latest_rows_fit_a_small_phone(new_page, visitor, level, rows):
    page = new_page(**SMALL_PHONE)
    visitor.begin("6543", "1234", "2345", "3456", "4561", "5612", "6123", address=f"/?level={level}")
    take_over(page, visitor)
    button(page, "Notes").tap()
    cell(page, 1, 1).tap()
    assert_in_sight(page, *(f"#row-{number}" for number in rows), "#grid")
    assert min(cell(page, 1, 1).bounding_box()[side] for side in ("width", "height")) >= 24


def test_each_sheet_of_a_duel_has_its_own_grid(page):
    start(page, "Duel")
    hide(page, "3632", "1234")
    button(page, "Notes").click()
    cell(page, 5, 2).click()
    button(page, "Notes").click()
    enter(page, "1122")
    expect_marks(page)
    enter(page, "1122")
    expect_marks(page, "5 in place 2: crossed out")


def test_a_tab_left_on_the_blank_board_does_not_erase_the_games_notes(board):
    second = board.context.new_page()
    second.goto("/")
    play(board, "1122")
    keyboard(board).type("n5n")
    keyboard(second).type("3456\n")
    expect(second.locator(".key.crossed")).to_have_text("5")
    keyboard(second).type("n6n")
    board.reload()
    expect(board.locator(".key.crossed")).to_have_text(["5", "6"])


def test_taking_a_name_before_the_first_guess_keeps_the_notes(board):
    keyboard(board).type("n5n12")
    board.goto("/player/name")
    board.get_by_label("Name", exact=True).fill("heron")
    button(board, "Take this name").click()
    expect(board.locator("#recovery-code")).to_be_visible()
    board.goto("/")
    expect_row(board, "12__")
    expect(board.locator(".key.crossed")).to_have_text("5")


def add_player(page, name):
    page.goto("/player/add")
    page.get_by_label("Name", exact=True).fill(name)
    button(page, "Add this player").click()
    expect(page.locator("#recovery-code")).to_be_visible()


@pytest.mark.parametrize("address", ["/?level=easy", "/daily", "/learn/puzzle/5"])
def test_notes_stay_with_the_guest_who_made_them(board, address):
    play(board, "1122")
    board.goto(address)
    keyboard(board).type("n3n12")
    add_player(board, "otter")
    board.goto(address)
    expect_row(board, "____")
    expect(board.locator(".key.crossed")).to_have_count(0)
    board.locator(".menu summary").click()
    button(board, "Switch to the guest").click()
    expect_row(board, "12__")
    expect(board.locator(".key.crossed")).to_have_text("3")


def test_notes_made_before_any_game_do_not_go_to_a_player_who_is_added(board):
    keyboard(board).type("n3n12")
    add_player(board, "otter")
    board.goto("/")
    expect_row(board, "____")


@pytest.mark.parametrize(
    ("name", "address"), [("blank::level=easy", "/?level=easy"), ("/learn/puzzle/5", "/learn/puzzle/5")]
)
def test_a_guests_notes_from_the_last_release_still_open(board, name, address):
    play(board, "1122")
    kept = {"digits": ["1", "2", "", ""], "held": [False] * 4, "cursor": 2, "crossed": "3", "marks": {}}
    board.evaluate("kept => localStorage.setItem('codebreaker:boards', JSON.stringify(kept))", [[name, kept]])
    board.goto(address)
    expect_row(board, "12__")
    expect(board.locator(".key.crossed")).to_have_text("3")


def test_notes_work_while_the_storage_is_full(board):
    keyboard(board).type("n5")
    board.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('Full'); }; }")
    keyboard(board).type("64n")
    expect(board.locator(".key.crossed")).to_have_text(["4", "5", "6"])
