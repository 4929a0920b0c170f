"""Pages of the leaderboard, from the running totals or from recent games."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import CTE, ColumnElement, Double, Row, case, cast, false, func, select, true, union_all

from webapp.rules import Level
from webapp.scoring import GAMES_TO_RANK, Tally
from webapp.storage.database import db
from webapp.storage.models import LUCK_UNIT, GameRecord, Kind, Player, Standing, Tier

PAGE_SIZE = 50

Order = Literal["average", "without_luck"]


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
    """One statement gives the page, the viewer's row and both ranks, so recent games are summed only once."""
    totals = _recent_totals(level, since) if since else _all_totals(level)
    figure = totals.c[order]
    listed = (
        select(totals.c.player_id, totals.c.tier, figure.label("figure"))
        .order_by(totals.c.tier, figure, totals.c.player_id)
        .offset((number - 1) * PAGE_SIZE)
        .limit(PAGE_SIZE)
        .cte("listed")
    )
    own = select(figure).where(totals.c.player_id == viewer_id).correlate(None).scalar_subquery()
    first = select(func.min(listed.c.figure)).where(listed.c.tier == Tier.RANKED).scalar_subquery()
    shown = union_all(
        select(totals, true().label("on_page")).where(totals.c.player_id.in_(select(listed.c.player_id))),
        select(totals, false().label("on_page")).where(totals.c.player_id == viewer_id),
    ).subquery()

    def count(*conditions: ColumnElement[bool]) -> ColumnElement[int]:
        return select(func.count()).select_from(totals).where(*conditions).correlate(None).scalar_subquery()

    rows = db.session.execute(
        select(
            shown,
            Player.name,
            count().label("players"),
            count(totals.c.tier == Tier.RANKED, figure < first).label("ahead_of_page"),
            count(totals.c.tier == Tier.RANKED, figure < own).label("ahead_of_viewer"),
        )
        .join(Player, Player.id == shown.c.player_id)
        .order_by(shown.c.tier, shown.c[order], shown.c.player_id)
    ).all()
    ranks = _ranks([row for row in rows if row.on_page], order, (number - 1) * PAGE_SIZE)
    if not ranks:
        return Page([], 0)
    once_each = {row.player_id: row for row in rows}.values()
    entries = [_entry(row, ranks.get(row.player_id, row.ahead_of_viewer + 1)) for row in once_each]
    return Page(entries, rows[0].players)


def entry_of(player: Player, level: Level) -> Entry | None:
    """A player's all-time row, also a nameless player's."""
    standing = db.session.get(Standing, (player.id, level.key))
    if standing is None:
        return None
    ahead = select(func.count()).select_from(Standing).filter_by(level_key=level.key, tier=Tier.RANKED)
    rank = None
    if standing.tier == Tier.RANKED:
        rank = 1 + db.session.scalars(ahead.where(Standing.average < standing.average)).one()
    tally = Tally(standing.games, standing.wins, standing.total, standing.squares)
    pending = standing.games - standing.analysed
    return Entry(rank, player.id, player.name or "", tally, standing.without_luck, pending)


def _ranks(rows: list[Row[Any]], order: Order, skipped: int) -> dict[int, int]:
    """By player. Equal figures share a rank, also across pages."""
    ranks: dict[float, int] = {getattr(row, order): row.ahead_of_page + 1 for row in rows[:1]}
    places = enumerate(rows, start=skipped + 1)
    return {row.player_id: ranks.setdefault(getattr(row, order), place) for place, row in places}


def _entry(row: Row[Any], rank: int) -> Entry:
    tally = Tally(row.games, row.wins, row.total, row.squares)
    shown_rank = rank if row.tier == Tier.RANKED else None
    return Entry(shown_rank, row.player_id, row.name, tally, row.without_luck, row.games - row.analysed)


def _all_totals(level: Level) -> CTE:
    query = select(Standing).where(Standing.level_key == level.key, Standing.tier < Tier.NAMELESS)
    return query.cte("totals").prefix_with("NOT MATERIALIZED")


def _recent_totals(level: Level, since: datetime) -> CTE:
    score = GameRecord.score
    sums = (
        select(
            GameRecord.player_id,
            func.count().label("games"),
            func.count().filter(score <= level.rules.turns).label("wins"),
            func.sum(score).label("total"),
            func.sum(score * score).label("squares"),
            func.count(GameRecord.luck).label("analysed"),
            func.coalesce(func.sum(GameRecord.luck), 0).label("luck"),
        )
        .where(
            GameRecord.kind == Kind.RATED, GameRecord.level_key == level.key, GameRecord.finished_at >= since
        )
        .group_by(GameRecord.player_id)
        .subquery()
    )
    games = cast(sums.c.games, Double)
    query = select(
        sums,
        case((sums.c.games >= GAMES_TO_RANK, int(Tier.RANKED)), else_=int(Tier.TOO_FEW_GAMES)).label("tier"),
        (sums.c.total / games).label("average"),
        ((sums.c.total * LUCK_UNIT + sums.c.luck) / (games * LUCK_UNIT)).label("without_luck"),
    )
    named = query.join(Player, Player.id == sums.c.player_id).where(Player.name.is_not(None))
    return named.cte("totals").prefix_with("MATERIALIZED")
