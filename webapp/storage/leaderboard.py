"""Pages of the leaderboard, from the running totals or from recent games."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import CTE, ColumnElement, Double, Integer, Row, Select, bindparam, case, cast, func, select

from webapp.rules import Level
from webapp.scoring import GAMES_TO_RANK, Tally
from webapp.storage.database import db
from webapp.storage.models import LUCK_UNIT, GameRecord, Kind, Player, Standing, Tier

PAGE_SIZE = 50

Order = Literal["average", "without_luck"]
_Query = Select[*tuple[Any, ...]]

_other = Standing.__table__.alias().c
_AHEAD = select(func.count()).where(
    _other.level_key == Standing.level_key,
    _other.tier == Tier.RANKED,
    _other.average < Standing.average,
)
_WITH_RANK = select(
    Standing.__table__, case((Standing.tier == Tier.RANKED, _AHEAD.scalar_subquery() + 1)).label("rank")
).where(Standing.player_id == bindparam("player_id"), Standing.level_key == bindparam("level_key"))


@dataclass(frozen=True)
class Entry:
    rank: int | None
    player_id: int
    name: str
    tally: Tally
    without_luck: float
    pending: int  # Games whose luck is not worked out yet. Until it is, they count as scored.


@dataclass(frozen=True)
class Page:
    entries: list[Entry]  # With the viewer's own before or after them, if it belongs on another page.
    players: int


def page(level: Level, since: datetime | None, order: Order, number: int, viewer_id: int | None) -> Page:
    """Everyone is sorted by one figure alone; the other figures are read for the rows that are shown."""
    sorting, naming = _queries(level, order, is_recent=since is not None)
    skipped = (number - 1) * PAGE_SIZE

    def named_rows(player_ids: Iterable[int]) -> Sequence[Row[Any]]:
        return db.session.execute(naming, {"since": since, "player_ids": list(player_ids)}).all()

    own = named_rows([viewer_id]) if viewer_id else []
    viewers_figure = getattr(own[0], order) if own else 0
    values = {"since": since, "skipped": skipped, "size": PAGE_SIZE, "viewers_figure": viewers_figure}
    places = db.session.execute(sorting, values).all()
    if not places:
        return Page([], 0)

    # Equal figures share a rank, also across pages.
    first = places[0]
    rank_of_figure = {first.figure: skipped - first.level_with_page + 1}
    ranks = {row.player_id: first.ahead_of_viewer + 1 for row in own}
    for place, row in enumerate(places, start=skipped + 1):
        ranks[row.player_id] = rank_of_figure.setdefault(row.figure, place)
    rows = sorted(named_rows(ranks), key=lambda row: (row.tier, getattr(row, order), row.player_id))
    players = first.ahead_of_viewer + first.other_ranked + first.unranked
    return Page([_entry(row, row.name, ranks[row.player_id]) for row in rows], players)


def entry_of(player: Player, level: Level) -> Entry | None:
    """A player's all-time row, also a nameless player's."""
    row = db.session.execute(_WITH_RANK, {"player_id": player.id, "level_key": level.key}).first()
    return _entry(row, player.name or "", row.rank) if row else None


@functools.cache
def _queries(level: Level, order: Order, is_recent: bool) -> tuple[_Query, _Query]:
    totals = _recent_totals(level) if is_recent else _all_totals(level)
    columns = totals.selected_columns
    sortable = totals.with_only_columns(columns.player_id, columns.tier, columns[order].label("figure")).cte()
    # Recent games are summed once and kept; the running totals are read straight from their index.
    return _places(sortable.prefix_with("MATERIALIZED" if is_recent else "NOT MATERIALIZED")), _named(totals)


def _places(sortable: CTE) -> _Query:
    """A page of players in order. The counts give ranks and the total in one pass through the index."""
    tier, figure, player_id = sortable.c.tier, sortable.c.figure, sortable.c.player_id
    in_order = select(sortable).where(tier < Tier.NAMELESS).order_by(tier, figure, player_id)
    skipped, size = bindparam("skipped", type_=Integer), bindparam("size", type_=Integer)
    listed = in_order.offset(skipped).limit(size).cte("listed")
    as_listed = (listed.c.tier, listed.c.figure, listed.c.player_id)

    def of_first(column: ColumnElement[Any]) -> ColumnElement[Any]:
        return select(column).order_by(*as_listed).limit(1).correlate(None).scalar_subquery()

    def count(*conditions: ColumnElement[bool]) -> ColumnElement[int]:
        return select(func.count()).select_from(sortable).where(*conditions).scalar_subquery()

    is_ranked, viewers_figure = tier == Tier.RANKED, bindparam("viewers_figure", type_=Double)
    is_level = (figure == of_first(listed.c.figure), player_id < of_first(listed.c.player_id))
    return select(
        listed,
        count(is_ranked, *is_level).label("level_with_page"),
        count(is_ranked, figure < viewers_figure).label("ahead_of_viewer"),
        count(is_ranked, figure >= viewers_figure).label("other_ranked"),
        count(tier == Tier.TOO_FEW_GAMES).label("unranked"),
    ).order_by(*as_listed)


def _named(totals: _Query) -> _Query:
    is_wanted = totals.selected_columns.player_id.in_(bindparam("player_ids", expanding=True))
    wanted = totals.where(is_wanted).subquery()
    query = select(wanted, Player.name).join(Player, Player.id == wanted.c.player_id)
    return query.where(Player.name.is_not(None))


def _entry(sums: Row[Any], name: str, rank: int | None) -> Entry:
    tally = Tally(sums.games, sums.wins, sums.total, sums.squares)
    shown_rank = rank if sums.tier == Tier.RANKED else None
    return Entry(shown_rank, sums.player_id, name, tally, sums.without_luck, sums.games - sums.analysed)


def _all_totals(level: Level) -> _Query:
    return select(Standing.__table__).where(Standing.level_key == level.key)


def _recent_totals(level: Level) -> _Query:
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
