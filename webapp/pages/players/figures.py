"""A player's stats on one level, as the board's side, an ending and the player's page show them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

from webapp import scoring
from webapp.rules import Level
from webapp.scoring import Tally
from webapp.solvers.catalogue import is_instant
from webapp.storage.players import standings
from webapp.storage.players.models import Player
from webapp.web.charts import Scale

_MOST_POINTS = 120


def has_luck(level: Level) -> bool:
    """Luck is worked out on the levels where perfect play is known."""
    return is_instant(level.rules)


@dataclass(frozen=True)
class Figures:
    level: Level
    tally: Tally
    scores: bytes  # Oldest first.
    new_rank: int | None  # If the latest game brought their first rank, or their best yet.

    @classmethod
    def of(cls, player: Player, level: Level) -> Self | None:
        found = standings.find(player.id, level.key)
        if found is None:
            return None
        tally = Tally(found.games, found.wins, found.total, found.squares)
        new_rank = found.best_rank if found.games_at_best_rank == found.games else None
        return cls(level, tally, bytes.fromhex(found.scores), new_rank)

    @property
    def average_before(self) -> Fraction | None:
        """Without the latest game."""
        tally = self.tally
        return Fraction(tally.total - self.scores[-1], tally.games - 1) if tally.games > 1 else None

    def around(self, mark: int) -> Scale:
        """An axis with the mark in its middle, and room for the average before and after the latest game."""
        averages = filter(None, (self.tally.average, self.average_before))
        return Scale.around([mark], padding=max(1, *(abs(float(each) - mark) + 0.3 for each in averages)))

    @property
    def distribution(self) -> list[int]:
        return scoring.distribution(self.scores, self.level.rules)

    @property
    def recent_scores(self) -> bytes:
        return self.scores[-scoring.RECENT_GAMES :]

    @cached_property
    def recent(self) -> Tally:
        return Tally.of(self.recent_scores, self.level.rules)

    @property
    def is_improving(self) -> bool:
        """Whether the last ten games are better than all, by enough to show in two decimals."""
        return self.tally.average - self.recent.average >= Fraction(1, 100)

    @cached_property
    def streak(self) -> scoring.Streak:
        """Of games at the level's good mark or below; of wins, on a level without one."""
        return scoring.run_of(self.scores, self.level.good_average or self.level.rules.turns)

    @cached_property
    def trend(self) -> list[tuple[int, float]]:
        """The average after each game, thinned to what a chart can show."""
        return scoring.running_averages(self.scores, _MOST_POINTS)

    @property
    def trend_scale(self) -> Scale:
        averages = [average for _games, average in self.trend]
        return Scale.around([*averages, *filter(None, [self.level.good_average])], padding=0.6)
