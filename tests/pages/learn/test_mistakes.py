"""A player's own mistakes, and their progress."""

from unittest import mock

import pytest
from sqlalchemy import func, select

from tests.solving import late
from tests.visitor import HTMX
from webapp.jobs.answers import Delay, answers
from webapp.review import judge_guess
from webapp.rules import STANDARD, Game
from webapp.storage.database import db
from webapp.storage.learn.models import FinishedLesson, SolvedPuzzle, StudiedGame

# The secret, then the guesses.
CARELESS = ("3632", "1122", "1344", "1111", "3526", "1462", "3632")  # 1111 tells nothing new.
CAREFUL = ("3632", "1122", "1344", "3526", "1462", "3632")
PRACTICE = "/?level=standard&practice=yes"

pytestmark = pytest.mark.usefixtures("patient")


def test_the_costliest_guess_comes_back_as_the_position_before_it(visitor):
    visitor.begin(*CARELESS, address=PRACTICE)
    assert "1 position from your games" in visitor.get("/learn").text
    page = visitor.follow("Try it again")
    assert page.texts(".played .sr") == [
        "Guess 1: 1 1 2 2: 1 black, 0 white",
        "Guess 2: 1 3 4 4: 0 black, 1 white",
    ]
    assert "Here you played 1 1 1 1" in page.text
    assert "Step 1 of" in visitor.follow("Help me").text
    assert "Well done!" in visitor.guess("3526").text
    assert "Nothing to mend" in visitor.follow("Back to Learn").text


def test_every_guess_that_is_good_or_better_is_accepted_and_no_other(visitor):
    visitor.begin(*CARELESS)
    page = visitor.get(f"/learn/mistakes/{visitor.game_key}/3")
    history = Game(STANDARD.rules, "3632", CARELESS[1:3]).position.history
    grades = {
        guess: judge_guess(STANDARD.rules, history, guess).grade
        for guess in list(STANDARD.rules.codes())[::61]
    }
    assert {"good", "fair"} <= set(grades.values())
    for guess, grade in grades.items():
        assert ("Well done!" in visitor.press("Guess", on=page, guess=guess).text) == grade.is_sound


def test_a_miss_comes_back_later_though_it_was_put_right_at_once(visitor, clock):
    visitor.begin(*CARELESS)
    visitor.get(
        f"/learn/mistakes/{visitor.game_key}/3"
    )  # As from the review, before /learn has seen the game.
    assert visitor.guess("2211").status == 422
    assert "Well done!" in visitor.guess("3526").text
    assert "1 that you missed will come back, in 30 min." in visitor.get("/learn").text
    assert "no mistake to try again just now" in visitor.get("/learn/mistakes").text
    clock.advance(minutes=30)
    visitor.get("/learn/mistakes")
    visitor.guess("3526")
    clock.advance(days=9)
    assert "Nothing to mend" in visitor.get("/learn").text


def test_mistakes_come_costliest_first_and_the_same_position_once(visitor):
    for game in (("1234", "1111", "1234"), CARELESS, ("4321", "2222", "4321")):
        visitor.begin(*game)
    assert "2 positions from your games" in visitor.get("/learn").text
    assert len(visitor.follow("Try the first").soup.select(".played")) == 2
    assert not visitor.follow("Try another").soup.select(".played")
    visitor.guess("1123")
    visitor.follow("Next mistake")
    assert "Back to Learn" in visitor.guess("3526").text


def test_a_miss_comes_back_though_its_game_had_nothing_left_to_mend(visitor):
    visitor.begin(*CAREFUL)
    visitor.get(f"/learn/mistakes/{visitor.game_key}/4")
    assert visitor.guess("1111").status == 422
    assert "1 that you missed will come back" in visitor.get("/learn").text


def test_a_refused_guess_is_no_miss(visitor):
    visitor.begin(*CARELESS)
    visitor.get(f"/learn/mistakes/{visitor.game_key}/3")
    assert visitor.guess("1344").texts("#reason") == ["You already played 1 3 4 4 in row 2."]
    assert "1 position from your games" in visitor.get("/learn").text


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
    assert not visitor.get("/learn").soup.select("#mistakes, #fitting")


def test_only_a_games_own_player_tries_it_again(visitor, new_visitor):
    visitor.begin(*CARELESS)
    key = visitor.game_key
    assert new_visitor("Eve").get(f"/learn/mistakes/{key}/3").status == 403
    assert visitor.get(f"/learn/mistakes/{key}/7").status == 404
    assert visitor.get(f"/learn/mistakes/{'x' * 22}/1").status == 404


def test_a_late_solver_holds_up_neither_the_page_nor_the_guess(visitor):
    visitor.begin(*CARELESS)
    address = f"/learn/mistakes/{visitor.game_key}/3"
    with late(Delay.WARMING_UP):
        page = visitor.get("/learn")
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
        pages = [visitor.get("/learn"), visitor.press("Guess", on=visitor.get(address), guess="3526")]
    for page in pages:
        assert (page.status, "Numba" in page.text, "every" in str(page.soup.select("[hx-trigger]"))) == (
            200,
            True,
            False,
        )


def test_progress_compares_the_last_ten_games_with_those_before(visitor, clock):
    visitor.begin(*CARELESS)
    page = visitor.get("/learn")
    assert page.texts("#fitting") == ["60% of your guesses fit, in your last game."]
    assert "check each row" in page.texts("#next-thing")[0]
    for _ in range(10):
        visitor.begin("1234", "1123", "1234")
    page = visitor.get("/learn")
    assert page.texts("#fitting") == ["100% of your guesses fit, in your last 10 games."]
    assert "Up from 60% in the one before." in page.text


def test_the_average_without_luck_is_perfect_play_plus_what_the_choices_cost(visitor):
    visitor.begin(*CAREFUL, address=PRACTICE)
    page = visitor.get("/learn")
    assert page.texts("#without-luck strong") == ["4.49"]  # 4.3403 + 0.1471, in docs/review.md.
    assert "None of those games had a weak guess" in page.text
    with mock.patch.object(answers, "get", side_effect=AssertionError("A game is reviewed once.")):
        assert visitor.get("/learn").status == 200


def test_a_deleted_player_takes_it_all_along(app, new_visitor):
    visitor = new_visitor("Ada")
    visitor.begin(*CARELESS)
    visitor.get("/learn")
    for address, code in (("/learn/puzzle/5", "3456"), ("/learn/lesson/8", "3544")):
        visitor.get(address)
        visitor.guess(code)

    def counts():
        with app.app_context():
            tables = (FinishedLesson, SolvedPuzzle, StudiedGame)
            return [db.session.scalar(select(func.count()).select_from(table)) for table in tables]

    assert counts() == [1, 1, 1]
    visitor.get("/player/delete")
    visitor.press("Delete for good")
    assert counts() == [0, 0, 0]
