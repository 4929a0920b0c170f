"""Two-player matches: starting, finding and saving them, and moving them between one screen and two."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from webapp.match import Match, Seat, Terms, other
from webapp.rules import STANDARD, Level
from webapp.storage.database import db
from webapp.storage.joining import invitations
from webapp.storage.matches import match_seats
from webapp.storage.matches.models import MatchRecord, Result, SeatRecord
from webapp.storage.players.models import Browser

INVITATION_KIND = "match"

_BY_KEY = select(MatchRecord).filter_by(key=bindparam("key"))
_LOCKED = _BY_KEY.with_for_update(key_share=True)
_PULSE = _BY_KEY.with_only_columns(
    MatchRecord.revision, func.coalesce(MatchRecord.finished_at, MatchRecord.moved_at, MatchRecord.started_at)
)


class Pulse(NamedTuple):
    """Enough to tell whether a match has changed, without loading it."""

    revision: int
    last_played_at: datetime


def find(key: str) -> MatchRecord | None:
    return db.session.scalar(_BY_KEY, {"key": key})


def lock(key: str) -> MatchRecord | None:
    """Whatever changes a match holds this lock."""
    return db.session.scalar(_LOCKED, {"key": key})


def pulse(key: str) -> Pulse | None:
    row = db.session.execute(_PULSE, {"key": key}).first()
    return Pulse(*row) if row else None


def start(
    browser: Browser, key: str, level: Level | None, terms: Terms, seats: list[SeatRecord], now: datetime
) -> MatchRecord:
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
    db.session.flush()
    return record


def rematch(record: MatchRecord, browser: Browser, asker: Seat, key: str, now: datetime) -> None:
    """The same players and terms, with the seats swapped. On two screens the other has yet to agree."""
    seats = [match_seats.again(seat, record.is_apart) for seat in reversed(record.seats)]
    following = start(browser, key, record.level, record.terms, seats, now)
    if record.is_apart:
        following.is_apart, following.awaited_seat = True, asker  # Which is now the other's seat.
        record.rematch_key = key
        touch(record)
    match_seats.recognise(following)


def save(record: MatchRecord, match: Match, now: datetime) -> None:
    """Store a move in an open match."""
    record.moves, record.moved_at = "\n".join(map(str, match.moves)), now
    touch(record)
    match_seats.recognise(record)
    if not match.over:
        return
    record.finished_at, record.awaited_seat = now, None
    for seat in record.seats:
        if match_seats.is_credited(record, seat):
            _credit(seat, match, record.level)


def invite(record: MatchRecord, browser: Browser, kept: Seat, now: datetime) -> None:
    """This browser keeps one seat, and offers the other to whoever has the invitation."""
    match_seats.recognise(record)
    if not record.is_apart:
        invitations.withdraw(INVITATION_KIND, record.key)  # Whoever saw an earlier code is not invited.
        for seat in record.seats:
            match_seats.move_to(seat, browser)
    record.is_apart, record.awaited_seat = True, other(kept)
    record.seats[other(kept)].browser_id = None
    invitations.issue(INVITATION_KIND, record.key, now)
    touch(record)


def accept(record: MatchRecord, seat: SeatRecord, browser: Browser, now: datetime) -> None:
    match_seats.move_to(seat, browser)
    record.is_shared, record.awaited_seat, record.moved_at = True, None, now
    touch(record)


def bring_together(record: MatchRecord, browser_id: int | None) -> None:
    """Both seats go to one screen."""
    if record.awaited_seat is not None:
        invitations.withdraw(INVITATION_KIND, record.key)
    if not record.is_shared:
        for seat in record.seats:
            seat.browser_id, seat.is_bound, seat.is_lent = None, False, False
    record.is_apart, record.awaited_seat, record.browser_id = False, None, browser_id
    touch(record)


def touch(record: MatchRecord) -> None:
    """Have the next poll draw the match again."""
    record.revision += 1


def abandon(record: MatchRecord) -> None:
    invitations.withdraw(INVITATION_KIND, record.key)
    db.session.delete(record)


def _credit(seat: SeatRecord, match: Match, level: Level | None) -> None:
    seat.result = {None: Result.DRAWN, seat.seat: Result.WON}.get(match.leader, Result.LOST)
    if level is STANDARD:
        scores = match.breaker_scores(seat.seat)
        seat.standard_rounds, seat.standard_total = len(scores), sum(scores)
