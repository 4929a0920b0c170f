from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from tests.pages.matches.moves import buttons, leave, played, reply, score, start, table, turn
from tests.pages.matches.test_two_screens import delete_player, post
from tests.pages.players.tables import match_records
from tests.visitor import HTMX, Visitor, dealing
from webapp.jobs.answers import Delay, NotReadyError
from webapp.jobs.process import Worker
from webapp.pages.matches import rival_turns
from webapp.rules import STANDARD, Feedback, Position, Row, Rules, feedback, fits
from webapp.solvers.rivals import CAREFUL, FORGETFUL, KNUTH, RIVALS, next_guess
from webapp.storage.database import db
from webapp.web import waiting
from webapp.wording.rivals import remark


def challenge(visitor, rival="careful", secret="3632", name="", **terms):
    """The player has hidden their code. In a Duel the rival's is 1234."""
    with dealing("1234"):
        address = start(visitor, name, "", rival=rival, **terms)
    if secret:
        visitor.press("Hide the code", secret=secret)
    return address


def win(visitor):
    """From the rival's first guess to the end of the match."""
    visitor.press("Skip")
    with dealing("1234"):
        visitor.press("Next round")
    return visitor.guess("1234")


def ticked(visitor):
    return [each["value"] for each in visitor.get("/hotseat").soup.select("#rivals button:has(.beaten)")]


def offered(page):
    return page.texts("#rivals .stack b")


@pytest.fixture(autouse=True)
def a_fixed_seed(monkeypatch):
    """Or a rival would now and then hit the code with its first guess."""
    monkeypatch.setattr(rival_turns, "seed_for", lambda *_: 1)


@pytest.fixture
def solvers_at_hand(monkeypatch):
    monkeypatch.setattr(waiting, "ask", lambda rules, function, *arguments: function(*arguments))


class TestStarting:
    @pytest.mark.usefixtures("solvers_at_hand")
    @pytest.mark.parametrize("rival", RIVALS.values(), ids=RIVALS)
    def test_one_post_seats_it_and_the_player_makes_the_first_code(self, visitor, rival):
        page = post(visitor, "/hotseat", rival=rival.key)
        assert (score(page), turn(page)) == (f"You 0 – 0 {rival.name} (computer)", "Your turn to make a code")
        visitor.press("Hide the code", secret="3632")
        assert "The code was 3 6 3 2" in visitor.press("Skip").text

    @pytest.mark.parametrize(("typed", "plays"), [("", "heron"), ("OTTER", "otter"), ("wren", "wren")])
    def test_the_first_name_plays_it(self, visitor, typed, plays):
        visitor.take_name("otter")
        visitor.add_player("heron")
        challenge(visitor, name=typed, secret=None)
        assert (f"You are playing as {plays} now" in visitor.page.text) == bool(typed)
        assert score(visitor.press("Hide the code", secret="3632")).startswith(f"{plays} 0")
        assert visitor.get("/player").texts("h1") == [plays]

    def test_the_name_of_a_player_who_is_not_here_is_refused(self, visitor, new_visitor):
        new_visitor().take_name("otter")
        visitor.get("/hotseat")
        assert "That name is taken" in visitor.press("Start", name="otter", rival="careful").text

    def test_a_guest_plays_it_without_a_name_or_takes_a_new_one(self, visitor):
        visitor.finish(3)
        challenge(visitor)
        assert score(visitor.page).startswith("You 0")
        challenge(visitor, name="wren")
        assert (score(visitor.page)[:6], visitor.get("/player").texts("h1")) == ("wren 0", ["wren"])

    def test_a_rival_that_would_be_slow_is_not_offered(self, visitor):
        large = {"level": "custom", "digits": "12", "pegs": "10"}
        page = visitor.get("/hotseat", query_string=large, headers=HTMX)
        assert offered(page) == ["Forgetful", "Careful", "Genetic", "Best"]
        assert "Knuth cannot play on this board" in post(visitor, "/hotseat", rival="knuth", **large).text
        assert "no such rival" in post(visitor, "/hotseat", rival="deep blue").text

    def test_without_numba_two_still_play_and_need_no_worker(self, visitor, monkeypatch):
        monkeypatch.setattr(Worker, "lacks_numba", True)
        monkeypatch.setattr(waiting, "ask", mock.Mock(side_effect=AssertionError))
        assert offered(visitor.get("/hotseat")) == ["Forgetful", "Careful"]
        challenge(visitor, "forgetful", "12345", level="super")
        assert "The code was 1 2 3 4 5" in visitor.press("Skip").text

    def test_a_player_who_has_its_name_keeps_it_and_is_told_apart(self, new_visitor):
        with mock.patch("webapp.storage.players.players.read_player_name", str):
            visitor = new_visitor("Careful")
        challenge(visitor, name="Careful")
        assert score(visitor.page) == "Careful 0 – 0 Careful (computer)"


