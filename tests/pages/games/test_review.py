"""The review of a game, and who may see it."""

import pytest

from tests.solving import late
from tests.visitor import HTMX
from webapp.jobs.answers import Delay

KNUTHS_GAME = ("3632", "1122", "1344", "3526", "1462", "3632")

pytestmark = pytest.mark.usefixtures("patient")


def review_address(visitor):
    return visitor.page.soup.find("a", string="Review")["href"]


def test_a_finished_game_links_to_its_review(visitor):
    visitor.begin(*KNUTHS_GAME)
    page = visitor.get(review_address(visitor))
    assert page.texts("h1, #verdict") == ["Solved in 5", "You played well and were unlucky."]
    assert page.texts(".sums") == ["4.34 for perfect play, +0.15 your choices, +0.51 bad luck = 5 guesses"]
    assert page.texts(".grade") == ["Good", "Good", "Good", "Best", "Best"]
    assert page.texts(".codes-bar")[:4] == ["256 codes left", "44 codes left", "7 codes left", "1 code left"]
    assert page.texts(".reviewed dl")[0] == "Cost 0.06 Luck 0.11 bad Best guess 1 1 2 3"
    assert len(page.soup.select(".reviewed ol > li:nth-child(3) .code-list li")) == 7
    assert "Guess 2: 1 3 4 4: 0 black, 1 white" in page.text
    assert "The code was 3 6 3 2" in page.text


def test_a_resigned_game_says_what_was_still_needed_and_what_to_work_on(visitor):
    visitor.begin("3632", "1122", "1344", "3526")
    key = visitor.game_key
    visitor.press("New game")
    visitor.press("Resign")
    page = visitor.get(f"/games/{key}/review")
    assert page.texts("h1") == ["Resigned after 3"]
    assert "the 3 guesses made, and the 2.00 that perfect play would still have needed" in page.text
    assert "To work on: resigning" in page.text


def test_a_larger_board_labels_its_estimates(visitor):
    visitor.begin("12345", "11111", "12345", address="/?level=super")
    page = visitor.get(review_address(visitor))
    assert "the grades are estimates" in page.text
    assert all(grade.endswith("by estimate") for grade in page.texts(".grade"))
    assert page.texts(".codes-bar")[0] == "12,005 codes left"
    assert "Solver's guess" in page.text
    assert not page.soup.select(".sums")


@pytest.mark.parametrize("address", ["/?level=standard", "/?level=standard&practice=yes"])
@pytest.mark.parametrize("headers", [None, HTMX])
def test_an_open_game_has_no_review_for_anybody(visitor, new_visitor, address, headers):
    visitor.begin("3632", "1122", address=address)
    address = f"/games/{visitor.game_key}/review"
    for viewer in (visitor, new_visitor()):
        page = viewer.get(address, headers=headers)
        assert page.status == 403
        assert "still being played" in page.text


def test_anybody_may_see_a_finished_games_review(new_visitor):
    player = new_visitor("<heron>")
    page = new_visitor().get(f"/games/{player.finish(2)}/review")
    assert "Standard, played by <heron>" in page.text
    assert page.texts("h1") == ["Solved in 2"]


def test_a_challenges_review_is_hidden_until_one_has_played_it(visitor, new_visitor):
    visitor.begin(*KNUTHS_GAME)
    address = review_address(visitor)
    link = visitor.press("Challenge a friend").response.request.path
    friend = new_visitor()
    assert friend.get(address).status == 403
    friend.get(link)
    friend.guess("3632")
    assert friend.get(address).status == 200


def test_the_daily_codes_review_is_hidden_while_it_is_in_play(visitor, new_visitor, clock):
    visitor.get("/daily")
    visitor.guess("1122")
    if not visitor.page.soup.select("#result"):
        visitor.press("Give up")
        visitor.press("Resign")
    address, stranger = review_address(visitor), new_visitor()
    assert visitor.get(address).status == 200
    assert stranger.get(address).status == 403
    clock.advance(days=1)
    assert stranger.get(address).status == 200


@pytest.mark.parametrize(
    ("delay", "words"),
    [(Delay.WARMING_UP, "warming up"), (Delay.BUSY, "busy"), (Delay.WORKING, "Weighing each guess")],
)
def test_a_late_review_says_why_and_asks_again(visitor, delay, words):
    address = f"/games/{visitor.finish(3)}/review"
    with late(delay):
        page = visitor.get(address)
    assert page.status == 202
    assert words in page.texts(".waiting")[0]
    assert page.soup.select("noscript meta[http-equiv=refresh]")
    fragment = visitor.get(page.soup.select_one(".waiting")["hx-get"], headers=HTMX)
    assert fragment.texts("#review h1") == ["Solved in 3"]
    assert not fragment.soup.select("html, .waiting")
