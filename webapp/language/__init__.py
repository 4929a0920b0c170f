"""The reader's language: messages from gettext catalogues, and numbers, lists and dates from Babel."""

from webapp.language.catalogues import ENGLISH, Language, current, languages, speaking
from webapp.language.formats import day, decimal, duration, listed, number, ordinal, percent, spelled
from webapp.language.messages import Message, PluralMessage, _, ngettext, pgettext

__all__ = [
    "ENGLISH",
    "Language",
    "Message",
    "PluralMessage",
    "_",
    "current",
    "day",
    "decimal",
    "duration",
    "languages",
    "listed",
    "ngettext",
    "number",
    "ordinal",
    "percent",
    "pgettext",
    "speaking",
    "spelled",
]
