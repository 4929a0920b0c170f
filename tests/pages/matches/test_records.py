import csv
import io

import pytest

from tests.pages.matches.moves import buttons, finish_classic, hide, play_classic, score, start, table
from tests.pages.players.tables import listed, match_records
from webapp.storage.database import ranking as ranking_engine
from webapp.storage.matches import match_lists


def head_to_head(visitor, name):
    links = visitor.get("/leaderboard/two-players").soup.select("tbody a")
    link = next(each for each in links if each.get_text() == name)
    return table(visitor.get(link["href"]), "#head-to-head")


def rename(visitor, name):
    visitor.get("/player/rename")
    visitor.press("Rename", name=name)


def delete(visitor):
    visitor.get("/player/delete")
    visitor.press("Delete for good")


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
    assert match_records(visitor) == [
        ["1", "heron", "2", "1", "1", "5.00", "2"],
        ["2", "stoat", "1", "0", "0"],
        ["3", "otter", "0", "1", "2", "8.00", "2"],
    ]
    assert head_to_head(visitor, "heron") == [["otter", "2", "1", "0"], ["stoat", "0", "0", "1"]]
    assert listed(visitor.get("/leaderboard")) == []


def test_equal_records_share_a_rank_and_the_viewer_is_on_every_page(new_visitor, monkeypatch):
    monkeypatch.setattr(ranking_engine, "PAGE_SIZE", 2)
    visitor = new_visitor("heron")
    play_classic(visitor, needing=(2, 1))
    play_classic(visitor, "stoat", "wren", needing=(1, 1))
    assert [row[:2] for row in match_records(visitor)] == [["1", "otter"], ["2", "stoat"], ["4", "heron"]]
    assert [row[:2] for row in match_records(visitor, "page=2")] == [["2", "wren"], ["4", "heron"]]
    assert visitor.page.texts(".own bdi") == ["heron"]
    assert "Page 2 of 2" in visitor.get("/leaderboard/two-players?page=3").text


def test_a_guest_credits_nobody(new_visitor, visitor):
    new_visitor("otter")
    play_classic(visitor)
    assert [row[1] for row in match_records(visitor)] == ["heron"]
    assert head_to_head(visitor, "heron") == [["otter guest", "0", "0", "1"]]


def test_a_player_who_has_signed_out_is_not_credited(new_visitor):
    visitor = new_visitor("heron")
    address = start(visitor)
    visitor.get("/player/sign-out")
    visitor.press("Sign out now")
    visitor.get(address)
    finish_classic(visitor)
    assert table(visitor.press("Rematch"))[1][0] == "heron guest"
    assert [row[1] for row in match_records(visitor)] == ["otter"]
    assert head_to_head(visitor, "otter") == [["heron guest", "1", "0", "0"]]


def test_deleting_a_player_keeps_the_opponents_matches_without_the_name(new_visitor):
    visitor = new_visitor("heron")
    finished, still_open = play_classic(visitor), start(visitor)
    delete(visitor)
    assert score(visitor.get(finished)) == "Deleted player 3 – 2 otter"
    assert "heron" not in visitor.get(still_open).html
    finish_classic(visitor)
    assert [row[:5] for row in match_records(visitor)] == [["1", "otter", "2", "0", "0"]]
    assert head_to_head(visitor, "otter") == [["Deleted players", "2", "0", "0"]]


