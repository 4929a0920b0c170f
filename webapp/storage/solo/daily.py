"""The daily code: which day it is, its secret, and how everyone did."""

import hmac
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from itertools import islice
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, func, select

from webapp.rules import STANDARD, Code
from webapp.scoring import Streak, streak
from webapp.storage.database import db, insert_if_absent, writing
from webapp.storage.database.statements import run
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.players.models import Player
from webapp.storage.solo.models import Calendar

LEVEL = STANDARD
GRACE = timedelta(hours=1)
LAST_ZONE = timezone(timedelta(hours=-12))  # Where a day ends last.
_ACROSS_THE_DATE_LINE = timedelta(hours=12)
# A clock before this date is wrong. Day 1 may be moved only while no later day than this has been played.
_EARLIEST_DATE, _DAYS_TO_MEND = date(2025, 1, 1), 7

# Every ending asks this.
_LAST_PLAYED = select(
    Calendar.first_date,
    select(func.max(GameRecord.day))
    .where(GameRecord.player_id == bindparam("player"), GameRecord.day > 0, GameRecord.score.is_not(None))
    .scalar_subquery(),
)


@dataclass(frozen=True)
class Day:
    number: int
    date: date
    seed: str = field(repr=False)

    @property
    def secret(self) -> Code:
        """Stored games depend on this formula: one number must always mean one code."""
        digest = hmac.digest(self.seed.encode(), str(self.number).encode(), "sha256")
        return next(islice(LEVEL.rules.codes(), int.from_bytes(digest) % LEVEL.rules.code_count, None))

    @property
    def slot(self) -> str:
        return slot(self.number)

    def ends_at(self, zone: tzinfo) -> datetime:
        return datetime.combine(self.date + timedelta(days=1), time(), zone).astimezone(UTC)

    def in_play(self, now: datetime) -> bool:
        """Whether a game on this day still counts somewhere, and so its code is still kept quiet."""
        return now <= self.ends_at(LAST_ZONE) + GRACE

    def counts(self, now: datetime, begun_in: str | None, zone: tzinfo | None) -> bool:
        """For a game begun on its day: until an hour past midnight there, or where the player is now."""
        return now <= max(self.ends_at(each) for each in (_zone(begun_in), zone) if each) + GRACE


def slot(number: int) -> str:
    return f"daily:{number}"


def start_calendar(now: datetime) -> None:
    """Make day 1 the earliest date now in use anywhere. Correct it, if a wrong clock had set it."""
    start = now.astimezone(LAST_ZONE).date()
    if db.session.get(Calendar, 1) is None:
        with writing():
            insert_if_absent(Calendar, id=1, seed=secrets.token_hex(32), first_date=start)
    if start >= _EARLIEST_DATE and not _EARLIEST_DATE <= _calendar().first_date <= start + timedelta(days=1):
        last_played = db.session.scalar(select(func.max(GameRecord.day))) or 0
        if last_played <= _DAYS_TO_MEND:
            with writing():
                _calendar().first_date = start - timedelta(days=last_played)


def day(number: int) -> Day:
    calendar = _calendar()
    return Day(number, calendar.first_date + timedelta(days=number - 1), calendar.seed)


def today(now: datetime, zone: tzinfo = UTC) -> Day:
    return day(_number_on(now.astimezone(zone).date(), _calendar().first_date))


def in_play(now: datetime) -> list[Day]:
    """The days whose codes are kept quiet. The dates in use around the world span three."""
    oldest = today(now - GRACE, LAST_ZONE).number
    return [day(number) for number in range(oldest, oldest + 3)]


def scores(of_day: Day) -> list[int]:
    """Everyone's score, archive play aside."""
    # The kind is checked here, so that SQLite reads this day's games and not every daily game.
    rows = db.session.execute(select(GameRecord.score, GameRecord.kind).filter_by(day=of_day.number))
    return [score for score, kind in rows if score and kind == Kind.DAILY]


def attempts(player: Player | None, numbers: Iterable[int]) -> dict[int | None, GameRecord]:
    """A player's game for each of these days that they have tried."""
    if player is None:
        return {}
    query = select(GameRecord).where(GameRecord.player_id == player.id, GameRecord.day.in_(numbers))
    return {record.day: record for record in db.session.scalars(query)}


def streak_of(player: Player, now: datetime, zone: ZoneInfo) -> Streak:
    """Days in a row whose code was solved in time. A day that can still be won breaks nothing."""
    query = select(GameRecord.day, GameRecord.zone, GameRecord.kind, GameRecord.score)
    own = query.where(GameRecord.player_id == player.id, GameRecord.day > 0).order_by(GameRecord.day)

    def outcomes() -> Iterator[bool]:
        last = None
        for number, begun_in, kind, score in db.session.connection().execute(own).all():
            if kind != Kind.DAILY or number is None:
                continue
            if last and _missed_a_day(*last, number, begun_in):
                yield False
            if score or not day(number).counts(now, begun_in, zone):
                yield score is not None and score <= LEVEL.rules.turns
            last = number, begun_in
        if last and _missed_a_day(*last, today(now, zone).number, zone.key):
            yield False

    return streak(outcomes())


def streak_while_waiting(player: Player, now: datetime, zone: ZoneInfo) -> int | None:
    """The days in a row that today's code would add to, or None if they have finished it."""
    first_date, last_played = run(_LAST_PLAYED, {"player": player.id}).one()
    number = _number_on(now.astimezone(zone).date(), first_date)
    if last_played is None or last_played < number - 2:  # Two, since a flight may skip a day.
        return 0
    return streak_of(player, now, zone).current if last_played < number else None


def _number_on(when: date, first_date: date) -> int:
    return max(1, (when - first_date).days + 1)


def _missed_a_day(earlier: int, earlier_zone: str | None, later: int, later_zone: str | None) -> bool:
    """A flight across the date line skips a day that nobody could have played."""
    if later - earlier != 2:
        return later - earlier > 2
    between = day(earlier + 1)
    return between.ends_at(_zone(earlier_zone)) - between.ends_at(_zone(later_zone)) < _ACROSS_THE_DATE_LINE


def _zone(name: str | None) -> tzinfo:
    return ZoneInfo(name) if name else UTC


def _calendar() -> Calendar:
    # The identity map is weak, so keep a reference: a page asks for this row many times.
    calendar = db.session.info["calendar"] = db.session.get_one(Calendar, 1)
    return calendar
