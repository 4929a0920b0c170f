"""Players' names: what may be one, and when two are the same."""

import unicodedata
from functools import cache

import regex

from webapp.language import Language, Message, _, languages, pgettext, speaking

LONGEST_NAME = 24
# A family emoji is one character of seven code points; a tower of accents is no name.
MOST_CODE_POINTS = 120
MOST_CODE_POINTS_A_CHARACTER = 10

_BLANK = regex.compile(r"[\s\u2800\u3164\uffa0]+")  # Braille and Hangul have blanks of their own.
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Cs}\ufffc\U0001d159]")
# Joiners, variation selectors and flag tags shape Persian, Indic scripts and emoji.
_SHAPING = regex.compile(r"[\u200c\u200d\p{Variation_Selector}\U000e0020-\U000e007f]")
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")
# Other ways to write the English labels.
_NEAR_LABELS = regex.compile(r"(an? |the )?(guest|deleted players?|computer)|player ?[12]")


class BadNameError(ValueError):
    """A name that cannot be used. Its `Message` says why."""


def read_name(text: str, longest: int = LONGEST_NAME) -> str:
    """The name as it will be shown: trimmed, composed, and without characters that only hide or reorder."""
    kept = _INVISIBLE.sub(lambda found: found[0] if _SHAPING.match(found[0]) else "", _BLANK.sub(" ", text))
    words = (word.strip("\u200c\u200d") for word in kept.split() if _INVISIBLE.sub("", word))
    name = unicodedata.normalize("NFC", " ".join(words))
    if not _VISIBLE.search(name_key(name)):
        raise BadNameError(Message("Type at least one visible character."))
    characters = regex.findall(r"\X", name)
    if len(characters) > longest:
        raise BadNameError(
            Message(
                "There is room for at most {most} characters, and this has {typed}.",
                most=longest,
                typed=len(characters),
            )
        )
    if len(name) > MOST_CODE_POINTS or max(map(len, characters)) > MOST_CODE_POINTS_A_CHARACTER:
        raise BadNameError(Message("This has too many accents or joined symbols."))
    return name


def read_player_name(text: str) -> str:
    """A name that nobody could take for one of the pages' own labels."""
    name = read_name(text)
    if _NEAR_LABELS.fullmatch(name_key(name)) or any(
        name_key(name) in _labels(each) for each in languages().values()
    ):
        raise BadNameError(
            Message("The game itself uses “{name}” on its pages. Choose another name.", name=name)
        )
    return name


@cache
def _labels(language: Language) -> frozenset[str]:
    """What pages call somebody who has no name, the reader, or one of the computer's rivals."""
    with speaking(language):
        nameless = [
            _("Guest"),
            _("A guest"),
            _("Deleted player"),
            _("Deleted players"),
            _("(computer)").strip("()"),
        ]
        seats = [_("Player {number}", number=number) for number in (1, 2)]
        rivals = [pgettext("rival", "Forgetful"), pgettext("rival", "Careful"), pgettext("rival", "Genetic")]
        rivals += [pgettext("rival", "Knuth"), pgettext("rival", "Perfect"), pgettext("rival", "Best")]
        return frozenset(map(name_key, [*nameless, *seats, *rivals, _("You"), _("Menu"), _("Your stats")]))


def name_key(name: str) -> str:
    """What two names share if they differ only in case, Unicode form or invisible characters."""
    bare = unicodedata.normalize("NFKD", _INVISIBLE.sub("", _BLANK.sub(" ", name)))
    # Phones type a curly apostrophe where keyboards type a straight one.
    return " ".join(unicodedata.normalize("NFKC", bare.casefold()).replace("’", "'").split())
