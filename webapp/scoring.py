"""Averages, and how they stand against a level's "good" mark."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, Self

from webapp.language import decimal
from webapp.rules import Rules

GAMES_TO_RANK = 10
RECENT_GAMES = 10
# One game shows no spread, so every player starts with two imagined games of a typical one.
_TYPICAL_VARIANCE = 1.5
_IMAGINED_GAMES = 2


@dataclass(frozen=True)
class Tally:
    """The sums of a player's scores on one level."""

    games: int = 0
    wins: int = 0
    total: int = 0
    squares: int = 0

    @classmethod
    def of(cls, scores: Sequence[int], rules: Rules) -> Self:
        wins = sum(score <= rules.turns for score in scores)
        return cls(len(scores), wins, sum(scores), sum(score * score for score in scores))

    @cached_property
    def average(self) -> Fraction:
        return Fraction(self.total, self.games)

    @property
    def percent_won(self) -> int:
        """Rounded, but 100 only for a player who never lost."""
        return min(round(100 * self.wins / self.games), 100 if self.wins == self.games else 99)

    @property
    def spread(self) -> float:
        """The standard deviation of the scores."""
        return math.sqrt(self.games * self.squares - self.total**2) / self.games

    @property
    def margin(self) -> float:
        """Half the width of the average's 95% interval."""
        deviations = self.squares - self.total**2 / self.games
        variance = (deviations + _IMAGINED_GAMES * _TYPICAL_VARIANCE) / (self.games - 1 + _IMAGINED_GAMES)
        return 1.96 * math.sqrt(variance / self.games)

    def is_good(self, mark: int | None) -> bool:
        """A few lucky games are not yet good."""
        return mark is not None and not self.games_to_rank and self.excess(mark) <= 0

    @property
    def games_to_rank(self) -> int:
        return max(0, GAMES_TO_RANK - self.games)

    def after(self, score: int) -> Fraction:
        """The average, with one more game."""
        return Fraction(self.total + score, self.games + 1)

    def excess(self, mark: int) -> int:
        """Guesses spent beyond `mark` a game."""
        return self.total - mark * self.games


def show_average(average: Fraction | float, mark: int | None = None) -> str:
    """Two decimals, or as many more as it takes to tell an average from the mark just under it."""
    exact = Fraction(average)
    places = _places(exact, mark)
    return decimal(float(_rounded(exact, places)), places)


def show_gap(behind: Fraction | float, ahead: Fraction | float, mark: int | None = None) -> str:
    """The difference that a reader gets from the two averages as they are shown, unless they look alike."""
    larger, smaller = Fraction(behind), Fraction(ahead)
    larger_places, smaller_places = _places(larger, mark), _places(smaller, mark)
    if gap := _rounded(larger, larger_places) - _rounded(smaller, smaller_places):
        return decimal(float(gap), max(larger_places, smaller_places))
    return show_average(larger - smaller, 0)


def _places(average: Fraction, mark: int | None) -> int:
    places = 2
    while average > _rounded(average, places) == mark:
        places += 1
    return places


def _rounded(value: Fraction, places: int) -> Fraction:
    """Halves go up."""
    return Fraction((2 * value * 10**places + 1) // 2, 10**places)


def distribution(scores: Sequence[int], rules: Rules) -> list[int]:
    """How many games scored 1, 2, and so on. The last entry counts the unsolved codes."""
    return [scores.count(score) for score in range(1, rules.turns + 2)]


def running_averages(scores: Sequence[int], most: int) -> list[tuple[int, float]]:
    """Pairs of games played and the average by then: at most `most`, evenly spread, ending with the last."""
    totals = list(itertools.accumulate(scores))
    counts = range(len(totals), 0, -math.ceil(len(totals) / most) or 1)
    return [(games, totals[games - 1] / games) for games in reversed(counts)]


class Streak(NamedTuple):
    current: int
    longest: int


def streak(successes: Iterable[int]) -> Streak:
    runs = bytes(successes).split(bytes([False]))
    return Streak(len(runs[-1]), max(map(len, runs)))


def run_of(scores: bytes, mark: int) -> Streak:
    """Of games in a row at `mark` or below."""
    return streak(scores.translate(bytes([True] * (mark + 1)).ljust(256, bytes([False]))))


def was_ever_good(scores: Sequence[int], mark: int) -> bool:
    totals = enumerate(itertools.accumulate(scores), start=1)
    return any(total <= mark * games for games, total in totals if games >= GAMES_TO_RANK)
