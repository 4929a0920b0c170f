import re
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from tests.pages.matches.moves import (
    buttons,
    hide,
    invitation,
    leave,
    meet,
    move,
    played,
    score,
    start,
    turn,
)
from tests.pages.players.tables import listed, match_records
from tests.polling import poll
from tests.visitor import HTMX, Visitor
from webapp.storage.matches import matches


@pytest.fixture
def heron(new_visitor):
    return new_visitor()


@pytest.fixture
def otter(new_visitor):
    return new_visitor()


@pytest.fixture
def classic(heron, otter):
    """heron has hidden 3632, and otter is to guess."""
    address = meet(heron, otter)
    heron.press("Hide the code", secret="3632")
    otter.get(address)
    return address


@pytest.fixture
def duel(heron, otter):
    """Of one round. heron seeks 6543 and is to guess; otter seeks 1234."""
    address = meet(heron, otter, format="duel", rounds="1")
    heron.press("Hide the code", secret="1234")
    otter.press("Hide the code", secret="6543")
    heron.get(address)
    return address


@pytest.fixture
def finished(heron, otter, duel):
    heron.guess("6543")
    move(otter, duel, "Guess", guess="1111")
    heron.get(duel)
    return duel


def post(visitor, address, **fields):
    """Whatever a seat likes, with a good token."""
    token = visitor.get("/hotseat").form("Start")[1]["csrf_token"]
    return visitor.post(address, {"csrf_token": token, **fields})


def ranking(visitor):
    return [row[1:5] for row in match_records(visitor)]


def title(page):
    return page.texts("title")[0]


def sign_in_elsewhere(app, visitor):
    visitor.get("/player/code")
    code = visitor.press(visitor.page.texts("main button")[0]).texts("#recovery-code")[0]
    return sign_in(Visitor(app), code)


def sign_in(visitor, code):
    visitor.recover(code)
    return visitor


def delete_player(visitor):
    visitor.get("/player/delete")
    return visitor.press("Delete for good")