class TestItsGuesses:
    def test_they_come_one_at_a_time_and_a_doubled_post_makes_one(self, visitor):
        challenge(visitor)
        form = visitor.page
        assert [len(played(visitor.press("Next guess", on=form))) for _ in range(2)] == [1, 1]
        assert len(played(visitor.press("Next guess"))) == 2

    def test_tabs_that_ask_at_once_get_one_guess(self, app, visitor):
        match = challenge(visitor)
        address, fields = visitor.page.form("Next guess")

        def send(_):
            tab = app.test_client()
            for name in ("codebreaker_browser", "codebreaker_session"):
                tab.set_cookie(name, visitor.client.get_cookie(name).value)
            return tab.post(address, data=fields).status_code

        with ThreadPoolExecutor(4) as pool:
            assert set(pool.map(send, range(4))) == {303}
        assert len(played(visitor.get(match))) == 1

    def test_a_restart_loses_none(self, visitor, start_app):
        address = challenge(visitor)
        later = Visitor(start_app())
        later.client.set_cookie("codebreaker_browser", visitor.client.get_cookie("codebreaker_browser").value)
        later.get(address)
        assert len(played(later.press("Next guess"))) == 1

    @pytest.mark.usefixtures("solvers_at_hand")
    @pytest.mark.parametrize("rival", RIVALS)
    def test_it_plays_alike_for_two_codes_with_the_same_replies(self, new_visitor, rival):
        rules, rows = STANDARD.rules, ()
        for _ in range(2):
            guess = next_guess(rival, rules, rows, 1)
            rows += (Row(guess, feedback("3632", guess)),)
        twin = next(code for code in rules.codes() if code != "3632" and fits(code, rows))
        third_guesses = set()
        for secret in ("3632", twin):
            challenge(visitor := new_visitor(), rival, secret)
            pages = [visitor.press("Next guess") for _ in range(3)]
            third_guesses.add(played(pages[-1])[2].split(": ")[1])
        assert len(third_guesses) == 1

    def test_no_solver_runs_under_the_lock(self, visitor, monkeypatch):
        def think(*question):
            assert not db.session.connection().get_execution_options().get("writes")
            return next_guess(*question)

        monkeypatch.setattr(rival_turns, "next_guess", think)
        challenge(visitor)
        assert len(played(visitor.press("Next guess"))) == 1

    def test_while_the_solvers_warm_up_it_says_so_and_then_goes_on_skipping(self, visitor, solvers_at_hand):
        challenge(visitor, "knuth")
        with mock.patch.object(waiting, "ask", side_effect=NotReadyError(Delay.WARMING_UP)):
            assert "I am warming up" in visitor.press("Skip").text
        assert "Knuth solved the code in 5 guesses" in visitor.press("Next guess").text

    def test_nobody_else_can_hurry_it_and_the_player_cannot_guess_for_it(self, visitor, new_visitor):
        address = challenge(visitor)
        assert post(new_visitor(), f"{address}/rival", skip=1).status == 403
        assert post(visitor, address, moves=1, guess="1111").status == 422
        assert played(visitor.get(address)) == []


class TestItsCode:
    def test_in_a_duel_it_is_hidden_at_once_and_on_no_page(self, visitor):
        address = challenge(visitor, format="duel", rounds="1")
        pages = [visitor.page, visitor.guess("1122"), visitor.press("Next guess")]
        pages += [visitor.get(f"{address}?changing=1"), post(visitor, f"{address}/hand-over")]
        pages += [post(visitor, f"{address}/{each}", seat=0) for each in ("invite", "take-back")]
        assert not any("1 2 3 4" in page.html for page in pages)
        assert turn(visitor.get(address)) == "Your turn to guess"
        visitor.guess("1234")
        assert "You win! 1 round to 0." in visitor.press("Next guess").text

    def test_it_is_drawn_afresh_for_each_match(self, visitor):
        with mock.patch.object(Rules, "random_code", side_effect=["1111", "2222"]):
            for _ in range(2):
                start(visitor, "", "", rival="careful", format="duel")
        visitor.press("Hide the code", secret="3632")
        assert played(visitor.guess("2222")) == ["Guess 1: 2 2 2 2: 4 black, 0 white"]


class TestByHand:
    @staticmethod
    def guess(visitor):
        return played(visitor.press("Next guess"))[-1].split(": ")[1].replace(" ", "")

    def test_the_code_stays_on_paper_and_the_rival_replies_for_itself(self, visitor):
        challenge(visitor, secret=None, by_hand="yes")
        while "Next guess" in buttons(visitor.page):
            reply(visitor, *feedback("3632", self.guess(visitor)))
        assert "Careful solved the code" in visitor.press("Reveal", secret="3632").text
        with dealing("1234"):
            visitor.press("Next round")
        assert "You win!" in visitor.guess("1234").text

    def test_it_waits_while_no_code_fits(self, visitor):
        address = challenge(visitor, secret=None, by_hand="yes")
        while "No code fits" not in visitor.page.text:
            self.guess(visitor)
            reply(visitor, 0, 0)
        rows = played(visitor.page)
        assert played(post(visitor, f"{address}/rival", skip=1)) == rows
        assert "Enter the code from your paper" in visitor.press("Stop and reveal").text


