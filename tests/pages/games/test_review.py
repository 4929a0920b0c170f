"""The review of a game, and who may see it."""

import re

import pytest

from tests.solving import late
from tests.visitor import HTMX
from webapp.jobs.answers import Delay
from webapp.pages.games import review
from webapp.rules import Game, Rules

KNUTHS_GAME = ("3632", "1122", "1344", "3526", "1462", "3632")
SLOPPY_GAME = ("4226", "1112", "2523", "1122", "2223", "2525", "4224", "4226")

pytestmark = pytest.mark.usefixtures("patient")


def review_address(visitor):
    return visitor.page.soup.select_one("a[href$='/review']")["href"]


def test_a_finished_game_links_to_its_review(visitor):
    visitor.begin(*KNUTHS_GAME)
    page = visitor.get(review_address(visitor))
    assert page.texts("h1, #verdict") == [
        "Solved in 5",
        "Every guess was a good one. It was an unlucky game.",
    ]
    assert page.texts(".grade") == ["Good", "Good", "Good", "Best", "Best"]
    assert page.texts("#done-well") == ["Guess 3 went well. It cut the possible codes from 44 to 7."]
    assert not page.soup.select(".highlight, .lead a")
    assert "Guess 2: 1 3 4 4: 0 black, 1 white" in page.text
    assert "The code was 3 6 3 2" in page.text


def test_the_numbers_are_a_tap_away(visitor):
    visitor.begin(*KNUTHS_GAME)
    page = visitor.get(review_address(visitor))
    assert page.texts("details:not([open]) .sums tr") == [
        "Perfect play, on average 4.34",
        "Choices +0.15",
        "Unlucky replies +0.51",
        "Score 5",
        "Without luck 4.49",
    ]
    assert page.texts(".codes-bar")[:4] == ["256 codes left", "44 codes left", "7 codes left", "1 code left"]
    assert page.texts("#numbers dl")[0] == "Cost 0.06 Luck 0.11 unlucky Best guess 1 1 2 3"
    assert len(page.soup.select("#each-guess ol > li:nth-child(3) .code-list li")) == 7


def test_a_review_leads_with_the_guess_that_mattered_most(visitor):
    visitor.begin(*SLOPPY_GAME)
    page = visitor.get(review_address(visitor))
    assert page.texts(".why")[0].startswith(
        "Look at guess 4. It could not be the code. If 2 2 2 3 were the code, row 2 would have got"
        " 2 5 2 3: 3 black, 0 white but it got 2 5 2 3: 1 black, 1 white"
        " It told nothing new, and cost a whole guess. Better: "
    )
    assert page.texts(".highlight .grade") == ["Wasted This guess mattered most."]


def test_a_guess_that_did_not_fit_is_explained_with_counts_spelt_out(visitor):
    visitor.begin(*SLOPPY_GAME)
    comment = visitor.get(review_address(visitor)).texts("#each-guess .sentence")[3]
    assert "With it as the code, row 2 would get another reply. It would get three black pegs." in comment


def test_a_beginners_review_stamps_two_rows_and_keeps_the_other_grades_a_tap_away(visitor):
    visitor.begin(*SLOPPY_GAME)
    page = visitor.get(review_address(visitor))
    assert sorted(page.texts(".grade .badge")) in (["Best", "Wasted"], ["Good", "Wasted"])
    assert len(page.soup.select("#done-well")) == 1
    assert "could have been better" not in page.texts(".lead")[0]
    assert len(page.soup.select("#each-guess:not([open]) .badge")) == 7


@pytest.mark.parametrize(
    ("address", "game", "blames_resigning"),
    [
        ("/?level=standard", "1456 1111", True),
        ("/?level=super", "14567 11111", True),
        ("/?level=standard", "6543 1111 1112 1121 1211 2111 1122 1212 2211", False),
    ],
)
def test_a_resigned_games_review_blames_what_cost_most(visitor, address, game, blames_resigning):
    visitor.begin(*game.split(), address=address)
    key = visitor.game_key
    visitor.press("New game")
    visitor.press("Resign")
    page = visitor.get(f"/games/{key}/review")
    assert ("There were turns still to play." in page.text) == blames_resigning
    assert bool(page.soup.select(".why, .highlight")) != blames_resigning


def test_only_its_player_may_try_a_guess_again(visitor, new_visitor):
    visitor.begin(*SLOPPY_GAME)
    address = review_address(visitor)
    visitor.get(address)
    retry = visitor.follow("Try it again")
    assert "Guess 3: 1 1 2 2" in retry.text
    assert "Guess 4: 2 2 2 3" not in retry.text
    page = new_visitor().get(address)
    assert not page.soup.select("#review a")
    assert not re.search(r"\byour?\b", page.texts("#review")[0], re.IGNORECASE)


def test_a_resigned_game_has_one_account_that_agrees_with_its_score(visitor):
    visitor.begin("1456", "1123")
    key = visitor.game_key
    visitor.press("New game")
    visitor.press("Resign")
    page = visitor.get(f"/games/{key}/review")
    assert "There were turns still to play." in page.texts(".lead")[0]
    assert page.texts(".sums tr") == [
        "Perfect play, on average 4.34",
        "Choices +0.00",
        "Unlucky replies +0.06",
        "Resigning +5.60",
        "Score 10",
        "Without luck 9.94",
    ]


def test_a_game_that_its_round_cut_off_is_not_said_to_be_resigned(app):
    with app.test_request_context():
        game = Game(Rules(), "1456", ("1123",), resigned=True)
        html = review.show(game, "Round 1", "/", "Back", was_stopped=True).get_data(as_text=True)
    assert "<h1>Not finished</h1>" in html
    assert "resign" not in html.lower()


def test_a_larger_board_labels_its_estimates(visitor):
    visitor.begin("12345", "11111", "12345", address="/?level=super")
    page = visitor.get(review_address(visitor))
    assert "the grades are estimates" in page.text
    assert "That is an estimate." in page.texts("#verdict")[0]
    assert all("an estimate" in grade for grade in page.texts(".grade"))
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
    link = visitor.press("Share").response.request.path
    friend = new_visitor()
    assert not friend.get(address).soup.select("#review")
    friend.get(link)
    friend.guess("3632")
    assert friend.get(address).soup.select("#review")


def test_the_daily_codes_review_is_hidden_while_it_is_in_play(visitor, new_visitor, clock):
    visitor.get("/daily")
    visitor.guess("1122")
    if not visitor.page.soup.select("#result"):
        visitor.press("Give up")
        visitor.press("Resign")
    address, stranger = review_address(visitor), new_visitor()
    assert visitor.get(address).status == 200
    assert stranger.get(address).status == 403
    clock.advance(days=2)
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
    assert "Guess 3: " in page.text
    poll = page.soup.select_one(".waiting")
    part = visitor.get(poll["hx-get"]).soup.select_one(poll["hx-select"])
    assert (len(part.select("#each-guess .badge")), part.select(".waiting")) == (3, [])


def test_a_late_review_asks_again_inside_the_sites_folder(visitor):
    address = f"/games/{visitor.finish(3)}/review"
    with late(Delay.WORKING):
        page = visitor.get(address, base_url="http://localhost/folder")
    assert page.attributes(".waiting")["hx-get"] == f"/folder{address}"


def test_a_weak_guess_is_not_said_to_have_gone_well(visitor):
    visitor.begin("3544", *(digit * 4 for digit in "123456"), "1122", "1133", "1144")
    page = visitor.get(review_address(visitor))
    assert page.texts("#done-well") == ["Guess 2 helped. It cut the possible codes from 625 to 256."]
