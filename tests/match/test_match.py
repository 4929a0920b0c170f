import contextlib
import itertools
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.match import Format, Match, MatchTerms, Turn, TurnTask
from webapp.match.course import MOST_MOVES
from webapp.match.moves import GuessCode, Ready, from_line
from webapp.match.replies import any_code_fits
from webapp.rules import BULLS_AND_COWS, EASY, SUPER, Feedback, Mistake, Row, RuleError, Rules, feedback, fits

CLASSIC = MatchTerms()
DUEL = MatchTerms(format=Format.DUEL)
CLASSIC_BY_HAND = MatchTerms(by_hand=True)
DUEL_BY_HAND = MatchTerms(format=Format.DUEL, rounds=1, by_hand=True)
MISSES = ["1111", "2222", "3333", "4444", "5555", "6666", "1112", "1113", "1114"]


def play(start, script):
    """A match after these moves, written as they are stored. One without a seat is by whoever is next."""
    match = start if isinstance(start, Match) else Match.begin(start)
    for line in filter(None, script.split("; ")):
        match = match.play(from_line(line if line[0].isdigit() else f"{match.next_seat} {line}"))
    return match


def guesses(*codes):
    return "; ".join(f"guess {code}" for code in codes)


class TestTerms:
    @pytest.mark.parametrize(
        ("fields", "reason"),
        [
            ({"rounds": 3}, "even number"),
            ({"rounds": 0}, "1 to 10"),
            ({"rounds": 12}, "1 to 10"),
            ({"by_hand": True, "rules": Rules(12, 10)}, "named levels"),
        ],
    )
    def test_refused(self, fields, reason):
        with pytest.raises(RuleError, match=reason):
            MatchTerms(**fields)


class TestClassic:
    def test_the_maker_makes_then_hands_over_then_the_breaker_guesses(self):
        match = Match.begin(CLASSIC)
        assert match.round.turn == Turn(TurnTask.CODE, seat=0, breaker=1)
        assert play(match, "code 1234").round.turn == Turn(TurnTask.HAND_OVER, seat=1, breaker=1)
        assert play(match, "code 1234; ready").round.turn == Turn(TurnTask.GUESS, seat=1, breaker=1)

    @pytest.mark.parametrize(
        ("played", "points"),
        [(["1234"], 1), ([*MISSES[:8], "1234"], 9), (MISSES, 10)],
        ids=["1", "9", "none"],
    )
    def test_the_breaker_scores_the_guesses(self, played, points):
        assert play(CLASSIC, f"code 1234; ready; {guesses(*played)}").totals == (0, points)

    def test_players_swap_and_the_lower_total_wins(self):
        match = play(CLASSIC, "code 1234; ready; guess 1111; guess 1234; ready")
        assert (match.round.number, match.round.turn) == (2, Turn(TurnTask.CODE, seat=1, breaker=0))
        match = play(match, f"code 6543; ready; {guesses('1111', '2222', '6543')}")
        assert (match.over, match.totals, match.leader) == (True, (3, 2), 1)
        assert (match.breaker_scores(0), match.breaker_scores(1)) == ([3], [2])
        with pytest.raises(RuleError, match="match is over"):
            play(match, "ready")

    def test_equal_totals_are_a_draw(self):
        match = play(CLASSIC, "code 1234; ready; guess 1234; ready; code 1111; ready; guess 1111")
        assert (match.over, match.leader) == (True, None)

    @pytest.mark.parametrize(
        ("move", "reason"),
        [
            ("guess 1111", "already played"),
            ("0 guess 2222", "not your turn"),
            ("guess 1117", "not on this board"),
            ("code 2222", "time for a guess"),
            ("ready", "time for a guess"),
            ("reply 4 0", "time for a guess"),
            ("reveal 1111", "time for a guess"),
            ("0 correct 1 0 0", "given by hand"),
            ("stop", "no code fits"),
        ],
    )
    def test_moves_out_of_place_are_refused(self, move, reason):
        with pytest.raises(RuleError, match=reason):
            play(CLASSIC, f"code 1234; ready; guess 1111; {move}")

    def test_a_code_stays_out_of_logs(self):
        assert "6543" not in repr(play(CLASSIC, "code 6543"))


