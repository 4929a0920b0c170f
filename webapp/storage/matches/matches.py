"""Two-player matches: starting, finding and saving them, and moving them between one screen and two."""

from datetime import datetime

from sqlalchemy import bindparam, select

from webapp.match import Match, MatchTerms, Seat, TurnTask, other
from webapp.match.moves import ChangeCode, CorrectReply, HideCode, MatchMove, Ready
from webapp.rules import STANDARD, Level
from webapp.storage.database import db
from webapp.storage.joining import invitations
from webapp.storage.matches import match_records, match_seats
from webapp.storage.matches.models import MatchRecord, MatchResult, SeatRecord
from webapp.storage.players.models import Browser

INVITATION_KIND = "match"

_BY_KEY = select(MatchRecord).filter_by(key=bindparam("key"))
_LOCKED = _BY_KEY.with_for_update(key_share=True)
_REVISION = _BY_KEY.with_only_columns(MatchRecord.revision)


def find(key: str) -> MatchRecord | None:
    return db.session.scalar(_BY_KEY, {"key": key})


def lock(key: str) -> MatchRecord | None:
    """Whatever changes a match holds this lock."""
    return db.session.scalar(_LOCKED, {"key": key})


def lock_earlier(key: str) -> MatchRecord | None:
    """The match of which this is the rematch. Of two matches, the earlier is always locked first."""
    return db.session.scalar(select(MatchRecord).filter_by(rematch_key=key).with_for_update(key_share=True))


def revision_of(key: str) -> int | None:
    return db.session.scalar(_REVISION, {"key": key})


def has_offer(record: MatchRecord) -> bool:
    """Whether its rematch is waiting for a yes."""
    following = find(record.rematch_key) if record.rematch_key else None
    return following is not None and following.awaited_seat is not None


def start(
    browser: Browser, key: str, level: Level | None, terms: MatchTerms, seats: list[SeatRecord], now: datetime
) -> MatchRecord:
    has_rival = any(seat.rival_key for seat in seats)
    for number, seat in enumerate(seats):
        seat.seat, seat.is_ranked = number, not (has_rival or any(each.has_ticks for each in seats))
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
        is_apart=has_rival,
        seats=seats,
    )
    db.session.add(record)
    db.session.flush()
    _let_rival_hide(record, record.match, now)
    return record


def rematch(record: MatchRecord, browser: Browser, asker: Seat, key: str, now: datetime) -> None:
    """The same players and terms, with the seats swapped. On two screens the other has yet to agree."""
    seats = [match_seats.again(seat, record.is_apart) for seat in reversed(record.seats)]
    following = start(browser, key, record.level, record.terms, seats, now)
    if record.is_on_two_screens:
        following.is_apart, following.awaited_seat = True, asker  # Swapped, so the opponent's.
        record.rematch_key = key
    match_seats.recognise(following)


def play(record: MatchRecord, move: MatchMove, now: datetime) -> None:
    """Make a move and store it, whoever made it. A RuleError leaves the match as it was."""
    before = record.match
    match = before.play(move)
    record.moves = f"{record.moves}\n{move}".lstrip()
    # A move that does not pass the turn must not restart the wait after which the other may claim a win.
    if not isinstance(move, ChangeCode | CorrectReply | Ready) or match.round.due != before.round.due:
        record.moved_at = now
    match_seats.recognise(record)
    _let_rival_hide(record, match, now)
    if match.over:
        record.finished_at, record.awaited_seat = now, None
        for seat in record.seats:
            if match_seats.is_credited(record, seat):
                _credit(seat, match, record.level)
        match_records.count(record.seats)


def invite(record: MatchRecord, browser: Browser, kept: Seat, now: datetime) -> None:
    """This browser keeps one seat, and offers the other to whoever has the invitation."""
    match_seats.recognise(record)
    if not record.is_apart:
        record.parted_after = len(record.match.moves)
        invitations.withdraw(INVITATION_KIND, record.key)  # Whoever saw an earlier code is not invited.
        for seat in record.seats:
            match_seats.move_to(seat, browser)
    record.is_apart, record.awaited_seat, record.moved_at = True, other(kept), now
    record.seats[other(kept)].browser_id = None
    invitations.issue(INVITATION_KIND, record.key, now)


def accept(record: MatchRecord, seat: SeatRecord, browser: Browser, now: datetime) -> None:
    match_seats.move_to(seat, browser)
    record.is_shared, record.awaited_seat, record.moved_at = True, None, now


def bring_together(record: MatchRecord, browser_id: int | None) -> None:
    """Both seats go to one screen."""
    if record.awaited_seat is not None:
        invitations.withdraw(INVITATION_KIND, record.key)
    if not record.is_shared:
        for seat in record.seats:
            seat.browser_id, seat.is_bound, seat.is_lent = None, False, False
    record.is_apart, record.awaited_seat, record.browser_id = False, None, browser_id


def abandon(record: MatchRecord, earlier: MatchRecord | None) -> None:
    if earlier:
        earlier.rematch_key = None
    invitations.withdraw(INVITATION_KIND, record.key)
    db.session.delete(record)


def _let_rival_hide(record: MatchRecord, match: Match, now: datetime) -> None:
    """A rival's code needs no thought, so it is hidden as soon as it is due."""
    for turn in match.round.due:
        if (turn.task, turn.seat) == (TurnTask.CODE, match.terms.rival_seat):
            play(record, HideCode(turn.seat, match.terms.rules.random_code()), now)


def _credit(seat: SeatRecord, match: Match, level: Level | None) -> None:
    seat.result = {None: MatchResult.DRAWN, seat.seat: MatchResult.WON}.get(match.leader, MatchResult.LOST)
    if level is STANDARD:
        scores = match.breaker_scores(seat.seat)
        seat.standard_rounds, seat.standard_total = len(scores), sum(scores)
