import pytest

from tests.pages.matches.moves import finish_classic, hide, play_classic, score, start, table
from webapp.storage import ranking as ranking_engine


def ranking(visitor, query=""):
    return table(visitor.get(f"/leaderboard/two-players{query}"))


def head_to_head(visitor, name):
    links = visitor.get("/leaderboard/two-players").soup.select("tbody a")
    link = next(each for each in links if each.get_text() == name)
    return table(visitor.get(link["href"]), "#head-to-head")


def test_the_leaderboard_has_a_tab_with_a_friendly_empty_state(visitor):
    tab = visitor.get("/leaderboard").soup.select_one("main").find("a", string="Two players")
    assert "The top spot is free" in visitor.get(tab["href"]).text


def test_matches_are_counted_and_only_standard_classic_rounds_are_averaged(visitor):
    play_classic(visitor, needing=(4, 10))
    play_classic(visitor, needing=(6, 6))
    play_classic(visitor, needing=(1, 2), level="easy")
    start(visitor, "heron", "stoat", format="duel", rounds="1")
    hide(visitor, "1234", "6543")
    visitor.guess("1111", "1234")
    assert ranking(visitor) == [
        ["1", "heron", "2", "1", "1", "5.00 Good 2 rounds"],
        ["2", "stoat", "1", "0", "0", "–"],
        ["3", "otter", "0", "1", "2", "8.00 3.00 above 2 rounds"],
    ]
    assert head_to_head(visitor, "heron") == [["otter", "2", "1", "0"], ["stoat", "0", "0", "1"]]
    assert table(visitor.get("/leaderboard")) == []


def test_equal_records_share_a_rank_and_the_viewer_is_on_every_page(new_visitor, monkeypatch):
    monkeypatch.setattr(ranking_engine, "PAGE_SIZE", 2)
    visitor = new_visitor("heron")
    play_classic(visitor, needing=(2, 1))
    play_classic(visitor, "stoat", "wren", needing=(1, 1))
    assert [row[:2] for row in ranking(visitor)] == [["1", "otter"], ["2", "stoat"], ["4", "heron"]]
    assert [row[:2] for row in ranking(visitor, "?page=2")] == [["2", "wren"], ["4", "heron"]]
    assert visitor.page.texts(".own bdi") == ["heron"]
    assert "Page 2 of 2" in visitor.get("/leaderboard/two-players?page=3").text


def test_a_guest_credits_nobody(new_visitor, visitor):
    new_visitor("otter")
    play_classic(visitor)
    assert [row[1] for row in ranking(visitor)] == ["heron"]
    assert head_to_head(visitor, "heron") == [["otter guest", "0", "0", "1"]]


def test_a_player_who_has_signed_out_is_not_credited(new_visitor):
    visitor = new_visitor("heron")
    address = start(visitor)
    visitor.get("/player/sign-out")
    visitor.press("Sign out now")
    visitor.get(address)
    finish_classic(visitor)
    assert table(visitor.press("Rematch"))[1][0] == "heron guest"
    assert [row[1] for row in ranking(visitor)] == ["otter"]
    assert head_to_head(visitor, "otter") == [["heron guest", "1", "0", "0"]]


def test_deleting_a_player_keeps_the_opponents_matches_without_the_name(new_visitor):
    visitor = new_visitor("heron")
    finished, still_open = play_classic(visitor), start(visitor)
    visitor.get("/player/delete")
    visitor.press("Delete for good")
    assert score(visitor.get(finished)) == "Deleted player 2 – 3 otter"
    assert "heron" not in visitor.get(still_open).html
    finish_classic(visitor)
    assert [row[:5] for row in ranking(visitor)] == [["1", "otter", "2", "0", "0"]]
    assert head_to_head(visitor, "otter") == [["Deleted players", "2", "0", "0"]]


def test_deleting_a_player_takes_the_name_from_matches_played_elsewhere_as_a_guest(visitor, new_visitor):
    at_home = new_visitor("Heron")
    finished = play_classic(visitor)
    at_home.get("/player/delete")
    at_home.press("Delete for good")
    assert score(visitor.get(finished)) == "Deleted player 2 – 3 otter"


def test_the_score_sheet_opens_each_finished_round(visitor):
    address = start(visitor)
    hide(visitor, "3632")
    visitor.guess("1122", "3632")
    (link,) = visitor.press("Next round").soup.select(".score-sheet a")
    page = visitor.get(link["href"])
    assert "Guess 1: 1 1 2 2: 1 black, 0 white" in page.text
    assert "The code was 3 6 3 2" in page.text
    assert [visitor.get(f"{address}/rounds/{place}").status for place in (2, 3)] == [404, 404]


class TestReviews:
    @pytest.fixture
    def duel(self, visitor):
        address = start(visitor, format="duel")
        hide(visitor, "1234", "6543")
        visitor.guess("1122", "1111", "6543")
        return address

    def test_an_open_round_has_none(self, visitor, duel):
        assert [visitor.get(f"{duel}/rounds/1/review/{side}").status for side in (1, 2)] == [404, 404]

    def test_each_sheet_of_a_finished_round_has_its_own(self, visitor, duel, new_visitor):
        links = [link["href"] for link in visitor.guess("2222").soup.select(".sheet footer a")]
        titles = []
        for link in links:
            answers = (visitor.get(link) for _ in range(500))  # Each waits a while for the solver.
            titles += next(page for page in answers if page.status != 202).texts("h1")
        assert titles == ["Broken in 2", "Not broken in 2"]
        assert "played by otter" in visitor.page.text
        assert visitor.get(f"{duel}/rounds/1/review/3").status == 404
        assert new_visitor().get(links[0]).status == 403