class TestDuel:
    # Seat 0 makes 1234 and seeks 6543.
    BEGUN = "code 1234; ready; code 6543; ready"

    def test_both_make_a_code_with_a_hand_over_after_each(self):
        moves = self.BEGUN.split("; ")
        turns = [play(DUEL, "; ".join(moves[:count])).round.turn[:2] for count in range(5)]
        assert turns == [("code", 0), ("hand-over", 1), ("code", 1), ("hand-over", 0), ("guess", 0)]

    @pytest.mark.parametrize(
        ("played", "totals"),
        [
            (["6543", "1111"], (1, 0)),
            (["1111", "1234"], (0, 1)),
            (["6543", "1234"], (0, 0)),
            ([code for code in MISSES for _ in range(2)], (0, 0)),
        ],
    )
    def test_both_get_as_many_guesses(self, played, totals):
        all_but_one = play(DUEL, f"{self.BEGUN}; {guesses(*played[:-1])}")
        assert all_but_one.round.turn == Turn(TurnTask.GUESS, 1, 1)
        assert all_but_one.totals == (0, 0)
        ended = play(all_but_one, guesses(played[-1]))
        assert (ended.round.over, ended.totals, ended.breaker_scores(0)) == (True, totals, [])

    def test_the_starter_alternates(self):
        match = play(DUEL, f"{self.BEGUN}; guess 6543; guess 1111; ready; {self.BEGUN}")
        assert match.round.turn == Turn(TurnTask.GUESS, 1, 1)

    def test_an_unbroken_sheet_is_a_finished_game(self):
        winner, loser = map(play(DUEL, f"{self.BEGUN}; guess 6543; guess 1111").round.to_review, (0, 1))
        assert winner.position.won
        assert not loser.resigned
        assert (loser.position.over, loser.secret, loser.guesses) == (True, "1234", ("1111",))


class TestChangingACode:
    def test_the_last_code_counts(self):
        assert play(CLASSIC, "code 1234; 0 replace 6543; guess 1234; guess 6543").totals == (0, 2)

    @pytest.mark.parametrize(
        ("terms", "script"),
        [
            (CLASSIC, "0 replace 1111"),
            (CLASSIC, "code 1234; 1 replace 1111"),
            (CLASSIC, "code 1234; guess 2222; 0 replace 1111"),
            (DUEL, "code 1234; code 6543; guess 2222; 0 replace 1111"),
            (CLASSIC_BY_HAND, "0 replace 1111"),
        ],
    )
    def test_only_its_maker_and_only_before_the_first_guess(self, terms, script):
        with pytest.raises(RuleError, match="until the first guess"):
            play(terms, script)


class TestForfeits:
    AHEAD = "code 1234; guess 1111; guess 1234; ready; code 6543; guess 1111"

    @pytest.mark.parametrize("ending", ["0 resign", "1 claim"])
    def test_the_points_do_not_matter_and_the_round_counts_for_nothing(self, ending):
        match = play(CLASSIC, f"{self.AHEAD}; {ending}")
        assert (match.over, match.leader, match.totals) == (True, 1, (0, 2))
        assert (match.breaker_scores(0), match.breaker_scores(1)) == ([], [2])
        assert (match.round.position(0).uncovered, match.round.to_review(0)) == ("6543", None)

    def test_a_finished_round_stands(self):
        assert play(CLASSIC, "code 1234; guess 1234; 1 resign").totals == (0, 1)

    @pytest.mark.parametrize(
        ("terms", "script"),
        [(CLASSIC, f"{AHEAD}; 0 claim"), (CLASSIC, "code 1234; guess 1234; 0 claim"), (DUEL, "1 claim")],
    )
    def test_whoever_could_move_cannot_claim(self, terms, script):
        with pytest.raises(RuleError, match="who is waiting"):
            play(terms, script)


