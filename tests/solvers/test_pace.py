"""The pace-setters' file holds what the rivals score today. If not: python -m scripts.pace_setters"""

import pytest

from webapp.rules import BULLS_AND_COWS, EASY, LEVELS, STANDARD, SUPER
from webapp.solvers import pace
from webapp.solvers.rivals import KNUTH, PERFECT, RIVALS


@pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
@pytest.mark.parametrize("rival", RIVALS.values(), ids=RIVALS)
def test_the_stored_totals_are_played_again(rival, level):
    """Every part where that takes a moment, and otherwise the first."""
    stored = pace.stored_totals(rival, level)
    assert len(stored) == pace.count_parts(rival, level)
    parts = len(stored) if rival in (KNUTH, PERFECT) and level is not SUPER else 1
    assert [pace.play_part(rival, level, part) for part in range(parts)] == stored[:parts]


@pytest.mark.parametrize(
    ("rival", "level", "published"),
    [
        (KNUTH, EASY, 919),
        (KNUTH, STANDARD, 5801),
        (KNUTH, SUPER, 183_775),
        (PERFECT, EASY, 905),
        (PERFECT, STANDARD, 5625),
        (PERFECT, BULLS_AND_COWS, 26_274),
    ],
)
def test_the_averages_are_the_published_ones(rival, level, published):
    assert pace.average(rival, level) == published / level.rules.code_count
