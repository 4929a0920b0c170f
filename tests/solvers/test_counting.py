"""Counting and sampling, against plain filtering on small boards and arithmetic on huge ones."""

import itertools
import math
import random
from collections import Counter

import pytest

from tests.solvers.boards import ODD_BOARDS, draw_code, history_of, name_of
from webapp.rules import Feedback, Rules, fits
from webapp.solvers.counting import Count, count_fitting, some_fitting

HUGE = Rules(12, 10)


@pytest.mark.parametrize("rules", [Rules(6, 4), Rules(5, 5), *ODD_BOARDS], ids=name_of)
def test_finds_just_the_codes_that_plain_filtering_does(rules):
    source = random.Random(1)
    for _ in range(4):
        secret, history, expected = draw_code(rules, source), [], list(rules.codes())
        for _ in range(5):
            assert count_fitting(rules, history, 1) == Count(len(expected), exact=True)
            assert some_fitting(rules, history, rules.code_count, 1) == expected
            # Now and then the maker answers for another code, as a careless person might.
            answered = secret if source.random() < 0.8 else draw_code(rules, source)
            history += history_of(answered, [draw_code(rules, source)])
            expected = [code for code in expected if fits(code, history[-1:])]


def test_counts_exactly_on_the_largest_boards():
    assert count_fitting(HUGE, [("1111111111", Feedback(7, 0))]).codes == math.comb(10, 7) * 11**3
    derangements = count_fitting(Rules(10, 10, repeats=False), [("1234567890", Feedback(0, 10))])
    assert derangements.codes == round(math.factorial(10) / math.e)


def test_a_sample_of_a_huge_board_fits_and_holds_no_code_twice():
    history = history_of("A1B2A39915", ["1122334455", "6677889900", "AABB123456"])
    sample = some_fitting(HUGE, history, 300, seed=1)
    assert len(set(sample)) == 300
    assert all(fits(code, history) for code in sample)


def test_a_long_history_leaves_just_the_secret():
    source = random.Random(2)
    history = history_of("A1B2A39915", [draw_code(HUGE, source) for _ in range(30)])
    assert some_fitting(HUGE, history, 5) == ["A1B2A39915"]


def test_proves_that_no_code_fits_a_huge_board():
    history = [("1234567890", Feedback(6, 0)), ("2345678901", Feedback(5, 1))]
    assert count_fitting(HUGE, history) == Count(0, exact=True)
    assert some_fitting(HUGE, history, 5) == []


def test_a_winning_row_leaves_one_code():
    assert some_fitting(Rules(6, 4), history_of("3632", ["1122", "3632"]), 5) == ["3632"]


@pytest.mark.parametrize("most", [1, 2])
def test_every_sample_is_equally_likely(most):
    rules, history = Rules(6, 4), history_of("3632", ["1122", "1344", "3526"])
    samples = list(itertools.combinations(some_fitting(rules, history, 10), most))
    expected = 100
    drawn = Counter(
        tuple(some_fitting(rules, history, most, seed)) for seed in range(expected * len(samples))
    )

    chi_squared = sum((drawn[sample] - expected) ** 2 / expected for sample in samples)
    freedom = len(samples) - 1
    assert chi_squared < freedom + 4 * math.sqrt(2 * freedom)


def test_the_seed_fixes_the_sample():
    first, again, other = (some_fitting(Rules(8, 5), [], 10, seed) for seed in (1, 1, 2))
    assert first == again != other
