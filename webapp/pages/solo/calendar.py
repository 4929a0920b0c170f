"""A player's daily codes, laid out in weeks."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from webapp import language
from webapp.rules import Position
from webapp.storage.games.models import Kind
from webapp.storage.players.models import Player
from webapp.storage.solo import daily


@dataclass(frozen=True)
class CalendarDay:
    date: date
    number: int | None  # None if it has no code: it is before the first, or still to come.
    is_today: bool
    position: Position | None
    was_solved_in_time: bool

    @property
    def weekday(self) -> str:
        return language.day(self.date, "E")


def weeks_so_far(today: daily.Day) -> range:
    """The day number of each Monday, the latest first. The earliest may lie before day 1."""
    return range(today.number - today.date.weekday(), -6, -7)


def days_of(player: Player | None, mondays: Sequence[int], today: daily.Day) -> list[CalendarDay]:
    numbers = range(min(mondays), max(mondays) + 7)
    tried = daily.attempts(player, numbers)

    def day(number: int) -> CalendarDay:
        record = tried.get(number)
        position = record.game.position if record else None
        return CalendarDay(
            today.date + timedelta(days=number - today.number),
            number if record or 1 <= number <= today.number else None,
            number == today.number,
            position,
            was_solved_in_time=bool(record and record.kind == Kind.DAILY and position and position.won),
        )

    return [day(number) for number in numbers]
