import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.pages.matches.moves import buttons, hide, play_classic, played, reply, score, start, table, turn
from tests.pages.players.tables import match_records
from tests.visitor import HTMX, Visitor, dealing


class TestFormats:
    def test_in_classic_each_scores_their_own_guesses_and_the_fewest_wins(self, visitor):
        play_classic(visitor, needing=(7, 5))
        assert table(visitor.page) == [["heron", "", "7", "7"], ["otter", "5", "", "5"]]
        assert visitor.page.texts("#outcome") == ["otter wins! 5 guesses against 7."]
        assert [len(row.select(".ring")) for row in visitor.page.soup.select("tbody tr")] == [0, 1]

    def test_a_total_with_an_unsolved_code_is_not_called_guesses(self, visitor):
        play_classic(visitor, needing=(10, 5))
        assert "A total of 5 against 10. The code was not solved, which counts as 10" in visitor.page.text

    def test_equal_totals_are_a_draw(self, visitor):
        play_classic(visitor, needing=(2, 2))
        assert visitor.page.texts("#outcome") == ["It is a draw! 2 guesses against 2."]
        assert not visitor.page.soup.select(".ring")

    def test_the_rules_are_shown_once(self, visitor):
        start(visitor)
        pages = [visitor.page, hide(visitor, "1234"), visitor.guess("1234"), visitor.press("Next round")]
        assert ["Then you swap" in page.text for page in pages] == [True, False, False, False]

    def test_a_duel_gives_the_second_player_a_last_guess(self, visitor):
        start(visitor, format="duel")
        hide(visitor, "1234", "6543")
        page = visitor.guess("6543")
        assert page.texts(".sheet .badge") == ["Solved in 1", "Last guess"]
        assert "The code was" not in page.text
        page = visitor.guess("1234")
        assert "Both solved the code in 1 guess, so the round is drawn." in page.text
        assert page.texts(".sheet footer p") == ["The code was 6 5 4 3", "The code was 1 2 3 4"]

    def test_a_refused_guess_costs_no_turn_and_is_given_back(self, visitor):
        start(visitor, format="duel")
        hide(visitor, "1234", "6543")
        page = visitor.guess("1297")
        assert (page.status, turn(page), played(page)) == (422, "heron to guess", [])
        assert page.texts("#reason") == ["9 is not on this board: use 1 to 6."]
        assert page.form("Guess")[1]["guess"] == "1297"


class TestSecrecy:
    SECRET = "90AB7A8"

    @pytest.mark.parametrize("button", ["Hide the code", "Draw a code at random"])
    def test_the_code_is_in_no_answer_until_the_round_ends(self, visitor, button):
        address = start(visitor, level="custom", digits="12", pegs="7", turns="2")
        form = visitor.page
        with dealing(self.SECRET):
            pages = [visitor.press(button, on=form, secret=self.SECRET) for _ in range(2)]
        pages += [visitor.press("Ready"), visitor.guess("1111111"), visitor.guess("1")]
        pages += [visitor.press("Hide the code", on=form, secret=self.SECRET)]
        pages += [
            visitor.get(each) for each in ("/hotseat", f"{address}/rounds/1", f"{address}/abandon", address)
        ]

        # In a row, spaced out, or as pegs.
        written = re.compile(r'(?:\s|"></span><span class="peg" data-digit=")?'.join(self.SECRET))
        assert not any(written.search(page.html + str(page.response.headers)) for page in pages)
        with visitor.client.session_transaction() as session:
            assert not written.search(str(dict(session)))
        assert written.search(visitor.guess("2222222").html)

    def test_a_refused_code_is_not_sent_back(self, visitor):
        start(visitor)
        page = visitor.press("Hide the code", secret="6 5 4 3 2")
        assert (page.status, page.texts("#reason")) == (422, ["A code has 4 digits, and this has 5."])
        assert "6 5 4 3" not in page.html

    def test_sending_the_form_again_does_not_tell_whether_a_code_is_right(self, visitor):
        start(visitor)
        form = visitor.page
        visitor.press("Hide the code", secret="1234")
        right, wrong = (visitor.press("Hide the code", on=form, secret=code) for code in ("1234", "6666"))
        assert (right.status, right.text) == (wrong.status, wrong.text)
        visitor.press("Ready")
        assert "The code was 1 2 3 4" in visitor.guess("1234").text

    def test_a_refusal_names_no_digit_of_a_masked_code(self, visitor):
        start(visitor, level="bulls-and-cows")
        (reason,) = visitor.press("Hide the code", secret="7172").texts("#reason")
        assert "more than once" in reason
        assert not re.search(r"\d", reason)


