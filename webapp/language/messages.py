"""Messages: whole sentences with named values, such as `_("Row {row} does not fit.", row=2)`.

A whole number is written as the reader's language writes it. A message with a plural also has `{count}`, and
that count as a word: `{spelled}`, or `{Spelled}` to begin a sentence. All else is plain text.
"""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from webapp.language import formats
from webapp.language.catalogues import current

PLACEHOLDER = re.compile(r"\{(\w+)\}")
COUNTS = frozenset({"count", "spelled", "Spelled"})


def _(message: str, /, **values: object) -> str:
    return fill(current.get().translations.gettext(message), values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For a word that means different things in different places."""
    return fill(current.get().translations.pgettext(context, message), values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    return fill(plural_form(singular, plural, count), values | {"count": count})


class Message:
    """An id and its values, worded only when read: for errors, tables, and answers that readers share."""

    def __init__(self, message_id: str, /, **values: object) -> None:
        self.id, self.values = message_id, values

    def __call__(self, **more: object) -> str:
        return _(self.id, **self.values | more)

    def __str__(self) -> str:
        return self()


class PluralMessage(Message):
    """Its `count` is among its values."""

    def __init__(self, singular: str, plural: str, /, **values: object) -> None:
        super().__init__(singular, **values)
        self.plural = plural

    def __call__(self, **more: object) -> str:
        values = self.values | more
        count = values["count"]
        assert isinstance(count, int)
        return ngettext(self.id, self.plural, count, **values)


def plural_form(singular: str, plural: str, count: int) -> str:
    translations = current.get().translations
    form = translations.ngettext(singular, plural, count)
    # French has one form for none and for one, which must not say "one" of none.
    is_untrue = count == 0 and COUNTS.isdisjoint(PLACEHOLDER.findall(form))
    return translations.ngettext(singular, plural, 2) if is_untrue else form


def fill(text: str, values: Mapping[str, object], show: Callable[[object], str] = str) -> str:
    """A placeholder with no value stays as it is, so that a slip in a translation breaks no page."""
    if not values:
        return text
    parts = list(_split(text))
    for index in range(1, len(parts), 2):
        name, count = parts[index], values.get("count")
        if name in values:
            value = values[name]
            parts[index] = formats.number(value) if type(value) is int else show(value)
        elif name in COUNTS and isinstance(count, int):
            word = formats.spelled(count)
            parts[index] = show(word.capitalize() if name.istitle() else word)
        else:
            parts[index] = f"{{{name}}}"
    return "".join(parts)


@lru_cache(maxsize=4096)
def _split(text: str) -> tuple[str, ...]:
    return tuple(PLACEHOLDER.split(str(text)))
