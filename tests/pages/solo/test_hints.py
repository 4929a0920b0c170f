"""Hints on practice games, and on no others."""

import pytest

from tests.solving import late
from tests.visitor import HTMX
from webapp.jobs.answers import Delay

PRACTICE = "/?level=standard&practice=yes"
HINT = "/hints?level=standard&suggest=yes"

pytestmark = pytest.mark.usefixtures("patient")


def warning_for(visitor, board, guess, **fields):
    _, sent = board.form("Guess")
    return visitor.post("/hints/warning?level=standard", sent | {"guess": guess} | fields, headers=HTMX)


def test_a_practice_game_gets_the_codes_left_and_a_guess_with_its_reason(visitor):
    board = visitor.begin("3632", "1122", "1344", "3526", address=PRACTICE)
    page = visitor.get(board.soup.find("a", string="Hint")["href"])
    assert page.texts("#codes-left") == ["7 codes left"]
    assert "Try 1 4 6 2" in page.text
    assert "It cannot be the code, but its reply will tell all 7 codes apart." in page.text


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
    assert warning_for(visitor, board, "1112").status == 204


def test_hints_are_about_ones_own_game(visitor, new_visitor):
    visitor.begin("3632", "1122", address=PRACTICE)
    assert new_visitor().get(HINT).texts("#codes-left") == ["1,296 codes left"]


def test_a_finished_game_needs_no_hint(visitor):
    visitor.begin("3632", "3632", address=PRACTICE)
    assert visitor.get(HINT).status == 409


def test_a_guess_that_contradicts_a_row_draws_a_warning_and_can_still_be_played(visitor):
    board = visitor.begin("3632", "1122", address=PRACTICE)
    assert (
        "row 1 says that just one of 1, 1, 2, 2 is in it, not two"
        in warning_for(visitor, board, "1 2 3 4").text
    )
    assert "Guess 2: 1 2 3 4" in visitor.press("Guess", on=board, guess="1234").text


@pytest.mark.parametrize("fields", [{"guess": "1344"}, {"guess": "12"}, {"guess": "1234", "turn": "1"}])
def test_no_warning_for_a_fitting_guess_a_part_of_one_or_an_earlier_turn(visitor, fields):
    board = visitor.begin("3632", "1122", address=PRACTICE)
    assert warning_for(visitor, board, **fields).status == 204


def test_warnings_can_be_switched_off(visitor):
    board = visitor.begin("3632", "1122", address=PRACTICE)
    visitor.post("/hints/warnings", {"csrf_token": board.form("Guess")[1]["csrf_token"]})
    assert warning_for(visitor, board, "1234").status == 204
    assert not visitor.get(PRACTICE).soup.select("[name=warnings][checked]")


@pytest.mark.parametrize(
    ("guess", "words"),
    [("1234", "This cannot be the code"), ("1344", "fits every row"), ("19", "9 is not on")],
)
def test_without_javascript_a_guess_is_checked_on_the_page_of_hints(visitor, guess, words):
    visitor.begin("3632", "1122", address=PRACTICE)
    assert words in visitor.get(f"/hints?level=standard&guess={guess}").texts(".checked")[0]


def test_the_board_is_playable_while_the_solvers_warm_up(visitor):
    with late(Delay.WARMING_UP) as asked:
        board = visitor.begin("3632", "1122", address=PRACTICE)
        assert (board.status, asked.call_count) == (200, 0)
        assert "warming up" in visitor.get(HINT).text
