"""The daily code: which day it is, its secret, and how everyone did."""

import hmac
import secrets
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice

from sqlalchemy import select

from webapp.rules import STANDARD, Code
from webapp.scoring import Streak, streak
from webapp.storage.database import db, insert_if_absent, writing
from webapp.storage.models import Calendar, GameRecord, Kind, Player

LEVEL = STANDARD
GRACE = timedelta(hours=1)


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

    @property
    def ends_at(self) -> datetime:
        return datetime.combine(self.date + timedelta(days=1), time(), UTC)

    def in_play(self, now: datetime) -> bool:
        """Whether a game begun on this day still counts, and so its code is still kept quiet."""
        return now <= self.ends_at + GRACE


def slot(number: int) -> str:
    return f"daily:{number}"


def start_calendar(now: datetime) -> None:
    """Make today day 1, unless the days have begun already."""
    if db.session.get(Calendar, 1) is None:
        with writing():
            insert_if_absent(
                Calendar, id=1, seed=secrets.token_hex(32), first_date=now.astimezone(UTC).date()
            )


def day(number: int) -> Day:
    calendar = _calendar()
    return Day(number, calendar.first_date + timedelta(days=number - 1), calendar.seed)


def today(now: datetime) -> Day:
    return day(max(1, (now.astimezone(UTC).date() - _calendar().first_date).days + 1))


def in_play(now: datetime) -> list[Day]:
    """Today, after yesterday while its last hour runs."""
    current = today(now)
    days = map(day, range(max(1, current.number - 1), current.number + 1))
    return [each for each in days if each.in_play(now)]


def scores(of_day: Day) -> list[int]:
    """Everyone's score, archive play aside."""
    # The kind is checked here, so that SQLite reads this day's games and not every daily game.
    rows = db.session.execute(select(GameRecord.score, GameRecord.kind).filter_by(day=of_day.number))
    return [score for score, kind in rows if score and kind == Kind.DAILY]


def attempts(player: Player | None) -> dict[int, GameRecord]:
    """A player's game for each day that they have tried."""
    if player is None:
        return {}
    query = select(GameRecord).where(GameRecord.player_id == player.id, GameRecord.slot.like("daily:%"))
    return {record.day: record for record in db.session.scalars(query) if record.day}


def streak_of(player: Player, now: datetime) -> Streak:
    """Days in a row whose code was broken in time. A day that can still be won breaks nothing."""
    tried = attempts(player)
    current = today(now).number
    still_counts = {each.number for each in in_play(now)}
    outcomes = []
    for number in range(min(tried, default=current), current + 1):
        record = tried.get(number)
        undecided = number == current if record is None else record.score is None and number in still_counts
        if not undecided:
            outcomes.append(record is not None and record.kind == Kind.DAILY and record.game.position.won)
    return streak(outcomes)


def _calendar() -> Calendar:
    # The session forgets a row that nothing refers to, and a page asks for this one many times.
    calendar = db.session.info["calendar"] = db.session.get_one(Calendar, 1)
    return calendar
