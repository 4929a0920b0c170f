"""Matches won, drawn and lost: the two-player leaderboard, and head-to-head records."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from sqlalchemy import case, func, select
from sqlalchemy.orm import aliased

from webapp.solvers.rivals import RIVALS, Rival
from webapp.storage.database import db
from webapp.storage.database.paging import Page
from webapp.storage.database.ranking import RankedRow, Ranking
from webapp.storage.database.statements import adding_up, run
from webapp.storage.matches.models import MatchResult, MatchTotals, SeatRecord, stand_in_name
from webapp.storage.players.leaderboard import name_of
from webapp.storage.players.models import Player

MOST_OPPONENTS = 50
# Most wins first, then most draws, then fewest losses: the three are the digits of one figure.
WEIGHTS: dict[str, float] = {MatchResult.WON: -1e10, MatchResult.DRAWN: -1e5, MatchResult.LOST: 1}

_player = MatchTotals.player_id
_RANKING = Ranking(select(MatchTotals.__table__, _player.label("id"), name_of(_player)), are_stored=True)


class Record(NamedTuple):
    won: int
    drawn: int
    lost: int


class MatchEntry:
    def __init__(self, place: RankedRow) -> None:
        self.rank, row = place
        self.player_id, self.name, self.record = row.id, row.name, Record(row.won, row.drawn, row.lost)
        self.rounds = row.rounds  # As breaker, in Classic on Standard.
        self.average = Fraction(row.total, row.rounds) if row.rounds else None


class HeadToHead(NamedTuple):
    """Against a rival or a player. Without an id that is a guest, and without a name, deleted players."""

    rival: Rival | None
    player_id: int | None
    name: str | None
    record: Record


def count(seats: Iterable[SeatRecord]) -> None:
    """Add a match that has just ended. In the order of ids, so that two that end together cannot deadlock."""
    credited = {seat.player.id: seat for seat in seats if seat.player and seat.result and seat.is_ranked}
    for player_id, seat in sorted(credited.items()):
        sums = {result.value: int(seat.result == result) for result in MatchResult}
        sums |= {"player_id": player_id, "rounds": seat.standard_rounds, "total": seat.standard_total}
        run(adding_up(MatchTotals), {**sums, "figure": WEIGHTS[str(seat.result)]})


def page(number: int, viewer_id: int | None) -> Page[MatchEntry]:
    return _RANKING.page(number, viewer_id).map(MatchEntry)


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
        select(*who, *(func.count().filter(SeatRecord.result == result) for result in MatchResult))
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
