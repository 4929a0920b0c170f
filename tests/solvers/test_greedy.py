"""The greedy strategies, against published totals and against their definitions."""

import math
import random
from collections import Counter

import pytest

from webapp.rules import Rules, feedback, fits
from webapp.solvers import create_solver
from webapp.solvers.evaluation import Trial, evaluate

METRICS = {
    "knuth": max,
    "most-parts": lambda sizes: -len(sizes),
    "entropy": lambda sizes: math.prod(size**size for size in sizes),
}


@pytest.mark.parametrize(
    ("strategy", "rules", "total", "longest"),
    [
        ("knuth", Rules(6, 4), 5801, 5),
        ("most-parts", Rules(6, 4), 5668, 6),
        ("entropy", Rules(6, 4), 5722, 6),
        ("knuth", Rules(4, 4), 919, 4),
    ],
)
def test_published_totals(strategy, rules, total, longest):
    evaluation = evaluate(Trial(strategy, rules))
    assert (evaluation.total, evaluation.longest) == (total, longest)


def test_knuth_wins_as_often_in_each_turn_as_he_published():
    assert evaluate(Trial("knuth", Rules())).distribution == {1: 1, 2: 6, 3: 62, 4: 533, 5: 694}


def test_knuth_opens_8x5_as_published_unless_told_to_work_it_out():
    assert create_solver("knuth", Rules(8, 5)).next_guess([]) == "11223"
    assert create_solver("knuth", Rules(8, 5), tables=False).next_guess([]) == "11234"


@pytest.mark.parametrize("strategy", METRICS)
@pytest.mark.parametrize("rules", [Rules(4, 3), Rules(5, 4, False), Rules(2, 6)], ids=str)
def test_the_guess_is_the_one_that_the_definition_gives(strategy, rules):
    codes, source = list(rules.codes()), random.Random(2)
    for rows in (0, 1, 1, 1, 2, 2, 2, 3):
        secret, *guesses = source.sample(codes, rows + 1)
        history = [(guess, feedback(secret, guess)) for guess in guesses]
        fitting = [code for code in codes if fits(code, history)]

        def rank(guess, fitting=fitting):
            sizes = Counter(feedback(code, guess) for code in fitting).values()
            return METRICS[strategy](sizes), guess not in fitting

        assert create_solver(strategy, rules).next_guess(history) == min(codes, key=rank)
