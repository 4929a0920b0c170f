"""A player's stats on one level, as the board's side and the player's page show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

from webapp import scoring
from webapp.rules import Level
from webapp.solvers.catalogue import is_instant
from webapp.storage.players import leaderboard, standings
from webapp.storage.players.models import Player
from webapp.web.charts import Scale

_MOST_POINTS = 120


def has_luck(level: Level) -> bool:
    """Luck is worked out on the levels where perfect play is known."""
    return is_instant(level.rules)


@dataclass(frozen=True)
class Figures:
    level: Level
    entry: leaderboard.Entry
    scores: Sequence[int]

    @classmethod
    def of(cls, player: Player, level: Level) -> Self | None:
        entry = leaderboard.entry_of(player, level)
        return cls(level, entry, standings.scores(player, level)) if entry else None

    @property
    def average_before(self) -> Fraction | None:
        """Without the latest game."""
        tally = self.entry.tally
        return Fraction(tally.total - self.scores[-1], tally.games - 1) if len(self.scores) > 1 else None

    def around(self, mark: int) -> Scale:
        """An axis with the mark in its middle, and room for the average before and after the latest game."""
        averages = filter(None, (self.entry.tally.average, self.average_before))
        return Scale.around([mark], padding=max(1, *(abs(float(each) - mark) + 0.3 for each in averages)))

    @property
    def distribution(self) -> list[int]:
        return scoring.distribution(self.scores, self.level.rules)

    @property
    def recent(self) -> scoring.Tally:
        return scoring.Tally.of(self.scores[-scoring.RECENT_GAMES :], self.level.rules)

    @cached_property
    def streak(self) -> scoring.Streak:
        """Of games at the level's good mark or below; of wins, on a level without one."""
        mark = self.level.good_average or self.level.rules.turns
        return scoring.streak(score <= mark for score in self.scores)

    @cached_property
    def trend(self) -> list[tuple[int, float]]:
        """The average after each game, thinned to what a chart can show."""
        return scoring.running_averages(self.scores, _MOST_POINTS)
