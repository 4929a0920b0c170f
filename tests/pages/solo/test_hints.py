"""Hints on practice games, and on no others."""

import re

import pytest

from tests.solving import late
from tests.visitor import HTMX
from webapp.jobs.answers import Delay
from webapp.rules import feedback

PRACTICE = "/?level=standard&practice=yes"
HINT = "/hints?level=standard&step=9"

pytestmark = pytest.mark.usefixtures("patient")


def test_help_starts_from_the_newest_row_and_only_its_last_tap_is_a_guess(visitor):
    visitor.begin("3632", "1122", "1344", "3526", address=PRACTICE)
    page = visitor.follow("Help")
    assert "of row 3 " in page.texts(".question")[0]
    while page.soup.select("#help-next"):
        page = visitor.follow("Next")
    started = page.soup.select_one("#help-aside")["data-fill"]
    assert "?" in started
    assert not re.search(r'data-fill="\d{4}"', page.html)
    assert "Fill the gaps so that every row fits." in visitor.follow("I can go on").text
    guess = visitor.follow("More help").soup.select_one("#help-use")["data-fill"]
    assert re.fullmatch(started.replace("?", "."), guess)
    assert all(feedback(guess, played) == feedback("3632", played) for played in ("1122", "1344", "3526"))
    assert visitor.follow("Hide help").texts(".help .words") == [""]


def test_on_a_board_too_large_for_steps_the_reply_is_explained_before_a_guess(visitor):
    visitor.begin("1234567", "8888899", address="/?level=custom&digits=9&pegs=7")
    page = visitor.follow("Help")
    assert "no pegs, so leave out 8 and 9." in page.text
    assert not page.soup.select("[data-fill]")
    assert "Try " in visitor.follow("More help").text


def test_a_reloaded_board_fetches_its_step_again_but_not_after_the_next_guess(visitor):
    visitor.begin("3632", "1122", address=PRACTICE)
    address = visitor.follow("Help").soup.select_one(".help")["data-address"]
    fetched = visitor.get(address).soup.select_one(".help [hx-trigger]")["hx-get"]
    assert "Step 1 of" in visitor.get(fetched, headers=HTMX).text
    visitor.get(PRACTICE)
    visitor.guess("1344")
    assert visitor.get(address).texts(".help") == [""]


def test_a_tab_left_open_after_new_game_gets_neither_help_nor_count_of_the_other_game(visitor):
    old = visitor.begin("3632", "1122", address=PRACTICE)
    visitor.press("New game")
    visitor.press("Resign")
    visitor.begin("1111", "3456", address=PRACTICE)
    for control in old.soup.select(".hints [hx-get]"):
        assert visitor.get(control["hx-get"], headers=HTMX).response.headers["HX-Redirect"] == PRACTICE


def test_help_on_a_large_board_is_worked_out_in_the_worker(visitor):
    visitor.begin("12345", "11223", address="/?level=super&practice=yes")
    with late(Delay.BUSY):
        page = visitor.follow("Help")
    assert (page.status, page.soup.select(".step")) == (202, [])


def test_a_hint_asked_for_in_a_tab_that_is_behind_brings_the_board_up_to_date(visitor):
    address = visitor.begin("3632", "1122", address=PRACTICE).soup.find("a", string="Help")["href"]
    visitor.guess("1344")
    assert visitor.get(address, headers=HTMX).response.headers["HX-Redirect"] == PRACTICE


def test_the_count_alone_gives_away_no_code(visitor):
    board = visitor.begin("3632", "1122", "1344", "3526", "1462", address=PRACTICE)
    fragment = visitor.get(board.soup.select_one(".codes-left [hx-get]")["hx-get"], headers=HTMX)
    assert fragment.text == "1 code left Help"


def test_a_custom_board_has_hints_before_its_first_guess(visitor):
    board = visitor.get("/?level=custom&digits=3&pegs=3&turns=5&repeats=no")
    assert board.texts(".codes-left") == ["6 codes left"]
    assert "Try 1 2 3" in visitor.get(board.soup.find("a", string="Help")["href"]).text


@pytest.mark.parametrize("address", ["/?level=standard", "/daily"])
def test_other_games_offer_none_and_cannot_be_asked_about(visitor, address):
    board = visitor.begin("3632", "1111", address=address)
    assert "/hints" not in board.html
    for extra in ("", "&practice=no", f"&game={visitor.game_key}"):
        assert visitor.get(HINT + extra).texts(".codes-left") == ["1,296 codes left"]


def test_hints_are_about_ones_own_game(visitor, new_visitor):
    visitor.begin("3632", "1122", address=PRACTICE)
    assert new_visitor().get(HINT).texts(".codes-left") == ["1,296 codes left"]


def test_a_finished_game_needs_no_hint(visitor):
    visitor.begin("3632", "3632", address=PRACTICE)
    assert visitor.get(HINT).status == 409


def test_the_board_is_playable_while_the_solvers_warm_up(visitor):
    with late(Delay.WARMING_UP) as asked:
        board = visitor.begin("3632", "1122", address=PRACTICE)
        assert (board.status, asked.call_count) == (200, 0)
        assert "Step 1 of" in visitor.follow("Help").text
        assert "Warming up" in visitor.get(HINT).text