class TestALostAnswerToHiding:
    @pytest.fixture(autouse=True)
    def hidden_twice(self, visitor):
        start(visitor)
        self.form = visitor.page
        visitor.press("Hide the code", secret="1234")

    @pytest.mark.parametrize("headers", [None, HTMX])
    def test_the_maker_is_told_that_the_first_code_counts(self, visitor, headers):
        page = visitor.press("Hide the code", on=self.form, secret="6543", headers=headers)
        assert "A code was already hidden" in page.text
        visitor.press("Ready")
        assert "The code was 1 2 3 4" in visitor.guess("1234").text

    def test_the_maker_can_change_it(self, visitor):
        visitor.press("Hide the code", on=self.form, secret="6543")
        visitor.follow("Change the code")
        assert "make a new code" in visitor.press("Hide the code", secret="65").text
        assert "already hidden" not in visitor.press("Hide the code", secret="6543").text
        visitor.press("Ready")
        assert "The code was 6 5 4 3" in visitor.guess("1234", "6543").text

    def test_the_breaker_cannot_once_it_is_passed_on(self, visitor):
        address, fields = visitor.press("Ready").form("Guess")
        page = visitor.post(address, fields | {"action": "code", "changing": "1", "secret": "1111"})
        assert (page.status, turn(page)) == (422, "otter to guess")
        assert "The code was" not in visitor.guess("1111").text


class TestNothingLost:
    @pytest.fixture
    def duel(self, visitor):
        address = start(visitor, format="duel")
        hide(visitor, "1234", "6543")
        return address

    def test_a_doubled_guess_does_not_play_the_other_players_turn(self, visitor, duel):
        form = visitor.page
        for _ in range(2):
            page = visitor.press("Guess", on=form, guess="1122")
        assert (page.status, turn(page), len(played(page))) == (200, "otter to guess", 1)

    def test_guesses_sent_at_once_count_once(self, app, visitor, duel):
        address, fields = visitor.page.form("Guess")

        def send(guess):
            tab = app.test_client()
            for name in ("codebreaker_browser", "codebreaker_session"):
                tab.set_cookie(name, visitor.client.get_cookie(name).value)
            return tab.post(address, data=fields | {"guess": guess}).status_code

        with ThreadPoolExecutor(4) as pool:
            assert sorted(pool.map(send, ["1111", "2222", "3333", "4444"])) == [303, 409, 409, 409]
        assert len(played(visitor.get(duel))) == 1

    def test_a_doubled_draw_does_not_make_the_other_players_code(self, visitor):
        start(visitor, format="duel")
        form = visitor.page
        visitor.press("Draw a code at random")
        visitor.press("Ready")
        page = visitor.press("Draw a code at random", on=form)
        assert (page.status, turn(page)) == (409, "otter to make a code")

    @pytest.mark.parametrize("guess", ["3333", "33"])
    def test_a_stale_tab_is_brought_up_to_date(self, visitor, duel, guess):
        stale = visitor.page
        visitor.guess("1122")
        page = visitor.press("Guess", on=stale, guess=guess, headers=HTMX)
        assert (page.status, turn(page), len(played(page))) == (409, "otter to guess", 1)
        assert "out of date" in page.text
        assert page.form("Guess")[1]["guess"] == ""

    def test_a_match_is_resumed_after_a_restart(self, visitor, duel, start_app):
        before = visitor.guess("1122", "3344", "5566")
        later = Visitor(start_app())
        later.client.set_cookie("codebreaker_browser", visitor.client.get_cookie("codebreaker_browser").value)
        link = later.get("/hotseat").soup.select_one(".matches a")["href"]
        assert later.get(link).text == before.text

    def test_another_browser_can_neither_see_nor_move_nor_abandon(self, visitor, duel, new_visitor):
        stranger, (_, fields) = new_visitor(), visitor.page.form("Guess")
        token = stranger.get("/hotseat").form("Start")[1]["csrf_token"]
        assert "Still to finish" not in stranger.page.text
        assert stranger.get(duel).status == 403
        for address in (duel, f"{duel}/abandon", f"{duel}/rematch"):
            assert stranger.post(address, fields | {"csrf_token": token, "guess": "1122"}).status == 403
        assert played(visitor.get(duel)) == []

    def test_anybody_may_look_at_a_finished_match(self, visitor, new_visitor):
        page = new_visitor().get(play_classic(visitor))
        assert score(page) == "heron 3 – 2 otter"
        assert "Rematch" not in page.text

    def test_an_abandoned_match_counts_for_nothing(self, visitor, duel):
        visitor.guess("6543", "1111")
        question = visitor.get(f"{duel}/abandon")
        for _ in range(2):
            page = visitor.press("Abandon the match", on=question)
        assert "It counts for nothing" in page.text
        assert page.texts(".matches li") == []
        assert match_records(visitor) == []
        assert visitor.get(duel).status == 404

    def test_a_finished_match_cannot_be_abandoned(self, visitor):
        address = start(visitor, format="duel", rounds="1")
        question = visitor.get(f"{address}/abandon")
        visitor.get(address)
        hide(visitor, "1234", "6543")
        visitor.guess("6543", "1111")
        assert "heron wins!" in visitor.press("Abandon the match", on=question).text

    @pytest.mark.parametrize(
        "fields",
        [{"action": "win"}, {"action": "resign"}, {"action": "correct", "black": "1", "row": "9" * 30}],
    )
    def test_nonsense_is_refused(self, visitor, duel, fields):
        page = visitor.press("Guess", **fields)
        assert (page.status, turn(page)) == (422, "heron to guess")


