"""Pages of the leaderboard, from the running totals or from recent games."""

import functools
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import (
    ColumnExpressionArgument,
    Double,
    Label,
    Row,
    bindparam,
    case,
    cast,
    func,
    select,
)

from webapp.rules import Level
from webapp.scoring import GAMES_TO_RANK, Tally
from webapp.storage.database import db
from webapp.storage.database.paging import Page
from webapp.storage.database.ranking import Query, Ranking
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.players.models import LUCK_UNIT, Player, Standing, Tier

Order = Literal["average", "without_luck"]

_SUMS = [column for column in Standing.__table__.c if column.name != "scores"]
_other = Standing.__table__.alias().c
_AHEAD = select(func.count()).where(
    _other.level_key == Standing.level_key,
    _other.tier == Tier.RANKED,
    _other.average < Standing.average,
)
_WITH_RANK = select(
    *_SUMS, case((Standing.tier == Tier.RANKED, _AHEAD.scalar_subquery() + 1)).label("rank")
).where(Standing.player_id == bindparam("player_id"), Standing.level_key == bindparam("level_key"))


@dataclass(frozen=True)
class Entry:
    rank: int | None
    player_id: int
    name: str
    tally: Tally
    without_luck: float
    pending: int  # Games whose luck is not worked out yet. Until it is, they count as scored.


def page(
    level: Level, since: datetime | None, order: Order, number: int, viewer_id: int | None
) -> Page[Entry]:
    places = _ranking(level, order, is_recent=since is not None).page(number, viewer_id, since=since)
    return places.map(lambda place: _entry(place.totals, place.totals.name, place.rank))


def entry_of(player: Player, level: Level) -> Entry | None:
    """A player's all-time row, also a nameless player's."""
    row = db.session.execute(_WITH_RANK, {"player_id": player.id, "level_key": level.key}).first()
    return _entry(row, player.name or "", row.rank) if row else None


def name_of(player_id: ColumnExpressionArgument[Any]) -> Label[str | None]:
    return select(Player.name).where(Player.id == player_id).scalar_subquery().label("name")


@functools.cache
def _ranking(level: Level, order: Order, is_recent: bool) -> Ranking:
    totals = _recent_totals(level) if is_recent else _all_totals(level)
    columns = totals.selected_columns
    ranked_by = (columns.player_id.label("id"), columns[order].label("figure"), name_of(columns.player_id))
    return Ranking(totals.add_columns(*ranked_by), are_stored=not is_recent)


def _entry(sums: Row[*tuple[Any, ...]], name: str, rank: int | None) -> Entry:
    tally = Tally(sums.games, sums.wins, sums.total, sums.squares)
    return Entry(rank, sums.player_id, name, tally, sums.without_luck, sums.games - sums.analysed)


def _all_totals(level: Level) -> Query:
    return select(*_SUMS).where(Standing.level_key == level.key)


def _recent_totals(level: Level) -> Query:
    """The columns of Standing, summed over recent games."""
    score, games = GameRecord.score, func.count()
    total, luck = func.sum(score), func.coalesce(func.sum(GameRecord.luck), 0)
    tier = case(
        (GameRecord.player_id.in_(select(Player.id).filter_by(name_key=None)), int(Tier.NAMELESS)),
        (games >= GAMES_TO_RANK, int(Tier.RANKED)),
        else_=int(Tier.TOO_FEW_GAMES),
    )
    query = select(
        GameRecord.player_id,
        games.label("games"),
        games.filter(score <= level.rules.turns).label("wins"),
        total.label("total"),
        func.sum(score * score).label("squares"),
        func.count(GameRecord.luck).label("analysed"),
        tier.label("tier"),
        (total / cast(games, Double)).label("average"),
        ((total * LUCK_UNIT + luck) / (cast(games, Double) * LUCK_UNIT)).label("without_luck"),
    )
    recent = query.filter_by(kind=Kind.RATED, level_key=level.key).where(
        GameRecord.finished_at >= bindparam("since")
    )
    return recent.group_by(GameRecord.player_id)
