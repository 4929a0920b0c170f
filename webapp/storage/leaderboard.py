"""Pages of the leaderboard, from the running totals or from recent games."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import CTE, ColumnElement, Double, Row, Select, bindparam, case, cast, func, select

from webapp.rules import Level
from webapp.scoring import GAMES_TO_RANK, Tally
from webapp.storage.database import db
from webapp.storage.models import LUCK_UNIT, GameRecord, Kind, Player, Standing, Tier

PAGE_SIZE = 50

Order = Literal["average", "without_luck"]
_Totals = Select[*tuple[Any, ...]]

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
    totals = _recent_totals(level, since) if since else _all_totals(level)
    own = _named_rows(totals, [viewer_id]) if viewer_id else []
    columns = totals.selected_columns
    sortable = totals.with_only_columns(columns.player_id, columns.tier, columns[order].label("figure")).cte()
    # Recent games are summed once and kept; the running totals are read straight from their index.
    sortable = sortable.prefix_with("MATERIALIZED" if since else "NOT MATERIALIZED")
    skipped = (number - 1) * PAGE_SIZE
    places = _places(sortable, skipped, getattr(own[0], order) if own else 0)
    if not places:
        return Page([], 0)

    # Equal figures share a rank, also across pages.
    rank_of_figure = {places[0].figure: places[0].ahead_of_page + 1}
    ranks = {row.player_id: places[0].ahead_of_viewer + 1 for row in own}
    for place, row in enumerate(places, start=skipped + 1):
        ranks[row.player_id] = rank_of_figure.setdefault(row.figure, place)
    rows = sorted(_named_rows(totals, ranks), key=lambda row: (row.tier, getattr(row, order), row.player_id))
    return Page([_entry(row, row.name, ranks[row.player_id]) for row in rows], places[0].players)


def entry_of(player: Player, level: Level) -> Entry | None:
    """A player's all-time row, also a nameless player's."""
    row = db.session.execute(_WITH_RANK, {"player_id": player.id, "level_key": level.key}).first()
    return _entry(row, player.name or "", row.rank) if row else None


def _places(sortable: CTE, skipped: int, viewers_figure: float) -> list[Row[Any]]:
    """A page of players in order, with counts of all players and of those ahead of page and viewer."""
    tier, figure = sortable.c.tier, sortable.c.figure
    in_order = select(sortable).where(tier < Tier.NAMELESS).order_by(tier, figure, sortable.c.player_id)
    listed = in_order.offset(skipped).limit(PAGE_SIZE).cte("listed")
    first = select(func.min(listed.c.figure)).where(listed.c.tier == Tier.RANKED).correlate(None)

    def count(*conditions: ColumnElement[bool]) -> ColumnElement[int]:
        return select(func.count()).select_from(sortable).where(*conditions).scalar_subquery()

    query = select(
        listed,
        count(tier < Tier.NAMELESS).label("players"),
        count(tier == Tier.RANKED, figure < first.scalar_subquery()).label("ahead_of_page"),
        count(tier == Tier.RANKED, figure < viewers_figure).label("ahead_of_viewer"),
    )
    return list(db.session.execute(query.order_by(listed.c.tier, listed.c.figure, listed.c.player_id)))


def _named_rows(totals: _Totals, player_ids: Iterable[int]) -> list[Row[Any]]:
    wanted = totals.where(totals.selected_columns.player_id.in_(list(player_ids))).subquery()
    query = select(wanted, Player.name).join(Player, Player.id == wanted.c.player_id)
    return list(db.session.execute(query.where(Player.name.is_not(None))))


def _entry(sums: Row[Any], name: str, rank: int | None) -> Entry:
    tally = Tally(sums.games, sums.wins, sums.total, sums.squares)
    shown_rank = rank if sums.tier == Tier.RANKED else None
    return Entry(shown_rank, sums.player_id, name, tally, sums.without_luck, sums.games - sums.analysed)


def _all_totals(level: Level) -> _Totals:
    return select(Standing.__table__).where(Standing.level_key == level.key)


def _recent_totals(level: Level, since: datetime) -> _Totals:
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
    recent = query.filter_by(kind=Kind.RATED, level_key=level.key).where(GameRecord.finished_at >= since)
    return recent.group_by(GameRecord.player_id)
