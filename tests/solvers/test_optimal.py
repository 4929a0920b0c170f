"""Perfect play, against published totals and against a search with no bounds and no symmetry."""

import functools
import itertools
import random
from collections import defaultdict

import pytest

from webapp.rules import BOUNDS, Rules, feedback, fits
from webapp.solvers.branch_and_bound import MOST_REPLIES
from webapp.solvers.catalogue import can_play_perfectly
from webapp.solvers.evaluation import Trial, evaluate
from webapp.solvers.optimal import OptimalSolver


class PlainSearch:
    """The definition of a total, and nothing more."""

    def __init__(self, rules):
        self.codes = list(rules.codes())
        self.feedback = functools.cache(feedback)
        self.total = functools.cache(self._total)

    def parts(self, fitting, guess):
        parts = defaultdict(list)
        for code in fitting:
            if code != guess:
                parts[self.feedback(code, guess)].append(code)
        return frozenset(map(tuple, parts.values()))

    def total_with(self, fitting, guess):
        return len(fitting) + sum(map(self.total, self.parts(fitting, guess)))

    def _total(self, fitting):
        splits = {self.parts(fitting, guess) for guess in self.codes} - {frozenset([fitting])}
        return len(fitting) + min(sum(map(self.total, parts)) for parts in splits)


@pytest.mark.parametrize(("rules", "total"), [(Rules(6, 4), 5625), (Rules(4, 4), 905)], ids=str)
def test_published_totals_are_proved_from_nothing_and_reached_in_play(rules, total):
    assert OptimalSolver(rules, tables=False).total([]) == total
    assert evaluate(Trial("optimal", rules, tables=False)).total == total


def test_the_standard_opening():
    solver = OptimalSolver(Rules())
    assert solver.next_guess([]) == "1123"
    assert solver.total_with([], "1122") == 5702
    assert solver.total_with([], "6465") == 5625


@pytest.mark.parametrize(
    ("rules", "rows"),
    [
        (Rules(2, 2), 0),
        (Rules(3, 3), 0),
        (Rules(5, 2), 0),
        (Rules(2, 5), 0),
        (Rules(4, 4, False), 0),
        (Rules(5, 3, False), 1),
        (Rules(4, 3), 1),
        (Rules(4, 4), 2),
        (Rules(5, 4), 3),
    ],
    ids=str,
)
def test_totals_match_the_plain_search(rules, rows):
    plain, solver, source = PlainSearch(rules), OptimalSolver(rules), random.Random(3)
    for _ in range(6):
        secret, tried, *guesses = source.sample(plain.codes, rows + 2)
        history = [(guess, feedback(secret, guess)) for guess in guesses]
        fitting = tuple(code for code in plain.codes if fits(code, history))
        assert solver.total(history) == plain.total(fitting)
        assert solver.total_with(history, tried) == plain.total_with(fitting, tried)
        assert plain.total_with(fitting, solver.next_guess(history)) == plain.total(fitting)


def test_what_was_proved_earlier_changes_no_guess():
    seasoned, source, codes = OptimalSolver(Rules()), random.Random(4), list(Rules().codes())
    seasoned.total([])
    for rows in (1, 1, 2, 2, 2, 3):
        secret, *guesses = source.sample(codes, rows + 1)
        history = [(guess, feedback(secret, guess)) for guess in guesses]
        assert seasoned.next_guess(history) == OptimalSolver(Rules(), tables=False).next_guess(history)


def test_the_replies_of_every_supported_board_fit_a_word():
    for digits, pegs in itertools.product(BOUNDS["digits"], BOUNDS["pegs"]):
        if pegs > 6 and can_play_perfectly(rules := Rules(digits, pegs)):
            # Up to the order of the pegs, every guess is one of the sorted ones.
            guesses = (
                "".join(guess) for guess in itertools.combinations_with_replacement(rules.symbols, pegs)
            )
            replies = {feedback(code, guess) for guess in guesses for code in rules.codes()}
            assert len(replies) <= MOST_REPLIES