class TestTheInvitation:
    def test_opening_it_takes_no_seat(self, heron, otter, new_visitor):
        address = start(heron, screens="2")
        link = invitation(heron.page)
        assert re.fullmatch(r"http://localhost/join/\w{6}", link)
        assert new_visitor().get(link).texts("h1") == ["heron invites you to a match"]
        assert (otter.get(address).status, poll(heron).status) == (403, 204)
        otter.get(link)
        assert turn(otter.press("Join the match", name="otter")) == "heron to make a code"
        assert turn(poll(heron)) == "Your turn to make a code"

    def test_whoever_is_later_is_told_that_it_is_taken(self, heron, otter, new_visitor):
        address = start(heron, screens="2")
        link, late = invitation(heron.page), new_visitor()
        late.get(link)
        form = otter.get(link)
        for _ in range(2):
            assert otter.press("Join the match", on=form).response.request.path == address
        assert (late.press("Join the match", name="stoat").status, late.get(address).status) == (409, 403)
        assert late.get(link).texts("h1") == ["That seat is taken"]
        assert "Switch to" not in late.page.text

    def test_of_several_who_accept_at_once_one_gets_the_seat(self, heron, new_visitor):
        start(heron, screens="2")
        friends = [new_visitor() for _ in range(4)]
        for friend in friends:
            friend.get(invitation(heron.page))
        with ThreadPoolExecutor(len(friends)) as pool:
            statuses = pool.map(lambda friend: friend.press("Join the match").status, friends)
        assert sorted(statuses) == [200, 409, 409, 409]

    def test_a_doubled_tap_that_takes_a_name_leads_to_the_match(self, heron, otter):
        def tap_twice(visitor, button, **typed):
            form = visitor.page
            first, second = (visitor.press(button, on=form, **typed) for _ in range(2))
            assert (second.response.request.path, second.text) == (first.response.request.path, first.text)

        heron.get("/hotseat")
        tap_twice(heron, "Start", screens="2", name="heron")
        otter.get(invitation(heron.page))
        tap_twice(otter, "Join the match", name="otter")

    def test_the_starter_cannot_take_the_other_seat(self, heron):
        address = start(heron, screens="2")
        link = invitation(heron.page)
        assert "your own invitation" in heron.get(link).text
        post(heron, link, name="otter")
        assert turn(heron.get(address)) == "Invitation sent"

    def test_a_player_joins_with_one_tap(self, heron, new_visitor):
        start(heron, screens="2")
        otter = new_visitor("otter")
        assert not otter.get(invitation(heron.page)).soup.select("[name=name]")
        assert score(otter.press("Join the match")) == "heron 0 – 0 otter"

    def test_a_refused_name_keeps_the_seat_free(self, heron, otter):
        start(heron, screens="2")
        otter.get(invitation(heron.page))
        page = otter.press("Join the match", name="HERON")
        assert (page.status, page.texts("#refusal")) == (422, ["The two names must differ."])
        assert score(otter.press("Join the match", name="")) == "heron 0 – 0 Player 2"

    def test_a_guest_takes_the_name_that_they_join_under(self, heron, otter):
        otter.finish(3)
        meet(heron, otter)
        assert [each.get("/player").texts("h1") for each in (heron, otter)] == [["heron"], ["otter"]]
        assert len(listed(otter.get("/leaderboard"))) == 1

    def test_one_that_has_run_out_is_replaced(self, heron, otter, clock):
        address = start(heron, screens="2")
        old = invitation(heron.page)
        clock.advance(days=15)
        assert "too old" in otter.get(old).text
        assert "Claim the win" not in buttons(heron.get(address))
        otter.get(invitation(heron.press("Get a new invitation")))
        assert otter.press("Join the match").response.request.path == address

    def test_it_goes_with_a_deleted_player(self, heron, otter):
        start(heron, screens="2")
        link = invitation(heron.page)
        delete_player(heron)
        assert "abandoned" in otter.get(link).text

    @pytest.mark.parametrize("is_the_asker", [True, False])
    def test_an_offer_of_a_rematch_goes_with_either_player(self, heron, otter, classic, is_the_asker):
        leave(heron, "Resign")
        heron.press("Rematch")
        leaver, stayer = (heron, otter) if is_the_asker else (otter, heron)
        delete_player(leaver)
        assert len(stayer.get("/hotseat").texts(".matches li")) == 1
        assert "rematch" not in stayer.get(classic).text.lower()

    def test_it_goes_with_an_abandoned_match(self, heron, otter):
        start(heron, screens="2")
        link = invitation(heron.page)
        leave(heron, "Abandon the match")
        assert otter.get(link).status == 404