class TestByHand:
    @pytest.fixture(autouse=True)
    def first_guess(self, visitor):
        start(visitor, by_hand="yes")
        visitor.press("Ready")
        visitor.guess("1122")

    @staticmethod
    def open_correction(visitor, row):
        return visitor.get(visitor.page.soup.select(".correct")[row - 1]["href"])

    @pytest.mark.parametrize(
        ("pegs", "reason"),
        [
            ({"black": "3", "white": "1"}, "cannot happen"),
            ({"black": "4", "white": "4"}, "zero to four key pegs"),
            ({"black": "-1"}, "whole numbers"),
            ({}, "Tap the black and white pegs"),
        ],
    )
    def test_a_reply_that_cannot_be_is_refused(self, visitor, pegs, reason):
        page = visitor.press("Reply", **pegs)
        assert (page.status, turn(page)) == (422, "heron to reply")
        assert reason in page.texts("#refusal")[0]

    def test_a_refused_reply_keeps_its_pegs(self, visitor):
        fields = reply(visitor, 3, 1).form("Reply")[1]
        assert (fields["black"], fields["white"]) == ("3", "1")

    def test_an_untouched_colour_is_none(self, visitor):
        assert played(visitor.press("Reply", white="2")) == ["Guess 1: 1 1 2 2: 0 black, 2 white"]

    def test_a_contradiction_is_told_at_once_and_a_free_correction_mends_it(self, visitor):
        assert "No code fits" not in reply(visitor, 0, 0).text
        visitor.guess("1123")
        assert "No code fits these replies. One by heron is wrong." in reply(visitor, 3, 0).text
        assert "still free" in self.open_correction(visitor, 2).text
        assert "cannot happen" in visitor.press("Correct", black=3, white=1).text
        assert "No code fits" not in visitor.press("Correct", black=1, white=0).text
        visitor.guess("3333")
        reply(visitor, 4, 0)
        assert score(visitor.press("Reveal", secret="3333")) == "heron 0 – 3 otter"

    def test_a_late_correction_is_warned_of_and_costs_the_round(self, visitor):
        reply(visitor, 0, 1)
        visitor.guess("3344")
        assert "counts as a wrong reply" in self.open_correction(visitor, 1).text
        assert "corrected late to 1 black, 1 white" in visitor.press("Correct", black=1, white=1).text
        page = visitor.press("Reveal", secret="1234")
        assert "Reply 1 was given as 0 black, 1 white, and should be 1 black, 1 white." in page.text
        page = visitor.press("Replay the round")
        assert page.texts(".score-sheet thead th") == ["Fewest guesses wins", "1", "1", "2", "Total"]
        assert score(page) == "heron 3 – 0 otter"

    def test_the_hint_to_tap_a_reply_shows_only_while_there_is_one_to_tap(self, visitor):
        pages = [visitor.page, reply(visitor, 0, 1), self.open_correction(visitor, 1)]
        assert ["Tap a reply" in page.text for page in pages] == [False, True, False]

    def test_a_slip_in_the_revealed_code_is_shown_first_and_costs_nothing(self, visitor):
        reply(visitor, 1, 1)
        visitor.guess("1234")
        reply(visitor, 4, 0)
        page = visitor.press("Reveal", secret="1235")
        assert page.texts("#task p") == [
            "1 2 3 5 does not fit this reply:",
            "Row 2 got 4 black, 0 white. This code gives 3 black, 0 white.",
            "Is it the code on your paper?",
        ]
        visitor.follow("No, type it again")
        assert score(visitor.press("Reveal", secret="1234")) == "heron 0 – 2 otter"

    def test_a_code_that_is_confirmed_makes_its_replies_wrong(self, visitor):
        reply(visitor, 4, 0)
        question = visitor.press("Reveal", secret="1123")
        for _ in range(2):
            page = visitor.press("Yes, it is", on=question)
        assert (score(page), "Replay the round" in buttons(page)) == ("heron 3 – 0 otter", True)

    def test_a_correction_opened_while_free_is_not_made_once_late(self, visitor):
        board = reply(visitor, 0, 1)
        correction = self.open_correction(visitor, 1)
        visitor.press("Guess", on=board, guess="3344")
        page = visitor.press("Correct", on=correction, black=1, white=1)
        assert (page.status, turn(page)) == (409, "heron to reply")
