"""Two-player matches: seating the players, and finding and saving matches."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Select, select

from webapp.match import Match, Terms
from webapp.rules import STANDARD, Level
from webapp.storage import players
from webapp.storage.database import db
from webapp.storage.match_models import MatchRecord, Result, SeatRecord
from webapp.storage.models import Browser, Player, SignIn


def find(key: str) -> MatchRecord | None:
    return db.session.scalar(select(MatchRecord).filter_by(key=key))


def lock(key: str) -> MatchRecord | None:
    """Whatever changes a match holds this lock."""
    return db.session.scalar(select(MatchRecord).filter_by(key=key).with_for_update(key_share=True))


def open_in(browser: Browser, most: int) -> Sequence[MatchRecord]:
    """Newest first."""
    return db.session.scalars(_newest_in(browser).where(MatchRecord.finished_at.is_(None)).limit(most)).all()


def finished_in(browser: Browser, most: int) -> Sequence[MatchRecord]:
    """Newest first."""
    query = _newest_in(browser).where(MatchRecord.finished_at.is_not(None))
    return db.session.scalars(query.limit(most)).all()


def seat_named(browser: Browser, name: str, now: datetime) -> SeatRecord:
    """A seat for a player of this browser, new if need be; for a guest, if the name is somebody else's."""
    player = players.find_by_name(name) or players.create(browser, now, name)
    return SeatRecord(player=player) if is_signed_in(browser.id, player) else SeatRecord(guest_name=name)


def same_seat(seat: SeatRecord) -> SeatRecord:
    """A seat in another match for whoever has this one."""
    return SeatRecord(player=seat.player, guest_name=seat.guest_name)


def is_signed_in(browser_id: int | None, player: Player) -> bool:
    return db.session.get(SignIn, (browser_id, player.id)) is not None


def start(
    browser: Browser, key: str, level: Level | None, terms: Terms, seats: list[SeatRecord], now: datetime
) -> None:
    for number, seat in enumerate(seats):
        seat.seat = number
    record = MatchRecord(
        key=key,
        browser_id=browser.id,
        level_key=level.key if level else None,
        rules=terms.rules,
        format=terms.format,
        rounds=terms.rounds,
        by_hand=terms.by_hand,
        moves="",
        started_at=now,
        seats=seats,
    )
    db.session.add(record)


def save(record: MatchRecord, match: Match, now: datetime) -> None:
    """Store a move in an open match."""
    record.moves = "\n".join(map(str, match.moves))
    if not match.over:
        return
    record.finished_at = now
    for seat in record.seats:
        # Once a player has signed out, anybody may have played on in their seat.
        if seat.player and is_signed_in(record.browser_id, seat.player):
            _credit(seat, match, record.level)


def abandon(record: MatchRecord) -> None:
    db.session.delete(record)


def _credit(seat: SeatRecord, match: Match, level: Level | None) -> None:
    seat.result = {None: Result.DRAWN, seat.seat: Result.WON}.get(match.leader, Result.LOST)
    if level is STANDARD:
        scores = match.breaker_scores(seat.seat)
        seat.standard_rounds, seat.standard_total = len(scores), sum(scores)


def _newest_in(browser: Browser) -> Select[MatchRecord]:
    return select(MatchRecord).filter_by(browser_id=browser.id).order_by(MatchRecord.id.desc())