class TestPlaying:
    def test_a_classic_match_counts_as_at_one_screen(self, heron, otter, classic):
        otter.guess("1122", "3632")
        otter.press("Next round")
        otter.press("Hide the code", secret="1111")
        assert "Round 1: otter solved the code in 2 guesses" in heron.get(classic).text
        assert "heron wins! 1 guess against 2." in heron.guess("1111").text
        assert ranking(heron) == [["heron", "1", "0", "0"], ["otter", "0", "0", "1"]]

    def test_the_maker_sees_their_code_and_the_guesses(self, heron, otter, classic):
        otter.guess("1122")
        page = poll(heron)
        assert ("Your code: 3 6 3 2" in page.text, played(page)) == (
            True,
            ["Guess 1: 1 1 2 2: 1 black, 0 white"],
        )
        assert "Your code" not in otter.page.text

    def test_in_a_duel_both_hide_at_once_in_either_order(self, heron, otter):
        meet(heron, otter, format="duel")
        assert [turn(each.page) for each in (heron, otter)] == ["Your turn to make a code"] * 2
        assert turn(otter.press("Hide the code", secret="6543")) == "heron to make a code"
        assert turn(heron.press("Hide the code", secret="1234")) == "Your turn to guess"
        assert played(heron.guess("6543")) == ["Guess 1: 6 5 4 3: 4 black, 0 white"]

    def test_a_guess_out_of_turn_is_kept_for_later(self, heron, otter, duel):
        page = otter.guess("1122")
        assert (page.status, page.texts("#reason"), played(page)) == (422, ["It is not your turn."], [])
        heron.guess("1111")
        assert len(played(otter.press("Guess"))) == 2

    def test_both_may_press_next_round(self, heron, otter, classic):
        otter.guess("3632")
        heron.get(classic)
        otter.press("Next round")
        otter.press("Hide the code", secret="1111")
        page = heron.press("Next round")
        assert (page.status, turn(page)) == (200, "Your turn to guess")

    def test_a_guess_sent_again_counts_once_though_the_other_has_moved(self, heron, otter, duel):
        form = heron.page
        heron.guess("1122")
        move(otter, duel, "Guess", guess="1111")
        page = heron.press("Guess", on=form, guess="1122")
        assert (page.status, len(played(page))) == (200, 2)

    def test_the_maker_may_change_the_code_until_the_first_guess(self, heron, otter, classic):
        heron.follow("Change")
        assert "Your code: 1 1 2 2" in heron.press("Hide the code", secret="1122").text
        heron.follow("Change")
        assert played(otter.guess("1123")) == ["Guess 1: 1 1 2 3: 3 black, 0 white"]
        page = heron.press("Hide the code", secret="6666")
        assert ("too late" in page.text, "Your code: 1 1 2 2" in page.text) == (True, True)

    def test_by_hand(self, heron, otter):
        address = meet(heron, otter, by_hand="yes")
        assert "Write down a code" in heron.page.text
        otter.guess("1122")
        move(heron, address, "Reply", black=0, white=1)
        stale = otter.get(address)
        assert not stale.soup.select(".correct")
        heron.get(heron.page.soup.select_one(".correct")["href"])
        heron.press("Correct", black=1, white=1)
        assert otter.press("Guess", on=stale, guess="1234").status == 409
        otter.guess("1234")
        move(heron, address, "Reply", black=4, white=0)
        assert score(heron.press("Reveal", secret="1234")) == "heron 0 – 2 otter"

    def test_the_title_and_the_list_say_whose_turn_it_is(self, heron, otter, classic):
        assert [title(each.get(classic)).split(" · ")[0] for each in (heron, otter)] == [
            "otter's turn",
            "Your turn",
        ]
        assert title(otter.get(classic, headers=HTMX)) == title(otter.get(classic))
        lists = [each.get("/hotseat").texts(".matches .badge") for each in (heron, otter)]
        assert lists == [["otter's turn"], ["Your turn"]]


