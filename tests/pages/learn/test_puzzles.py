import re

import pytest
from sqlalchemy import select

from tests.visitor import HTMX
from webapp.storage.database import db
from webapp.storage.learn.models import SolvedPuzzle
from webapp.storage.players.models import Player

PUZZLE, CODE = "/learn/puzzle/5", "3456"  # Its rows are 1264=0,2 4436=2,1 3254=2,1.


@pytest.mark.parametrize(
    ("query", "title"), [("", "Easy"), ("?grade=medium", "Medium"), ("?grade=+Hard", "Hard")]
)
def test_a_new_puzzle_has_its_own_address_which_shows_a_friend_the_same_rows(new_visitor, query, title):
    page = new_visitor().get(f"/learn/puzzle{query}")
    assert page.texts("h1") == [f"{title} puzzle"]
    (link,) = page.texts("#link")
    assert re.fullmatch(r"http://localhost/learn/puzzle/\d+", link)
    assert new_visitor().get(link).texts(".played") == page.texts(".played") != []


def test_the_code_is_not_in_the_page_nor_is_a_step_that_was_not_asked_for(visitor):
    for page in (visitor.get(PUZZLE), visitor.guess("3465"), visitor.follow("Help")):
        without_tokens = re.sub(r'value="[^"]{15,}"|\?v=\w+|<svg.*</svg>|123456', "", page.html)
        assert CODE not in without_tokens
        assert "3 4 5 6" not in page.text
        assert not page.soup.select(".cover")
    assert "Guess 2: 4 4 3 6: 2 black, 1 white" in page.text


def test_a_wrong_answer_is_shown_the_row_that_it_breaks_and_stays_typed(visitor):
    visitor.get(PUZZLE)
    page = visitor.guess("3 4 5 1")
    assert page.status == 422
    assert page.texts(".words > p") == ["Close: it fits rows 1 and 3."]
    assert page.texts(".would-have-got .sr") == ["4 4 3 6: 1 black, 1 white", "4 4 3 6: 2 black, 1 white"]
    assert [row["id"] for row in page.soup.select(".highlight")] == ["row-2"]
    assert page.soup.select_one("#typed")["value"] == "3451"
    assert visitor.guess("1111").texts(".words > p") == ["Not yet: it does not fit rows 1, 2 or 3."]


def test_what_is_no_code_is_refused_with_the_cause(visitor):
    visitor.get(PUZZLE)
    assert visitor.guess("345").texts("#reason") == ["A code has 4 digits, and this has 3."]
    assert "There is no such grade" in visitor.get("/learn/puzzle?grade=fiendish").text


def test_help_comes_a_step_at_a_time_and_outlasts_a_wrong_answer(visitor):
    visitor.get(PUZZLE)
    assert "Step 1 of" in visitor.follow("Help").text
    assert not visitor.follow("I can go on").soup.select(".help.open")
    assert "Close: it fits" in visitor.guess("3451").text
    assert "Step 2 of" in visitor.follow("More help").text
    assert "Step 1 of" in visitor.follow("Back").text
    assert "So the code is 3 4 5 6." in visitor.get(f"{PUZZLE}?step=99").text
    assert "Can you find it?" in visitor.get(f"{PUZZLE}?step=x").text


def test_a_solved_puzzle_counts_once_and_follows_a_guest_who_takes_a_name(visitor, new_visitor):
    unsolved = visitor.get(PUZZLE)
    assert "The code was 3 4 5 6" in visitor.press("Guess", guess=CODE, headers=HTMX).text
    assert "You have solved 1 puzzle." in visitor.press("Guess", on=unsolved, guess=CODE).text
    visitor.get("/learn/puzzle/14")
    visitor.guess("2625")
    visitor.take_name("Ada")
    assert "You have solved 2 puzzles." in visitor.get(PUZZLE).text
    assert "The code was" not in new_visitor().get(PUZZLE).text


def test_a_puzzle_drawn_for_one_player_is_not_credited_to_another(new_visitor):
    visitor = new_visitor("Ada")
    adas = visitor.get(PUZZLE)
    visitor.add_player("Bob")
    assert "nothing was changed" in visitor.press("Guess", on=adas, guess=CODE).text
    assert "You have solved" not in visitor.get("/learn").text


def test_a_solved_puzzle_shows_its_steps_on_request(visitor):
    visitor.get(PUZZLE)
    assert not visitor.guess(CODE).soup.select(".step")
    assert "Step 1 of" in visitor.follow("How to work it out").text


def test_a_puzzle_solved_under_an_earlier_grading_stays_credited(app, new_visitor):
    visitor = new_visitor("Ada")
    with app.app_context():
        db.session.add(
            SolvedPuzzle(player_id=db.session.scalar(select(Player.id)), number=5, difficulty="hard")
        )
        db.session.commit()
    assert "The code was 3 4 5 6" in visitor.get(PUZZLE).text
    assert "You have solved 1 puzzle." in visitor.page.text


def test_cases_that_stay_beside_the_keys_say_what_they_are(visitor):
    assert visitor.get(f"{PUZZLE}?step=1&aside=yes").texts(".help .words > p")[0] == "The code is like this."