class TestANameIsNotAPerson:
    @pytest.fixture
    def at_home(self, new_visitor):
        at_home = new_visitor()
        at_home.recovery_code = at_home.take_name("Heron")
        return at_home

    def test_a_guest_keeps_their_name_when_its_namesake_is_deleted(self, visitor, at_home):
        finished = play_classic(visitor)
        delete(at_home)
        assert score(visitor.get(finished)) == "heron guest 3 – 2 otter"

    def test_a_guest_keeps_their_name_when_its_namesake_takes_another(self, visitor, at_home):
        finished = play_classic(visitor)
        rename(at_home, "Crane")
        assert score(visitor.get(finished)) == "heron guest 3 – 2 otter"

    def test_a_name_that_was_given_up_goes_when_its_player_is_deleted(self, visitor, at_home):
        finished = play_classic(visitor)
        rename(at_home, "Crane")
        delete(at_home)
        assert score(visitor.get(finished)) == "Deleted player 3 – 2 otter"

    def test_a_later_owner_of_the_name_has_nothing_to_do_with_it(self, visitor, at_home, new_visitor):
        finished = play_classic(visitor)
        rename(at_home, "Crane")
        later = new_visitor("Heron")
        rename(later, "Stork")
        delete(later)
        assert score(visitor.get(finished)) == "heron guest 3 – 2 otter"

    def test_a_guest_who_says_so_is_that_player_but_not_credited(self, visitor, at_home):
        address = start(visitor)
        visitor.press("That player is me")
        finish_classic(visitor)
        assert [row[1] for row in match_records(visitor)] == ["otter"]
        rename(at_home, "Crane")
        assert score(visitor.get(address)) == "Crane guest 3 – 2 otter"
        delete(at_home)
        assert score(visitor.get(address)) == "Deleted player 3 – 2 otter"

    @pytest.mark.parametrize("is_in_time", [True, False])
    def test_a_guest_who_signs_in_is_credited_from_then_on(self, visitor, at_home, is_in_time):
        address = start(visitor) if is_in_time else play_classic(visitor)
        visitor.recover(at_home.recovery_code)
        visitor.get(address)
        if is_in_time:
            assert score(visitor.page) == "Heron 0 – 0 otter"
            finish_classic(visitor)
        visitor.press("Rematch")
        finish_classic(visitor, needing=(2, 2))
        assert head_to_head(visitor, "Heron") == [["otter", "0", "1", "1" if is_in_time else "0"]]

    def test_there_is_no_rematch_against_a_deleted_player(self, new_visitor):
        visitor = new_visitor("heron")
        address = play_classic(visitor)
        delete(visitor)
        assert "Rematch" not in buttons(visitor.get(address))
        fields = visitor.get("/hotseat").form("Start")[1]
        assert visitor.post(f"{address}/rematch", fields).status == 409


class TestLists:
    @pytest.fixture(autouse=True)
    def short_pages(self, monkeypatch):
        monkeypatch.setattr(match_lists, "PAGE_SIZE", 1)

    def test_every_match_is_on_a_page_with_its_date(self, visitor, clock):
        play_classic(visitor, "", "")
        clock.advance(days=1)
        play_classic(visitor, "", "", needing=(1, 1))
        assert visitor.get("/hotseat").texts(".matches li") == [
            "Player 1 against Player 2 Drawn, 1 to 1 · Classic · Standard · 2 Mar 2030"
        ]
        older = ["Player 1 against Player 2 Player 2 won, 2 to 3 · Classic · Standard · 1 Mar 2030"]
        assert visitor.follow("Next").texts(".matches li") == older
        assert visitor.get("/hotseat?page=9").texts(".matches li") == older

    def test_a_players_page_shows_others_only_the_finished_ones(self, new_visitor):
        heron = new_visitor("heron")
        finished, still_open = play_classic(heron), start(heron)
        pages = [heron.get("/player"), heron.follow("Next"), new_visitor().get("/players/1")]
        assert [page.soup.select_one(".matches li a")["href"] for page in pages] == [
            still_open,
            finished,
            finished,
        ]
        assert pages[-1].texts(".pager") == []


def test_the_download_has_each_code_of_a_match_but_none_in_play(new_visitor):
    visitor = new_visitor("heron")
    visitor.finish(2)
    address = play_classic(visitor, second="=otter")
    start(visitor, "=otter", "heron")
    hide(visitor, "6543")
    visitor.guess("1122")
    text = visitor.client.get("/player/games.csv").text.removeprefix("\ufeff")
    solo, finished, still_open = csv.DictReader(io.StringIO(text))
    assert (solo["kind"], solo["match"]) == ("rated", "")
    wanted = {
        "kind": "match",
        "result": "won",
        "score": "3",
        "code": "[1234]",
        "guesses": "[1111] [2222] [1234]",
    }
    wanted |= {"match": address, "round": "2", "opponent": "'=otter", "match_result": "lost"}
    assert wanted.items() <= finished.items()
    assert [still_open[name] for name in ("result", "code", "guesses")] == ["open", "", "[1122]"]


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
        assert titles == ["Solved in 2", "Not solved"]
        assert "played by otter" in visitor.page.text
        assert visitor.get(f"{duel}/rounds/1/review/3").status == 404
        assert new_visitor().get(links[0]).status == 403
