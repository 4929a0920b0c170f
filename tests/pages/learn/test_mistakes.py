"""A player's own mistakes, and their progress."""

import re
from itertools import product
from unittest import mock

import pytest
from sqlalchemy import func, select

from tests.pages.learn.learner import Learner
from tests.solving import late
from tests.visitor import HTMX
from webapp.jobs.answers import Delay, answers
from webapp.review import judge_guess
from webapp.rules import STANDARD, Game, fits
from webapp.storage.database import db
from webapp.storage.learn.models import Retry, SolvedPuzzle, StageRecord, StudiedGame

# The secret, then the guesses.
CARELESS = ("3632", "1122", "1344", "1111", "3526", "1462", "3632")  # 1111 tells nothing new.
CAREFUL = ("3632", "1122", "1344", "3526", "1462", "3632")
PRACTICE = "/?level=standard&practice=yes"

pytestmark = pytest.mark.usefixtures("patient")


def test_the_costliest_guess_comes_back_as_the_position_before_it(visitor):
    visitor.begin(*CARELESS, address=PRACTICE)
    assert "One guess is ready" in visitor.get("/learn/figures").text
    page = visitor.follow("Try it again")
    assert page.texts(".played .sr") == [
        "Guess 1: 1 1 2 2: 1 black, 0 white",
        "Guess 2: 1 3 4 4: 0 black, 1 white",
    ]
    assert "Here you played 1 1 1 1" in page.text
    assert "Step 1 of" in visitor.follow("Help").text
    assert "Well done!" in visitor.guess("3526").text
    visitor.follow("Back to Learn")
    assert "Nothing to mend" in visitor.follow("Mistakes").text


def test_every_guess_that_fits_or_is_good_is_accepted_and_no_other(visitor):
    visitor.begin(*CARELESS)
    page = visitor.get(f"/learn/mistakes/{visitor.game_key}/3")
    history = Game(STANDARD.rules, "3632", CARELESS[1:3]).position.history
    grades = {
        guess: judge_guess(STANDARD.rules, history, guess).grade
        for guess in list(STANDARD.rules.codes())[::61]
    }
    assert {"good", "fair"} <= set(grades.values())
    for guess, grade in grades.items():
        assert ("Well done!" in visitor.press("Guess", on=page, guess=guess).text) == (
            grade.is_sound or fits(guess, history)
        )


def test_a_miss_comes_back_later_though_it_was_put_right_at_once(visitor, clock):
    visitor.begin(*CARELESS)
    visitor.get(
        f"/learn/mistakes/{visitor.game_key}/3"
    )  # As from the review, before /learn has seen the game.
    assert visitor.guess("2211").status == 422
    assert "Well done!" in visitor.guess("3526").text
    assert "One that you missed will come back in 30 min." in visitor.get("/learn/figures").text
    assert "will come back" in visitor.get("/learn/mistakes").text
    clock.advance(minutes=30)
    visitor.get("/learn/mistakes")
    visitor.guess("3526")
    clock.advance(days=9)
    assert "Nothing to mend" in visitor.get("/learn/figures").text


def test_mistakes_come_costliest_first_and_the_same_position_once(visitor):
    for game in (("1234", "1111", "1234"), CARELESS, ("4321", "2222", "4321")):
        visitor.begin(*game)
    assert "2 guesses are ready" in visitor.get("/learn/figures").text
    assert len(visitor.follow("Try it again").soup.select(".played")) == 2
    assert not visitor.follow("Try another").soup.select(".played")
    visitor.guess("1123")
    visitor.follow("Next mistake")
    assert "Back to Learn" in visitor.guess("3526").text


def test_a_miss_comes_back_though_its_game_had_nothing_left_to_mend(visitor):
    visitor.begin(*CAREFUL)
    visitor.get(f"/learn/mistakes/{visitor.game_key}/4")
    assert visitor.guess("1111").status == 422
    assert "One that you missed will come back" in visitor.get("/learn/figures").text


def test_each_of_sixteen_codes_that_fit_is_accepted_and_one_that_does_not_comes_with_its_reason(visitor):
    visitor.begin("5665", "1111", "1234", "5555", "5665")
    asked = visitor.get(f"/learn/mistakes/{visitor.game_key}/3")
    said = [visitor.press("Guess", on=asked, guess="".join(code)).text for code in product("56", repeat=4)]
    assert all("Well done!" in each for each in said)
    shown = [(re.search(r"Even better: ([\d ]{7})", each), each) for each in said]
    misfits = [(found[1], each) for found, each in shown if found and set(found[1]) - set("56 ")]
    assert misfits
    assert all(f"{better} cannot be the code, but" in each for better, each in misfits)


def test_a_missed_guess_comes_back_though_another_of_its_game_was_worse(visitor, clock):
    visitor.begin(*CARELESS)
    key = visitor.game_key
    visitor.get("/learn/figures")
    visitor.get(f"/learn/mistakes/{key}/2")
    assert visitor.guess("1111").status == 422
    clock.advance(minutes=30)
    first, second = visitor.get("/learn/mistakes"), visitor.follow("Try another")
    paths = {page.response.request.path for page in (first, second)}
    assert paths == {f"/learn/mistakes/{key}/{turn}" for turn in (2, 3)}