class TestEachSeatsOwn:
    MOVES = (
        {"action": "code", "secret": "1111"},
        {"action": "code", "secret": "1111", "changing": "1"},
        {"action": "random"},
        {"action": "guess", "guess": "1111"},
        {"action": "reply", "black": "4"},
        {"action": "correct", "sheet": "1", "row": "1", "black": "4"},
        {"action": "reveal", "secret": "1111", "sure": "1"},
        {"action": "claim"},
    )

    def assert_cannot_move(self, visitor, address, moves, seat):
        before = visitor.get(address).texts("#play")
        for fields in self.MOVES:
            assert post(visitor, address, moves=moves, seat=seat, **fields).status == 422, fields
        for action in ("resign", "invite", "vouch"):
            post(visitor, f"{address}/{action}", seat=seat)
        for action in ("take-back", "join", "claim"):
            post(visitor, f"{address}/{action}", seat=seat)
        assert visitor.get(address).texts("#play") == before

    def test_the_breaker_cannot_make_the_code(self, heron, otter):
        self.assert_cannot_move(otter, meet(heron, otter), moves=0, seat=0)

    def test_the_maker_cannot_guess(self, heron, otter, classic):
        otter.guess("1122")
        self.assert_cannot_move(heron, classic, moves=2, seat=1)

    def test_the_breaker_cannot_reply_or_correct(self, heron, otter):
        address = meet(heron, otter, by_hand="yes")
        otter.guess("1122")
        move(heron, address, "Reply", black=0, white=1)
        move(otter, address, "Guess", guess="3344")
        self.assert_cannot_move(otter, address, moves=3, seat=0)

    def test_a_player_finds_their_seat_on_their_other_device(self, app, heron, otter, classic):
        laptop = sign_in_elsewhere(app, otter)
        assert laptop.get("/hotseat").texts(".matches .badge") == ["Your turn"]
        assert len(played(move(laptop, classic, "Guess", guess="1122"))) == 1

    def test_a_third_device_with_both_players_only_watches(self, app, heron, otter, classic):
        tablet = sign_in_elsewhere(app, otter)
        heron.get("/player/code")
        sign_in(tablet, heron.press(heron.page.texts("main button")[0]).texts("#recovery-code")[0])
        page = tablet.get(classic)
        assert (page.status, "Your code" in page.text, "Guess" in buttons(page)) == (200, False, False)

    def test_signing_out_leaves_the_seat_but_escapes_no_loss(self, heron, otter, classic, clock):
        otter.get("/player/sign-out")
        otter.press("Sign out now")
        assert (otter.get(classic).status, otter.get("/hotseat").texts(".matches li")) == (403, [])
        clock.advance(days=3)
        move(heron, classic, "Claim the win")
        assert ranking(heron) == [["heron", "1", "0", "0"], ["otter", "0", "0", "1"]]

    @pytest.mark.parametrize("is_new", [True, False])
    def test_a_guest_who_becomes_a_player_meanwhile_is_credited(self, heron, otter, new_visitor, is_new):
        address = meet(heron, otter, second="")
        heron.press("Hide the code", secret="1234")
        otter.take_name("otter") if is_new else sign_in(otter, new_visitor().take_name("otter"))
        leave(heron, "Resign")
        assert ranking(heron) == [["otter", "1", "0", "0"], ["heron", "0", "0", "1"]]
        assert score(otter.get(address)) == "heron 0 – 0 otter"

    def test_a_guests_seat_does_not_go_to_whoever_has_the_phone_next(self, heron, otter):
        address = meet(heron, otter, second="")
        heron.press("Hide the code", secret="1234")
        otter.add_player("stoat")
        assert score(heron.get(address)) == "heron 0 – 0 Player 2"
        leave(heron, "Resign")
        assert ranking(heron) == [["heron", "0", "0", "1"]]


class TestPolling:
    def test_an_unchanged_match_answers_204_without_being_loaded(self, heron, classic):
        with mock.patch.object(matches, "find", side_effect=AssertionError):
            page = poll(heron)
        assert (page.status, page.html) == (204, "")

    def test_without_javascript_a_link_refreshes(self, heron, otter, classic):
        otter.guess("1122")
        assert len(played(heron.follow("Refresh"))) == 1

    def test_a_resignation_reaches_the_player_whose_turn_it_is(self, heron, otter, classic):
        assert poll(otter).status == 204
        post(heron, f"{classic}/resign")
        assert "heron resigned" in poll(otter).text

    def test_a_refused_move_wakes_nobody(self, heron, otter, classic):
        assert (otter.guess("99").status, poll(heron).status) == (422, 204)

    def test_news_leaves_open_the_form_for_a_new_code(self, heron, otter):
        meet(heron, otter, format="duel")
        heron.press("Hide the code", secret="1234")
        heron.follow("Change")
        otter.press("Hide the code", secret="6543")
        assert "Make a new code" in poll(heron).text

    def test_one_screen_never_polls(self, visitor):
        start(visitor)
        assert not visitor.page.soup.select("#poller")

    def test_a_finished_match_soon_stops(self, heron, finished, clock):
        clock.advance(minutes=10)
        assert not poll(heron).soup.select("#poller")

    def test_a_match_that_has_gone_loads_the_page_that_says_so(self, heron, otter):
        address = meet(heron, otter)
        leave(heron, "Abandon the match")
        assert poll(otter).response.headers["HX-Redirect"] == address
        assert "may have been abandoned" in otter.get(address).text


