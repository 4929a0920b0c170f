from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.rules import Rules
from webapp.scoring import Tally, distribution, show_average, show_gap, streak


@pytest.mark.parametrize(
    ("average", "shown"),
    [("5", "5.00"), ("5.004", "5.004"), ("5.0004", "5.0004"), ("4.996", "5.00"), ("5.005", "5.01")],
)
def test_an_average_above_the_mark_never_shows_as_the_mark(average, shown):
    assert show_average(Fraction(average), 5) == shown


@pytest.mark.parametrize(
    ("behind", "ahead", "shown"),
    [
        ("4.666", "4.334", "0.34"),
        ("4.664", "4.336", "0.32"),
        ("4.661", "4.66", "0.001"),
        ("5.004", "5", "0.004"),
    ],
)
def test_a_gap_agrees_with_the_averages_shown_and_is_never_nothing(behind, ahead, shown):
    assert show_gap(Fraction(behind), Fraction(ahead), 5) == shown


@given(st.lists(st.integers(1, 10), min_size=1))
def test_the_excess_is_worked_off_by_as_many_games_of_four(scores):
    fours = max(0, Tally.of(scores, Rules()).excess(5))
    assert Tally.of(scores + [4] * fours, Rules()).average <= 5
    if fours:
        assert Tally.of(scores + [4] * (fours - 1), Rules()).average > 5


def test_one_loss_is_never_rounded_away():
    assert Tally.of([4] * 999 + [10], Rules()).percent_won == 99


def test_uncertainty_starts_wide_and_nears_the_textbook_interval():
    assert Tally.of([4], Rules()).margin > 2
    assert Tally.of([4, 6] * 200, Rules()).margin == pytest.approx(1.96 / 20, rel=0.01)


def test_the_distribution_ends_with_the_unbroken_codes():
    assert distribution([1, 9, 10, 10], Rules()) == [1, 0, 0, 0, 0, 0, 0, 0, 1, 2]


def test_streaks():
    assert streak([True, True, True, False, True]) == (1, 3)
