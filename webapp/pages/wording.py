"""Numbers and games, put into words."""

from datetime import date, timedelta

from webapp.rules import Level, Rules
from webapp.storage.models import GameRecord, Kind

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def board_name(level: Level | None, rules: Rules, kind: str = Kind.RATED) -> str:
    name = level.name if level else f"Custom {rules.board}"
    is_plain = kind == Kind.RATED or (kind == Kind.PRACTICE and level is None)
    return name if is_plain else f"{name} {kind}"


def game_title(record: GameRecord) -> str:
    if record.day:
        return f"Daily #{record.day}" + (" from the archive" if record.kind == Kind.ARCHIVE else "")
    return board_name(record.level, record.rules, record.kind)


def counted(number: int, noun: str) -> str:
    """`1 guess`, `2 guesses`, `1,296 codes`."""
    ending = "" if number == 1 else "es" if noun.endswith(("s", "ch")) else "s"
    return f"{number:,} {noun}{ending}"


def in_words(number: int) -> str:
    return _SMALL_NUMBERS[number] if 0 <= number < len(_SMALL_NUMBERS) else f"{number:,}"


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in {11, 12, 13} else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def day(when: date) -> str:
    """`1 Mar 2030`."""
    return f"{when.day} {when:%b %Y}"


def duration(span: timedelta) -> str:
    """Rounded up to the minute, so that it never reads zero while time is left."""
    hours, minutes = divmod(-(-span // timedelta(minutes=1)), 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)
