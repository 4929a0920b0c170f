"""Hints and grades that know how many turns are left."""

import functools
import random
from collections import defaultdict
from dataclasses import replace

import pytest

from webapp.review import Grade, Habit, give_hint, hint_for_a_learner, judge_guess
from webapp.rules import Row, Rules, feedback, fits
from webapp.wording import hints, reviews


def history_of(secret, guesses):
    return tuple(Row(guess, feedback(secret, guess)) for guess in guesses)


reply_to = functools.cache(feedback)


@functools.cache
def most_wins(rules, codes, turns):
    """By trying everything."""
    if turns == 1 or len(codes) <= turns:
        return min(len(codes), turns)
    return max(wins_after(rules, codes, guess, turns) for guess in rules.codes())


def wins_after(rules, codes, guess, turns):
    parts = defaultdict(list)
    for code in set(codes) - {guess} if turns > 1 else ():
        parts[reply_to(code, guess)].append(code)
    return (guess in codes) + sum(most_wins(rules, frozenset(part), turns - 1) for part in parts.values())


def positions(board, rows, turns, count):
    source, codes = random.Random(turns), list(board.codes())
    for _ in range(count):
        secret, *guesses = source.sample(codes, rows + 1)
        history = history_of(secret, guesses)
        yield replace(board, turns=rows + turns), history, frozenset(c for c in codes if fits(c, history))


def test_on_the_last_row_the_hint_can_win_and_a_guess_that_cannot_is_wasted():
    history = history_of("5514", ["1111", "3331", "6661", "1633", "3446", "3143", "1441", "4161"])
    hint = give_hint(Rules(), history)
    assert fits(hint.guess, history)
    assert hints.reason(hint).startswith("This is the last turn")
    assert judge_guess(Rules(turns=30), history, "1212").grade is Grade.BEST
    judged = judge_guess(Rules(), history, "1212")
    assert (judged.grade, judged.habit, judged.cost) == (Grade.WASTED, Habit.MISSED_FINISH, 0)
    assert fits(judged.best_guess, history)
    assert {judge_guess(Rules(), history, code).grade for code in hint.codes} == {Grade.BEST}


@pytest.mark.parametrize(
    ("board", "rows", "turns"),
    [(Rules(), 3, 1), (Rules(), 2, 2), (Rules(8, 4), 3, 2), (Rules(6, 3), 1, 3)],
    ids=str,
)
def test_where_the_quickest_guess_is_not_the_surest_the_hint_is_the_surest(board, rows, turns):
    found = (
        (rules, history, codes)
        for rules, history, codes in positions(board, rows, turns, count=300)
        if give_hint(rules, history).guess != give_hint(replace(rules, turns=30), history).guess
    )
    rules, history, codes = next(found)
    quickest = give_hint(replace(rules, turns=30), history).guess
    assert wins_after(board, codes, quickest, turns) < most_wins(board, codes, turns)
    assert judge_guess(rules, history, quickest).grade is not Grade.BEST
    for hint in (give_hint(rules, history), hint_for_a_learner(rules, history)):
        assert wins_after(board, codes, hint.guess, turns) == most_wins(board, codes, turns)
        assert judge_guess(rules, history, hint.guess).grade.is_sound


@pytest.mark.parametrize("turns", [1, 2, 3, 4])
def test_a_guess_that_gives_up_a_win_is_never_best(turns):
    board = Rules(7, 2)
    for rules, history, codes in positions(board, 1, turns, count=6):
        for guess in board.codes():
            judged = judge_guess(rules, history, guess)
            assert judged.split.wins == wins_after(board, codes, guess, turns)
            assert judged.grade is not Grade.BEST or judged.split.wins == most_wins(board, codes, turns)
        assert give_hint(rules, history).split.wins == most_wins(board, codes, turns)


@pytest.mark.parametrize("board", [Rules(), Rules(8, 5), Rules(12, 6)], ids=str)
def test_a_last_guess_is_graded_by_whether_it_fits_on_any_board(board):
    source = random.Random(0)
    secret, *guesses = ("".join(source.choices(board.symbols, k=board.pegs)) for _ in range(12))
    rules, history = replace(board, turns=2), history_of(secret, guesses[:1])
    for guess in (secret, *guesses[1:]):
        assert judge_guess(rules, history, guess).grade is (
            Grade.BEST if fits(guess, history) else Grade.WASTED
        )


def test_a_guess_that_costs_nothing_on_average_may_still_risk_the_game():
    history = history_of("2436", ["1312", "1243", "4352"])
    assert judge_guess(Rules(), history, "2436").grade is Grade.BEST
    judged = judge_guess(Rules(turns=5), history, "2436")
    assert (judged.cost, judged.grade, judged.habit) == (0, Grade.FAIR, Habit.FORGOT_TURNS)
    assert reviews.reason(judged) == (
        "It risked running out of turns."
        " In the turns left, it wins 8 times in 10, and 2 4 6 6 wins 9."
        " 2 4 6 6 cannot be the code, but it is better at telling the codes left apart."
    )
