"""Matches won, drawn and lost: the two-player leaderboard, and head-to-head records."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from sqlalchemy import Double, Label, case, cast, func, literal, select
from sqlalchemy.orm import aliased

from webapp.solvers.rivals import RIVALS, Rival
from webapp.storage.database import db
from webapp.storage.database.paging import Page
from webapp.storage.database.ranking import RankedRow, Ranking
from webapp.storage.matches.models import MatchResult, SeatRecord, stand_in_name
from webapp.storage.players.leaderboard import name_of
from webapp.storage.players.models import Player, Tier

MOST_OPPONENTS = 50
_MOST_MATCHES = 100_000  # Wins, draws and losses are ranked as the digits of one number in this base.


class Record(NamedTuple):
    won: int
    drawn: int
    lost: int


@dataclass(frozen=True)
class MatchEntry:
    rank: int | None
    player_id: int
    name: str
    record: Record
    rounds: int  # As breaker, in Classic on Standard.
    average: Fraction | None


@dataclass(frozen=True)
class HeadToHead:
    """Against a rival or a player. Without an id that is a guest, and without a name, deleted players."""

    rival: Rival | None
    player_id: int | None
    name: str | None
    record: Record


def page(number: int, viewer_id: int | None) -> Page[MatchEntry]:
    """Most wins first, then most draws, then fewest losses."""
    won, drawn, lost = _counted_results()
    totals = select(
        SeatRecord.player_id.label("id"),
        name_of(SeatRecord.player_id),
        literal(int(Tier.RANKED)).label("tier"),
        cast(lost - (drawn + won * _MOST_MATCHES) * _MOST_MATCHES, Double).label("figure"),
        won,
        drawn,
        lost,
        func.sum(SeatRecord.standard_rounds).label("rounds"),
        func.sum(SeatRecord.standard_total).label("total"),
    )
    credited = totals.where(
        SeatRecord.player_id.is_not(None), SeatRecord.result.is_not(None), SeatRecord.is_ranked
    )
    return Ranking(credited.group_by(SeatRecord.player_id)).page(number, viewer_id).map(_entry)


def head_to_head(player: Player) -> list[HeadToHead]:
    """The most frequent opponents first."""
    opposite = aliased(SeatRecord)
    # A player whom the match did not credit was a guest in it.
    credited_id = case((opposite.result.is_not(None), opposite.player_id))
    who = (
        opposite.rival_key,
        credited_id,
        func.coalesce(Player.name, opposite.guest_name),
        opposite.stand_in,
    )
    rows = db.session.execute(
        select(*who, *_counted_results())
        .select_from(SeatRecord)
        .join(opposite, (opposite.match_id == SeatRecord.match_id) & (opposite.seat != SeatRecord.seat))
        .outerjoin(Player, Player.id == opposite.player_id)
        .where(SeatRecord.player_id == player.id, SeatRecord.result.is_not(None))
        .group_by(*who)
        .order_by(func.count().desc(), func.max(SeatRecord.match_id).desc())
        .limit(MOST_OPPONENTS)
    )
    return [
        HeadToHead(RIVALS.get(key), player_id, stand_in_name(number) if number else name, Record(*counts))
        for key, player_id, name, number, *counts in rows
    ]


def rivals_beaten_by(player: Player) -> set[str | None]:
    won = select(SeatRecord.match_id).filter_by(player_id=player.id, result=MatchResult.WON, is_ranked=False)
    return set(
        db.session.scalars(select(SeatRecord.rival_key).where(SeatRecord.match_id.in_(won)).distinct())
    )


def _counted_results() -> list[Label[int]]:
    return [func.count().filter(SeatRecord.result == result).label(result.value) for result in MatchResult]


def _entry(place: RankedRow) -> MatchEntry:
    row = place.totals
    average = Fraction(row.total, row.rounds) if row.rounds else None
    return MatchEntry(place.rank, row.id, row.name, Record(row.won, row.drawn, row.lost), row.rounds, average)