class TestEnding:
    def test_neither_can_delete_it_once_begun(self, heron, otter, classic):
        for each in (heron, otter):
            assert each.get(f"{classic}/abandon").texts("h1") == ["Leave the match?"]
            assert buttons(each.page)[-1] == "Resign"
            assert post(each, f"{classic}/abandon").status == 409
        assert turn(otter.get(classic)) == "Your turn to guess"

    def test_resigning_loses_it(self, heron, otter, classic):
        question = heron.follow("Leave the match")
        for _ in range(2):
            heron.press("Resign", on=question)
        page = otter.guess("1122")
        assert "otter wins! heron resigned." in page.text
        assert "The code was 3 6 3 2" in page.text
        assert ranking(heron) == [["otter", "1", "0", "0"], ["heron", "0", "0", "1"]]

    def test_whoever_waits_may_claim_it_after_three_days(self, heron, otter, classic, clock):
        clock.advance(days=2)
        otter.guess("1122")
        clock.advance(days=3, seconds=-1)
        assert "goes on" in post(heron, f"{classic}/claim").text
        assert "Claim the win" not in buttons(heron.page)
        clock.advance(seconds=1)
        assert "goes on" in post(otter, f"{classic}/claim").text
        page = heron.press("Claim the win", on=poll(heron))
        assert "heron wins! otter did not move for three days." in page.text

    @pytest.mark.parametrize("code", ["1234", "4321"])
    def test_changing_a_code_does_not_put_off_the_claim(self, heron, otter, duel, clock, code):
        clock.advance(days=2)
        heron.follow("Change")
        assert f"Your code: {' '.join(code)}" in heron.press("Hide the code", secret=code).text
        clock.advance(days=1)
        assert "did not move" in move(otter, duel, "Claim the win").text

    def test_nor_does_a_correction_or_a_needless_ready(self, heron, otter, clock):
        address = meet(heron, otter, format="duel", by_hand="yes")
        clock.advance(days=3)
        post(heron, address, action="ready", moves=0)
        assert "Claim the win" in buttons(otter.get(address))
        for breaker, maker in ((heron, otter), (otter, heron)):
            move(breaker, address, "Guess", guess="1122")
            move(maker, address, "Reply", black=1, white=0)
        clock.advance(days=3)
        assert post(heron, address, action="correct", sheet=1, row=1, black=2, moves=5).status == 200
        assert "Claim the win" in buttons(otter.get(address))

    def test_a_late_move_comes_before_a_later_claim(self, heron, otter, classic, clock):
        clock.advance(days=4)
        heron.get(classic)
        otter.guess("1122")
        assert turn(heron.press("Claim the win")) == "otter to guess"


class TestRematch:
    def test_both_come_to_the_same_one(self, heron, otter, finished):
        assert "Waiting for otter" in heron.press("Rematch").text
        assert turn(poll(otter)).startswith("Rematch offered")
        page = otter.press("Rematch")
        assert page.response.request.path == heron.page.response.request.path != finished
        assert (score(page), turn(poll(heron))) == ("otter 0 – 0 heron", "Your turn to make a code")

    def test_nobody_loses_one_that_they_never_agreed_to(self, heron, otter, finished, clock):
        address = heron.press("Rematch").response.request.path
        assert post(heron, address, action="random", moves=0).status == 409
        heron.get(finished)
        assert turn(heron.press("Rematch")) == "Invitation sent"
        clock.advance(days=4)
        for action in ("claim", "take-back", "invite", "hand-over", "join"):
            assert turn(post(heron, f"{address}/{action}")) == "Invitation sent"
        assert turn(move(otter, address, "Join the match")) == "Your turn to make a code"

    def test_a_withdrawn_offer_leaves_the_others_screen(self, heron, otter, finished, clock):
        offered = heron.press("Rematch").response.request.path
        clock.advance(hours=1)
        assert turn(otter.get(finished)).startswith("Rematch offered")
        post(heron, f"{offered}/abandon")
        assert turn(poll(otter)).startswith("Match over")

    def test_one_that_was_declined_can_be_offered_again(self, heron, otter, finished):
        otter.get(heron.press("Rematch").response.request.path)
        leave(otter, "Abandon the match")
        assert "Waiting for heron" in move(otter, finished, "Rematch").text