def test_a_refused_guess_is_no_miss(visitor):
    visitor.begin(*CARELESS)
    visitor.get(f"/learn/mistakes/{visitor.game_key}/3")
    assert visitor.guess("1344").texts("#reason") == ["You already played 1 3 4 4 in row 2."]
    assert "One guess is ready" in visitor.get("/learn/figures").text


@pytest.mark.parametrize("board", ["/?level=standard", "/daily", "challenge"])
def test_nothing_answers_for_a_game_in_play(new_visitor, board):
    visitor = new_visitor()
    if board == "challenge":
        maker = new_visitor()
        maker.get("/challenge")
        board = maker.press("Draw a code at random").response.request.path
    visitor.begin("6543", "1111", address=board)
    address, (_, fields) = f"/learn/mistakes/{visitor.game_key}/1", visitor.page.form("Guess")
    assert visitor.get(f"{address}?step=1").status == 403
    assert visitor.post(address, fields | {"guess": "1123"}).status == 403
    assert not visitor.get("/learn/figures").soup.select("#fitting")


def test_only_a_games_own_player_tries_it_again(visitor, new_visitor):
    visitor.begin(*CARELESS)
    key = visitor.game_key
    eve = new_visitor("Eve")
    fields = eve.get("/").form("Guess")[1]
    assert eve.get(f"/learn/mistakes/{key}/3").status == 403
    for guess in ("3526", "1122"):
        assert eve.post(f"/learn/mistakes/{key}/3", fields | {"guess": guess}).status == 403
    assert visitor.get(f"/learn/mistakes/{key}/7").status == 404
    assert visitor.get(f"/learn/mistakes/{'x' * 22}/1").status == 404


def test_a_late_solver_holds_up_neither_the_page_nor_the_guess(visitor):
    visitor.begin(*CARELESS)
    address = f"/learn/mistakes/{visitor.game_key}/3"
    with late(Delay.WARMING_UP):
        page = visitor.get("/learn/figures")
        assert (page.status, bool(page.soup.select("#fitting")), "warming up" in page.text) == (
            202,
            True,
            True,
        )
        visitor.get(address)
        assert "warming up" in visitor.guess("3526").text
    assert "Well done!" in visitor.press("Check again", headers=HTMX).text


def test_without_a_solver_the_pages_say_why_and_do_not_keep_asking(visitor):
    visitor.begin(*CARELESS)
    address = f"/learn/mistakes/{visitor.game_key}/3"
    with late(Delay.UNAVAILABLE):
        pages = [visitor.get("/learn/figures"), visitor.press("Guess", on=visitor.get(address), guess="3526")]
    for page in pages:
        assert (page.status, "Numba" in page.text, "every" in str(page.soup.select("[hx-trigger]"))) == (
            200,
            True,
            False,
        )


def test_progress_compares_the_last_ten_games_with_those_before(visitor, clock):
    visitor.begin(*CARELESS)
    page = visitor.get("/learn/figures")
    assert page.texts("#fitting") == ["60% of your guesses fit."]
    assert "check each row" in page.texts("#next-thing")[0]
    for _ in range(10):
        visitor.begin("1234", "1123", "1234")
    page = visitor.get("/learn/figures")
    assert page.texts("#fitting") == ["100% of your guesses fit. Before that, it was 60%."]


def test_the_average_without_luck_is_perfect_play_plus_what_the_choices_cost(visitor):
    visitor.begin(*CAREFUL, address=PRACTICE)
    page = visitor.get("/learn/figures")
    assert page.texts("#without-luck strong") == ["4.49"]  # 4.3403 + 0.1471, in docs/review.md.
    with mock.patch.object(answers, "get", side_effect=AssertionError("A game is reviewed once.")):
        assert visitor.get("/learn/figures").status == 200


def test_a_solved_exercise_reads_its_player_once(visitor, statements):
    visitor.begin(*CARELESS)
    for address, code in ((f"/learn/mistakes/{visitor.game_key}/3", "3526"), ("/learn/puzzle/5", "3456")):
        visitor.get(address)
        statements.clear()
        assert visitor.press("Guess", guess=code, headers=HTMX).soup.select("#result")
        assert sum("sign_ins" in each or "browsers" in each for each in statements) == 1
        assert len(statements) <= 7


def test_a_deleted_player_takes_it_all_along(app, new_visitor):
    visitor = new_visitor("Ada")
    visitor.begin(*CARELESS)
    visitor.get("/learn/figures")
    visitor.get("/learn/puzzle/5")
    visitor.guess("3456")
    Learner(visitor).begin("read")

    def counts():
        with app.app_context():
            tables = (Retry, SolvedPuzzle, StageRecord, StudiedGame)
            return [db.session.scalar(select(func.count()).select_from(table)) for table in tables]

    assert counts() == [1] * 4
    visitor.get("/player/delete")
    visitor.press("Delete for good")
    assert counts() == [0] * 4