class TestRecords:
    def test_a_win_ticks_the_rival_and_is_on_no_leaderboard(self, new_visitor):
        visitor = new_visitor("wren")
        challenge(visitor)
        assert (ticked(visitor), ticked(new_visitor())) == ([], [])
        visitor.get(visitor.page.soup.select_one(".matches a")["href"])
        assert "You win!" in win(visitor).text
        assert ticked(visitor) == ["careful"]
        assert match_records(visitor) == []

    def test_a_loss_ticks_nothing(self, visitor):
        challenge(visitor, secret=next_guess("careful", STANDARD.rules, (), 1))
        visitor.press("Skip")
        with dealing("1234"):
            visitor.press("Next round")
        assert "Careful wins! 1 guess against 2." in visitor.guess("1111", "1234").text
        assert ticked(visitor) == []

    def test_a_guests_record_comes_along_when_they_take_a_name(self, visitor, new_visitor):
        address = challenge(visitor)
        win(visitor)
        assert score(new_visitor().get(address)).startswith("A guest 1")
        visitor.take_name("wren")
        assert ticked(visitor) == ["careful"]
        assert table(visitor.get("/player"), "#head-to-head") == [["Careful (computer)", "1", "0", "0"]]

    def test_a_guest_sees_their_record(self, visitor):
        challenge(visitor)
        win(visitor)
        assert table(visitor.get("/player"), "#head-to-head") == [["Careful (computer)", "1", "0", "0"]]

    def test_after_a_switch_the_next_player_can_neither_play_on_nor_take_the_win(self, visitor):
        address = challenge(visitor)
        visitor.add_player("otter")
        page = visitor.get(address)
        assert (score(page)[:7], buttons(page)) == ("A guest", ["New match"])
        assert ("switch to them in the menu" in page.text, page.texts(".in-reach")) == (True, [])
        assert post(visitor, f"{address}/rival", skip="1").status == 403
        visitor.get(address)
        visitor.press("Switch to the guest")
        assert "You win!" in win(visitor).text
        page = visitor.press("Switch to otter")
        assert ("A guest wins!" in page.text, "Rematch" in buttons(page)) == (True, False)

    def test_the_rival_opens_the_rematch_without_being_asked(self, visitor):
        challenge(visitor)
        win(visitor)
        assert turn(visitor.press("Rematch")) == "Your turn to guess"

    def test_it_cannot_be_claimed_but_can_be_abandoned(self, visitor, clock):
        address = challenge(visitor)
        clock.advance(days=4)
        assert turn(post(visitor, f"{address}/claim")) == "Careful to guess"
        assert "counts for nothing" in leave(visitor, "Abandon the match").text

    def test_its_matches_go_with_the_player(self, new_visitor):
        address = challenge(visitor := new_visitor("wren"))
        win(visitor)
        delete_player(visitor)
        assert visitor.get(address).status == 404


class TestRemarks:
    @pytest.mark.parametrize("rival", [FORGETFUL, CAREFUL, KNUTH], ids=lambda rival: rival.key)
    def test_each_is_true(self, rival):
        rules, said = STANDARD.rules, set()
        for seed, secret in enumerate(list(rules.codes())[::97]):
            rows, left = (), list(rules.codes())
            while len(rows) < 8 and (guess := next_guess(rival.key, rules, rows, seed)) != secret:
                rows += (Row(guess, feedback(secret, guess)),)
                left = [code for code in left if fits(code, rows[-1:])]
                first, *_, last = remark(rival, Position(rules, rows)).rstrip(".").split()
                said.add(first)
                if first == "Oops,":
                    assert not fits(guess, [rows[int(last) - 1]])
                else:
                    small = ["Only", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"]
                    assert (small.index(first) + 1 if first in small else int(first)) == len(left)
        assert ("Oops," in said) == (rival is FORGETFUL)

    def test_on_a_board_too_large_to_count_it_says_whether_its_guess_fitted(self):
        first = Row("1111111", Feedback(0, 0))
        sheets = [(first,), (first, Row("2222222", first.reply)), (first, Row("1222222", first.reply))]
        assert [remark(CAREFUL, Position(Rules(9, 7), rows)) for rows in sheets] == [
            "I had to start somewhere.",
            "That one fitted every row.",
            "That one was only a test.",
        ]


def test_a_code_is_not_masked_from_a_rival_who_cannot_look(visitor):
    challenge(visitor, secret=None)
    assert not visitor.page.soup.select("[data-masked], #peek")


@pytest.mark.parametrize("box", ["1", "2"])
def test_either_box_gives_the_ticks_to_the_one_person_in_the_match(visitor, box):
    challenge(visitor, ticks=box)
    assert table(visitor.page)[0][0] == "You with ticks"


def test_a_round_that_the_player_has_just_seen_end_is_not_told_again(visitor):
    challenge(visitor)
    visitor.press("Skip")
    assert not visitor.press("Next round").soup.select("#last-round")
