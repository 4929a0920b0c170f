"""Pages of the leaderboard, from the stored totals of all time or of the last 30 days."""

import functools
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnExpressionArgument, Label, Row, bindparam, case, func, select

from webapp.rules import Level
from webapp.scoring import Tally
from webapp.storage.database import db, failures
from webapp.storage.database.paging import Page
from webapp.storage.database.ranking import Ranking
from webapp.storage.players import recent
from webapp.storage.players.models import Player, RecentStanding, Standing, Tier

_SUMS = [Standing.__table__.c[column.name] for column in RecentStanding.__table__.c]
_other = Standing.__table__.alias().c
_AHEAD = select(func.count()).where(
    _other.level_key == Standing.level_key,
    _other.tier == Tier.RANKED,
    _other.average < Standing.average,
)
_WITH_RANK = select(
    *_SUMS, case((Standing.tier == Tier.RANKED, _AHEAD.scalar_subquery() + 1)).label("rank")
).where(Standing.player_id == bindparam("player_id"), Standing.level_key == bindparam("level_key"))


class PlayerEntry:
    def __init__(self, sums: Row[*tuple[Any, ...]], name: str | None, rank: int | None) -> None:
        self.player_id, self.name, self.rank = sums.player_id, name or "", rank
        self.tally = Tally(sums.games, sums.wins, sums.total, sums.squares)
        self.without_luck = sums.without_luck
        # Games whose luck is not worked out yet. Until it is, they count as scored.
        self.pending = sums.games - sums.analysed


@dataclass(frozen=True)
class Leaderboard:
    level: Level
    is_recent: bool
    is_without_luck: bool

    def bring_up_to(self, now: datetime) -> None:
        with suppress(*failures.DATABASE_ERRORS):  # A full disk need not stop people looking.
            while self.is_recent and recent.recount_some(self.level, now):
                pass

    def page(self, number: int, viewer_id: int | None) -> Page[PlayerEntry]:
        places = _ranking(self).page(number, viewer_id)
        return places.map(lambda place: PlayerEntry(place.totals, place.totals.name, place.rank))

    def just_ahead_of(self, figure: float) -> tuple[str, float] | None:
        """The name and figure of the ranked player who is next better."""
        row = _ranking(self).just_ahead_of(figure)
        return (row.name, row.figure) if row else None


def entry_of(player: Player, level: Level) -> PlayerEntry | None:
    """A player's all-time row, also a nameless player's."""
    row = db.session.execute(_WITH_RANK, {"player_id": player.id, "level_key": level.key}).first()
    return PlayerEntry(row, player.name, row.rank) if row else None


def name_of(player_id: ColumnExpressionArgument[Any]) -> Label[str | None]:
    return select(Player.name).where(Player.id == player_id).scalar_subquery().label("name")


@functools.cache
def _ranking(board: Leaderboard) -> Ranking:
    columns = (RecentStanding if board.is_recent else Standing).__table__.c
    figure = columns.without_luck if board.is_without_luck else columns.average
    totals = select(*(columns[column.name] for column in _SUMS)).where(columns.level_key == board.level.key)
    ranked_by = (columns.player_id.label("id"), figure.label("figure"), name_of(columns.player_id))
    return Ranking(totals.add_columns(*ranked_by), are_stored=True)
