"""A step: a piece of reasoning that yields facts. webapp/wording/steps.py puts it into words."""

from enum import Enum, auto
from typing import NamedTuple

from webapp.deduction.facts import Fact
from webapp.rules import Code


class Argument(Enum):
    # From one row.
    NO_PEGS = auto()
    NO_BLACK_PEGS = auto()
    ALL_DIGITS_FOUND = auto()
    BLACK_PEGS_USED_UP = auto()
    BLACK_PEGS_NEEDED = auto()
    PEGS_USED_UP = auto()
    PEGS_NEEDED = auto()
    PEGS_LEFT_OVER = auto()
    TOO_MANY_COPIES = auto()
    COPIES_NEEDED = auto()
    NO_WHITE_PEGS = auto()
    PEG_MUST_BE_BLACK = auto()
    # From the digits that one row has missed, or some rows with no digit in common.
    MISSED_DIGITS_KNOWN = auto()
    MISSED_DIGITS_NEEDED = auto()
    NO_ROOM = auto()
    # From two rows that are much alike.
    ONE_PLACE_DIFFERS = auto()
    DIGITS_SWAPPED = auto()
    # From the facts alone.
    ONLY_DIGIT_LEFT = auto()
    ONLY_PLACE_LEFT = auto()
    NO_PLACE_LEFT = auto()
    COUNT_USED_UP = auto()
    FALLS_INTO_PLACE = auto()  # Several places, filled one after another: its links.
    # What breaks. These yield no fact: they end a supposition, or show that rows disagree.
    TOO_MANY_BLACK = auto()
    TOO_FEW_BLACK = auto()
    TOO_MANY_WHITE = auto()
    TOO_MANY_PEGS = auto()
    TOO_FEW_PEGS = auto()
    TOO_MANY_DIGITS = auto()
    TOO_FEW_DIGITS = auto()
    SAME_GUESS = auto()
    SWAP_DISAGREES = auto()
    EMPTY_PLACE = auto()
    TOO_FEW_PLACES = auto()
    TOO_MANY_PLACES = auto()
    # Where none of those applies.
    TRY_EACH_CODE = auto()
    SUPPOSE = auto()

    @property
    def is_at_a_glance(self) -> bool:
        """A person takes in all that such a row says at once, so none of it is left out."""
        return self in (Argument.NO_PEGS, Argument.ALL_DIGITS_FOUND)


class Step(NamedTuple):
    argument: Argument
    rows: tuple[int, ...]  # Their numbers, from 1.
    uses: frozenset[Fact]  # What it takes from the steps before it.
    facts: frozenset[Fact] = frozenset()
    # For SUPPOSE, which yields one fact: what would follow from its opposite. The last link is what breaks.
    links: tuple["Step", ...] = ()
    codes: tuple[Code, ...] = ()  # For TRY_EACH_CODE: all that agree with `uses`.

    @property
    def effort(self) -> int:
        """How hard it is to see, in plain steps."""
        if self.links:
            return sum(link.effort for link in self.links)
        if self.argument in _ABOUT_UNSEEN_DIGITS:
            return 2 + 3 * len(self.rows)
        return 3 if len(self.rows) > 1 or self.codes else 1


_ABOUT_UNSEEN_DIGITS = {
    Argument.MISSED_DIGITS_KNOWN,
    Argument.MISSED_DIGITS_NEEDED,
    Argument.NO_ROOM,
    Argument.TOO_FEW_DIGITS,
}
