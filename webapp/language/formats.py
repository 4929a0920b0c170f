"""Numbers, lists and dates, as the reader writes them. A code is text, and never comes here."""

from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from babel import dates, lists, numbers

from webapp.language.catalogues import Language, current


def number(value: int) -> str:
    """`1,296`."""
    return str(value) if 0 <= value < 1000 else _formatted(current.get(), value, None)


def decimal(value: float | Decimal, places: int = 2, signed: bool = False) -> str:
    """`4.34`."""
    digits = "#,##0." + "0" * places if places else "#,##0"
    return _formatted(current.get(), value, f"+{digits};−{digits}" if signed else digits)


def percent(share: float) -> str:
    """`95%` for 0.95."""
    return numbers.format_percent(share, locale=current.get().region)


def listed(items: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    """`1, 2 and 4`."""
    return lists.format_list([str(item) for item in items], style, current.get().locale)


def day(when: date, skeleton: str = "yMMMd") -> str:
    """`1 Mar 2030`. The skeleton names the fields that are wanted, and the language puts them in order."""
    return dates.format_skeleton(skeleton, when, locale=current.get().region)


def duration(span: timedelta) -> str:
    """`5 h 20 min`. Rounded up to the minute, so that it never reads zero while time is left."""
    hours, minutes = divmod(-(-span // timedelta(minutes=1)), 60)
    gettext = current.get().translations.gettext
    parts = ((hours, gettext("{number} h")), (minutes, gettext("{number} min")))
    return " ".join(unit.replace("{number}", number(count)) for count, unit in parts if count)


def spelled(value: int) -> str:
    """A small count as a word, so that it cannot be taken for a digit of the code."""
    words = _counts(current.get())
    return words[value] if 0 <= value < len(words) else number(value)


@lru_cache
def _counts(language: Language) -> tuple[str, ...]:
    pgettext = language.translations.pgettext
    return (
        pgettext("count", "no"),
        pgettext("count", "one"),
        pgettext("count", "two"),
        pgettext("count", "three"),
        pgettext("count", "four"),
        pgettext("count", "five"),
        pgettext("count", "six"),
        pgettext("count", "seven"),
        pgettext("count", "eight"),
        pgettext("count", "nine"),
        pgettext("count", "ten"),
    )


def ordinal(value: int) -> str:
    """`2nd`. Babel knows which numbers share an ending, and the catalogue has the endings."""
    language = current.get()
    pgettext = language.translations.pgettext
    endings = {
        # Translators: a place in a ranking. The context is the number's ordinal category in Unicode's CLDR.
        "one": pgettext("ordinal: one", "{number}st"),
        "two": pgettext("ordinal: two", "{number}nd"),
        "few": pgettext("ordinal: few", "{number}rd"),
        "many": pgettext("ordinal: many", "{number}th"),
        "other": pgettext("ordinal: other", "{number}th"),
    }
    return endings.get(language.locale.ordinal_form(value), endings["other"]).replace(
        "{number}", number(value)
    )


@lru_cache(maxsize=4096)
def _formatted(language: Language, value: float | Decimal, pattern: str | None) -> str:
    return numbers.format_decimal(value, pattern, locale=language.region)