class TestByHand:
    def test_honest_replies_score_as_the_computers_do(self):
        match = play(CLASSIC_BY_HAND, "ready; guess 1122; reply 1 1; guess 1234; reply 4 0")
        assert match.round.turn == Turn(TurnTask.REVEAL, seat=0, breaker=1)
        assert play(match, "reveal 1234").totals == (0, 2)

    @pytest.mark.parametrize(
        ("rules", "guess", "reply"),
        [
            (Rules(), "1234", (3, 1)),
            (Rules(), "1234", (3, 2)),
            (Rules(), "1111", (0, 1)),
            (SUPER.rules, "12345", (4, 1)),
            (EASY.rules, "1234", (0, 0)),
        ],
    )
    def test_a_reply_that_cannot_exist_is_refused(self, rules, guess, reply):
        with pytest.raises(RuleError, match=r"cannot happen|in all"):
            play(MatchTerms(rules, by_hand=True), f"ready; guess {guess}; reply {reply[0]} {reply[1]}")

    def test_a_wrong_reply_adds_three_to_its_maker_and_the_round_is_replayed(self):
        match = play(CLASSIC_BY_HAND, "ready; guess 1122; reply 0 1; guess 1234; reply 4 0; reveal 1234")
        assert match.round.mistakes(1) == {1: Mistake(1, given=Feedback(0, 1), right=Feedback(1, 1))}
        assert (match.totals, match.breaker_scores(1), match.round.to_review(1)) == ((3, 0), [], None)
        again = play(match, "ready").round
        assert (again.number, list(again.games)) == (1, [1])

    def test_a_void_last_round_does_not_end_the_match(self):
        honest = "ready; guess 1234; reply 4 0; reveal 1234"
        match = play(CLASSIC_BY_HAND, f"{honest}; ready; ready; guess 1234; reply 4 0; reveal 1235")
        assert not match.over
        assert play(match, f"ready; {honest}").over

    def test_a_correction_is_free_until_the_next_guess(self):
        match = play(CLASSIC_BY_HAND, "ready; guess 1122; reply 0 1; 0 correct 1 1 1; guess 1234; reply 4 0")
        assert play(match, "reveal 1234").totals == (0, 2)

    def test_four_black_pegs_can_be_taken_back(self):
        match = play(CLASSIC_BY_HAND, "ready; guess 1122; reply 4 0; 0 correct 1 1 1")
        assert match.round.turn.task == TurnTask.GUESS

    @pytest.mark.parametrize(("first", "second"), [("0 1", "1 1"), ("1 1", "0 1")])
    def test_a_late_correction_is_a_wrong_reply_whichever_was_right(self, first, second):
        match = play(CLASSIC_BY_HAND, f"ready; guess 1122; reply {first}; guess 3344; 0 correct 1 {second}")
        match = play(match, "reveal 1234")
        assert match.round.mistakes(1) == {1: Mistake(1, Feedback(0, 1), Feedback(1, 1))}
        assert match.totals == (3, 0)

    @pytest.mark.parametrize(
        ("move", "reason"),
        [("0 correct 1 1 1", "already has"), ("0 correct 2 0 0", "no reply"), ("1 correct 1 0 0", "by hand")],
    )
    def test_corrections_that_mean_nothing_are_refused(self, move, reason):
        with pytest.raises(RuleError, match=reason):
            play(CLASSIC_BY_HAND, f"ready; guess 1122; reply 1 1; {move}")

    def test_a_contradiction_allows_a_stop_and_a_free_correction_undoes_it(self):
        match = play(CLASSIC_BY_HAND, "ready; guess 1111; reply 0 0; guess 1122; reply 3 0")
        assert match.round.can_stop
        assert play(match, "stop").round.turn.task == TurnTask.REVEAL
        assert play(match, "stop; 0 correct 2 2 0").round.turn.task == TurnTask.GUESS

    @pytest.mark.parametrize(
        ("codes", "totals"),
        [
            (("1234", "6543"), (1, 0)),
            (("1234", "6544"), (1, 0)),
            (("1134", "6543"), (0, 1)),
            (("1134", "6544"), (0, 0)),
        ],
        ids=["honest", "the loser erred", "the winner erred", "both erred"],
    )
    def test_a_wrong_reply_loses_a_duel_round(self, codes, totals):
        match = play(DUEL_BY_HAND, "ready; guess 6543; reply 4 0; guess 1111; reply 1 0")
        match = play(match, f"reveal {codes[0]}; reveal {codes[1]}")
        assert (match.over, match.totals) == (True, totals)

    def test_the_other_players_guess_does_not_make_a_correction_late(self):
        match = play(DUEL_BY_HAND, "ready; guess 1111; reply 1 0; guess 2222; 1 correct 1 0 0")
        assert match.round.turn == Turn(TurnTask.REPLY, seat=0, breaker=1)

    def test_a_win_found_by_correction_beats_the_starters_extra_guess(self):
        match = play(
            DUEL_BY_HAND, "ready; guess 1111; reply 0 0; guess 1234; reply 2 0; guess 6543; reply 4 0"
        )
        assert play(match, "0 correct 1 4 0; reveal 1234; reveal 6543").totals == (0, 1)

    def test_nothing_is_corrected_once_a_code_is_revealed(self):
        with pytest.raises(RuleError, match="until a code is revealed"):
            play(
                DUEL_BY_HAND,
                "ready; guess 6543; reply 4 0; guess 1111; reply 1 0; reveal 1234; 1 correct 1 0 0",
            )

    def test_corrections_cannot_grow_a_match_without_end(self):
        back_and_forth = ["0 correct 1 1 0", "0 correct 1 0 0"] * (MOST_MOVES // 2)
        with pytest.raises(RuleError, match="at most 2,000 moves"):
            play(CLASSIC_BY_HAND, "; ".join(["ready", "guess 1111", "reply 0 0", *back_and_forth]))


def codes_of(rules):
    return st.sampled_from(list(rules.codes()))


REPLIES = (st.sampled_from("01234"), st.sampled_from("012"))
TERMS = st.builds(MatchTerms, st.just(EASY.rules), st.sampled_from(Format), st.just(2), st.booleans())
SEATS = st.sampled_from("01")
# So few codes that guesses often hit.
FEW_CODES = st.sampled_from(["1122", "1234", "4321"])
MOVES = st.one_of(
    st.tuples(SEATS, st.sampled_from(["ready", "stop"])),
    st.tuples(SEATS, st.sampled_from(["code", "replace", "guess", "reveal"]), FEW_CODES),
    st.tuples(SEATS, st.just("reply"), *REPLIES),
    st.tuples(SEATS, st.just("correct"), st.sampled_from("12"), *REPLIES),
).map(lambda words: from_line(" ".join(words)))


def play_on(match, random):
    """One legal move that brings the end nearer."""
    turn = match.round.turn
    if turn is None or turn.task == TurnTask.HAND_OVER:
        return match.play(Ready(match.next_seat))
    game, words = match.round.games[turn.breaker], ["1234"]
    if turn.task == TurnTask.GUESS:
        unplayed = [code for code in ("1122", "1234", "4321") if code not in game.guesses]
        spare = (code for code in EASY.rules.codes() if code not in game.guesses)
        words = [random.choice([*unplayed, next(spare)])]
    elif turn.task == TurnTask.REPLY:
        words = map(str, feedback("1234", game.covered.unanswered))
    return play(match, " ".join((turn.task, *words)))


def positions(match):
    return [list(map(each.position, each.games)) for each in match.rounds]


def careless_match(terms, random):
    """A whole match, with wrong replies and corrections where those can be."""
    match = Match.begin(terms)
    while not match.over:
        pegs = f"{random.randint(0, 2)} {random.randint(0, 2)}"
        slips = [f"reply {pegs}", "stop", f"{random.randint(0, 1)} correct {random.randint(1, 3)} {pegs}"]
        with contextlib.suppress(RuleError):
            match = play(match, random.choice(slips)) if random.random() < 0.3 else play_on(match, random)
    return match


class TestProperties:
    @settings(derandomize=True, max_examples=60, deadline=None)
    @given(st.sampled_from([2, 4]), st.booleans(), st.sampled_from([2, 9]), st.integers())
    def test_fewest_guesses_has_the_winner_that_points_for_the_maker_had(self, rounds, by_hand, turns, seed):
        rules = EASY.rules if by_hand else Rules(4, 4, turns=turns)
        match, points = (
            careless_match(MatchTerms(rules, Format.CLASSIC, rounds, by_hand), Random(seed)),
            [0, 0],
        )
        for each in match.rounds:
            ((breaker, game),) = each.games.items()
            if each.mistakes(breaker):
                points[breaker] += 3
            else:
                points[1 - breaker] += len(game.guesses) + (game.guesses[-1] != game.secret)
        assert match.leader == (None if points[0] == points[1] else points.index(max(points)))
        assert match.totals == (points[1], points[0])

    @settings(derandomize=True, max_examples=60, deadline=None)
    @given(TERMS, st.lists(MOVES | st.none(), min_size=20, max_size=60), st.randoms(use_true_random=False))
    def test_any_match_ends_replays_and_covers_its_codes(self, terms, attempts, random):
        match = Match.begin(terms)
        for attempt in itertools.chain(attempts, [None] * 300):
            if match.over:
                break
            before = match
            try:
                match = match.play(attempt) if attempt else play_on(match, random)
            except RuleError:
                assert attempt
                continue
            assert match.moves[:-1] == before.moves
            assert all(now >= then for now, then in zip(match.totals, before.totals, strict=True))
            for breaker in match.round.games:
                assert (match.round.position(breaker).uncovered is not None) == match.round.over
        assert match.over
        assert play(terms, "; ".join(map(str, match.moves))) == match
        assert [each.number for each in match.rounds if not each.void] == [1, 2]

    @settings(derandomize=True, max_examples=40, deadline=None)
    @given(st.sampled_from(Format), st.randoms(use_true_random=False))
    def test_honest_makers_score_as_the_computer_does(self, format, random):
        by_computer = Match.begin(MatchTerms(EASY.rules, format))
        while not by_computer.over:
            by_computer = play_on(by_computer, random)
        played = (move for move in by_computer.moves if isinstance(move, GuessCode))
        by_hand = Match.begin(MatchTerms(EASY.rules, format, by_hand=True))
        while not by_hand.over:
            is_guess = by_hand.round.turn and by_hand.round.turn.task == TurnTask.GUESS
            by_hand = by_hand.play(next(played)) if is_guess else play_on(by_hand, random)
        assert positions(by_hand) == positions(by_computer)
        assert by_hand.totals == by_computer.totals
        assert all(len({len(position.history) for position in each}) == 1 for each in positions(by_hand))

    @pytest.mark.parametrize("rules", [EASY.rules, BULLS_AND_COWS.rules], ids=["repeats", "no repeats"])
    @settings(derandomize=True, max_examples=40, deadline=None)
    @given(data=st.data())
    def test_the_quick_search_agrees_with_trying_every_code(self, rules, data):
        replies = st.builds(Feedback, st.integers(0, 2), st.integers(0, 2))
        history = tuple(data.draw(st.lists(st.builds(Row, codes_of(rules), replies), max_size=4)))
        assert any_code_fits(rules, history) == any(fits(code, history) for code in rules.codes())
