"""Hints on practice games, and on no others."""

import pytest

from tests.solving import late
from tests.visitor import HTMX
from webapp.jobs.answers import Delay
from webapp.rules import feedback

PRACTICE = "/?level=standard&practice=yes"
HINT = "/hints?level=standard&suggest=yes"

pytestmark = pytest.mark.usefixtures("patient")


def test_a_hint_comes_in_three_steps_and_only_the_last_is_a_guess(visitor):
    visitor.begin("3456", "1122", address=PRACTICE)
    first, second, third = map(visitor.follow, ("Hint", "Next hint", "Last hint"))
    assert first.texts(".words") == ["Look at row 1. What can you work out? 1 1 2 2: 0 black, 0 white"]
    assert "no 1 and no 2" in second.texts(".words")[0]
    assert third.texts(".words")[0].startswith("Try ")
    assert [bool(page.soup.select("[data-fill]")) for page in (first, second, third)] == [False, False, True]
    assert third.texts("#codes-left") == ["256 codes left"]
    assert visitor.follow("Hide the hint").texts(".words") == [""]


@pytest.mark.parametrize(
    ("secret", "guess", "board", "meaning"),
    [
        ("1356", "1234", "level=standard", "two of the digits 1 2 3 4. So keep one in place, move one and"),
        ("1234567", "8888899", "level=custom&digits=9&pegs=7", "no pegs, so leave out 8 and 9."),
    ],
)
def test_where_nothing_follows_in_a_few_steps_the_reply_is_explained(visitor, secret, guess, board, meaning):
    visitor.begin(secret, guess, address=f"/?{board}&practice=yes")
    assert "Look at row 1." in visitor.follow("Hint").text
    assert meaning in visitor.follow("Next hint").text


def test_a_guess_that_cannot_be_the_code_is_suggested_with_its_reason(visitor):
    visitor.begin("3341", "1261", "1511", "1553", address=PRACTICE)
    page = visitor.get(HINT)
    assert "Try 1 3 4 4" in page.text
    assert "It cannot be the code, but its reply will tell all 7 codes apart." in page.text


def test_the_hint_on_the_last_row_can_win(visitor):
    guesses = ["1111", "3331", "6661", "1633", "3446", "3143", "1441", "4161"]
    visitor.begin("5514", *guesses, address=PRACTICE)
    hint = visitor.get(HINT).soup.select_one("[data-fill]")["data-fill"]
    assert all(feedback(hint, guess) == feedback("5514", guess) for guess in guesses)


def test_a_hint_asked_for_in_a_tab_that_is_behind_brings_the_board_up_to_date(visitor):
    address = visitor.begin("3632", "1122", address=PRACTICE).soup.find("a", string="Hint")["href"]
    visitor.guess("1344")
    assert visitor.get(address, headers=HTMX).response.headers["HX-Redirect"] == PRACTICE


def test_the_count_alone_gives_away_no_code(visitor):
    board = visitor.begin("3632", "1122", "1344", "3526", "1462", address=PRACTICE)
    fragment = visitor.get(board.soup.select_one("#codes-left [hx-get]")["hx-get"], headers=HTMX)
    assert fragment.text == "1 code left Hint"


def test_a_custom_board_has_hints_before_its_first_guess(visitor):
    board = visitor.get("/?level=custom&digits=3&pegs=3&turns=5&repeats=no")
    assert board.texts("#codes-left") == ["6 codes left"]
    assert "Try 1 2 3" in visitor.get(board.soup.find("a", string="Hint")["href"]).text


@pytest.mark.parametrize("address", ["/?level=standard", "/daily"])
def test_other_games_offer_none_and_cannot_be_asked_about(visitor, address):
    board = visitor.begin("3632", "1111", address=address)
    assert "/hints" not in board.html
    for extra in ("", "&practice=no", f"&game={visitor.game_key}"):
        assert visitor.get(HINT + extra).texts("#codes-left") == ["1,296 codes left"]


def test_hints_are_about_ones_own_game(visitor, new_visitor):
    visitor.begin("3632", "1122", address=PRACTICE)
    assert new_visitor().get(HINT).texts("#codes-left") == ["1,296 codes left"]


def test_a_finished_game_needs_no_hint(visitor):
    visitor.begin("3632", "3632", address=PRACTICE)
    assert visitor.get(HINT).status == 409


def test_the_board_is_playable_while_the_solvers_warm_up(visitor):
    with late(Delay.WARMING_UP) as asked:
        board = visitor.begin("3632", "1122", address=PRACTICE)
        assert (board.status, asked.call_count) == (200, 0)
        assert "Look at row 1" in visitor.follow("Hint").text
        assert "warming up" in visitor.get(HINT).text
