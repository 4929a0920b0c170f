"""Matches won, drawn and lost: the two-player leaderboard, and head-to-head records."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from sqlalchemy import Label, Row, case, func, or_, select
from sqlalchemy.orm import aliased

from webapp.storage.database import db
from webapp.storage.leaderboard import PAGE_SIZE
from webapp.storage.match_models import Result, SeatRecord
from webapp.storage.models import Player

MOST_OPPONENTS = 50


class Record(NamedTuple):
    won: int
    drawn: int
    lost: int


@dataclass(frozen=True)
class Entry:
    rank: int
    player_id: int
    name: str
    record: Record
    rounds: int  # As breaker, in Classic on Standard.
    average: Fraction | None


@dataclass(frozen=True)
class Page:
    entries: list[Entry]  # With the viewer's own before or after them, if it belongs on another page.
    players: int


@dataclass(frozen=True)
class HeadToHead:
    """Against a player; without an id, against a guest; without a name too, against deleted players."""

    player_id: int | None
    name: str | None
    record: Record


def page(number: int, viewer_id: int | None) -> Page:
    """Most wins first, then most draws, then fewest losses. Equal records share a rank."""
    totals = (
        select(
            SeatRecord.player_id,
            *_counted_results(),
            func.sum(SeatRecord.standard_rounds).label("rounds"),
            func.sum(SeatRecord.standard_total).label("total"),
        )
        .where(SeatRecord.player_id.is_not(None), SeatRecord.result.is_not(None))
        .group_by(SeatRecord.player_id)
        .subquery()
    )
    merit = (totals.c.won.desc(), totals.c.drawn.desc(), totals.c.lost)
    ranked = select(
        totals,
        func.rank().over(order_by=merit).label("rank"),
        func.row_number().over(order_by=(*merit, totals.c.player_id)).label("place"),
    ).cte("ranked")
    on_page = ranked.c.place.between((number - 1) * PAGE_SIZE + 1, number * PAGE_SIZE)
    players = select(func.count()).select_from(ranked).correlate(None).scalar_subquery()
    rows = db.session.execute(
        select(ranked, Player.name, on_page.label("on_page"), players.label("players"))
        .join(Player, Player.id == ranked.c.player_id)
        .where(or_(on_page, ranked.c.player_id == viewer_id))
        .order_by(ranked.c.place)
    ).all()
    if not any(row.on_page for row in rows):
        return Page([], 0)
    return Page([_entry(row) for row in rows], rows[0].players)


def head_to_head(player: Player) -> list[HeadToHead]:
    """The most frequent opponents first."""
    opposite = aliased(SeatRecord)
    # A player whom the match did not credit was a guest in it.
    credited_id = case((opposite.result.is_not(None), opposite.player_id))
    name = func.coalesce(Player.name, opposite.guest_name)
    rows = db.session.execute(
        select(credited_id, name, *_counted_results())
        .select_from(SeatRecord)
        .join(opposite, (opposite.match_id == SeatRecord.match_id) & (opposite.seat != SeatRecord.seat))
        .outerjoin(Player, Player.id == opposite.player_id)
        .where(SeatRecord.player_id == player.id, SeatRecord.result.is_not(None))
        .group_by(credited_id, name)
        .order_by(func.count().desc(), func.max(SeatRecord.match_id).desc())
        .limit(MOST_OPPONENTS)
    )
    return [HeadToHead(player_id, name, Record(*counts)) for player_id, name, *counts in rows]


def _counted_results() -> list[Label[int]]:
    return [func.count().filter(SeatRecord.result == result).label(result.value) for result in Result]


def _entry(row: Row[Any]) -> Entry:
    average = Fraction(row.total, row.rounds) if row.rounds else None
    return Entry(row.rank, row.player_id, row.name, Record(row.won, row.drawn, row.lost), row.rounds, average)
