"""Numbers, dates and spans of time, put into words."""

from datetime import date, timedelta

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def counted(number: int, noun: str) -> str:
    """`1 guess`, `2 guesses`, `1,296 codes`."""
    ending = "" if number == 1 else "es" if noun.endswith(("s", "ch")) else "s"
    return f"{number:,} {noun}{ending}"


def in_words(number: int) -> str:
    return _SMALL_NUMBERS[number] if 0 <= number < len(_SMALL_NUMBERS) else f"{number:,}"


def so_many(count: int, noun: str) -> str:
    """`no pegs`, `one black peg`, `two 4s`."""
    return f"{in_words(count)} {noun}{'' if count == 1 else 's'}"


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