class TestChangingScreens:
    @pytest.fixture
    def address(self, heron):
        """At one screen, where both are signed in, with otter at the second guess. heron has invited."""
        address = start(heron)
        hide(heron, "3632")
        heron.guess("1122")
        leave(heron, "heron stays here")
        return address

    @pytest.fixture
    def apart(self, heron, otter, address):
        assert "You play on as otter" in otter.get(invitation(heron.page)).text
        otter.press("Join the match")
        heron.get(address)
        return address

    def test_an_invitation_shows_no_code_and_can_be_taken_back(self, heron, otter, address):
        link = invitation(heron.page)
        assert "3 6 3 2" not in heron.page.text
        assert turn(heron.press("Play on this screen instead")) == "otter to guess"
        assert "Abandon the match" in buttons(heron.follow("Leave the match"))
        assert otter.get(link).status == 404

    def test_a_code_hidden_at_one_screen_is_on_neither_until_its_round_ends(self, heron, otter, apart):
        assert "3 6 3 2" not in heron.page.text + otter.get(apart).text
        otter.guess("3632")
        otter.press("Next round")
        assert "Your code: 1 2 3 4" in otter.press("Hide the code", secret="1234").text

    def test_whoever_takes_the_makers_seat_cannot_change_the_code(self, heron, otter):
        address = start(heron)
        hide(heron, "3632")
        otter.get(invitation(post(heron, f"{address}/invite", seat=0)))
        otter.press("Join the match")
        assert post(heron, address, action="code", secret="1111", changing=1, moves=2).status == 422

    def test_a_phone_that_is_handed_a_seat_hides_its_own_code_for_good(self, heron, otter, duel):
        assert "Your code: 1 2 3 4" in heron.page.text
        post(otter, f"{duel}/hand-over")
        assert "1 2 3 4" not in poll(heron).text
        otter.get(invitation(post(heron, f"{duel}/invite", seat=1)))
        otter.press("Join the match")
        assert "Your code" not in heron.get(duel).text + otter.page.text

    def test_the_first_screen_keeps_one_seat_whoever_is_playing_there(self, heron, apart):
        heron.press("Switch to otter")
        assert turn(heron.get(apart)) == "otter to guess"
        assert post(heron, apart, moves=3, guess="3632").status == 422

    def test_the_seat_is_still_its_players_but_signs_nobody_in(self, heron, otter, apart):
        otter.guess("3632")
        leave(heron, "Resign")
        assert ranking(otter) == [["otter", "1", "0", "0"], ["heron", "0", "0", "1"]]
        assert "as a guest" in otter.get("/player").text

    @pytest.mark.parametrize("giver_is_heron", [True, False])
    def test_it_comes_back_to_either_screen(self, heron, otter, apart, giver_is_heron):
        giver, keeper = (heron, otter) if giver_is_heron else (otter, heron)
        question = giver.follow("Leave the match")
        for _ in range(2):
            page = giver.press(buttons(question)[2], on=question)
        assert (page.status, "You can watch" in page.text) == (200, True)
        assert post(giver, apart, moves=3, guess="3632").status == 403
        assert "3 6 3 2" not in keeper.get(apart).text + giver.get(apart).text
        keeper.guess("3344")
        assert len(played(poll(giver))) == 2
        assert post(keeper, f"{apart}/abandon").status == 409
        keeper.get(f"{apart}/resign")
        keeper.press("otter resigns")
        assert ranking(keeper) == [["heron", "1", "0", "0"], ["otter", "0", "0", "1"]]

    def test_it_parts_again_by_a_new_invitation(self, heron, otter, address):
        old = invitation(heron.page)
        otter.get(old)
        otter.press("Join the match")
        post(otter, f"{address}/hand-over")
        link = invitation(post(heron, f"{address}/invite", seat=0))
        assert otter.get(old).status == 404
        otter.get(link)
        assert turn(otter.press("Join the match")) == "Your turn to guess"
