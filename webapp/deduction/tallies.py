"""Most arguments are one argument: exactly so many of some claims are true.

A row with two black pegs says that two of its four digits are in their places. Once two are known to be, the
others are not; once two are known not to be, the others are; and if three are, the row breaks.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from webapp.deduction.facts import Fact, Known, Notes, digits_of, opposites, places_of, there
from webapp.deduction.steps import Argument, Step
from webapp.rules import Row


class Arguments(NamedTuple):
    """What a tally's four outcomes are called."""

    used_up: Argument
    needed: Argument
    too_many: Argument
    too_few: Argument


BLACK = Arguments(
    Argument.BLACK_PEGS_USED_UP, Argument.BLACK_PEGS_NEEDED, Argument.TOO_MANY_BLACK, Argument.TOO_FEW_BLACK
)
PEGS = Arguments(Argument.PEGS_USED_UP, Argument.PEGS_NEEDED, Argument.TOO_MANY_PEGS, Argument.TOO_FEW_PEGS)
MISSED = Arguments(
    Argument.MISSED_DIGITS_KNOWN,
    Argument.MISSED_DIGITS_NEEDED,
    Argument.TOO_MANY_DIGITS,
    Argument.TOO_FEW_DIGITS,
)
PLACE = Arguments(
    Argument.ONLY_DIGIT_LEFT, Argument.ONLY_DIGIT_LEFT, Argument.EMPTY_PLACE, Argument.EMPTY_PLACE
)
SWAP = Arguments(
    Argument.DIGITS_SWAPPED, Argument.DIGITS_SWAPPED, Argument.SWAP_DISAGREES, Argument.SWAP_DISAGREES
)


@dataclass
class Tally:
    arguments: Arguments
    rows: tuple[int, ...]
    claims: frozenset[Fact]
    number: int  # How many of the claims are true.
    given: frozenset[Fact] = frozenset()  # It holds only once these are known.

    @cached_property
    def denials(self) -> frozenset[Fact]:
        return opposites(self.claims)

    @cached_property
    def copies(self) -> list[frozenset[Fact]]:
        """The claims, digit by digit."""
        return [
            frozenset(run) for _, run in itertools.groupby(sorted(self.claims), lambda claim: claim.digit)
        ]

    def step(self, known: Known) -> Step | None:
        """What breaks, or else what follows that is new."""
        if not self.given <= known:
            return None
        true, false = self.claims & known, self.denials & known
        may_be_true, may_be_false = self.number - len(true), len(self.claims) - self.number - len(false)
        if may_be_true < 0:
            return self._step(self.arguments.too_many, true)
        if may_be_false < 0:
            return self._step(self.arguments.too_few, false)
        if not may_be_true and not may_be_false:
            return None
        if not may_be_true:
            return self._step(self.arguments.used_up, true, self.denials - opposites(true))
        if not may_be_false:
            return self._step(self.arguments.needed, false, self.claims - opposites(false))
        if self.arguments is PEGS or (self.arguments is MISSED and (may_be_true == 1 or may_be_false <= 1)):
            return self._bounds(true, false, may_be_true, may_be_false)
        return None

    def _bounds(self, true: Known, false: Known, may_be_true: int, may_be_false: int) -> Step | None:
        """Copies of a digit stand or fall together: if 1122 gets three pegs, there is a 1 and a 2."""
        undecided = self.claims - true - opposites(false)
        runs = [run for copies in self.copies if (run := sorted(copies & undecided))]
        least = frozenset(run[-may_be_false - 1] for run in runs if len(run) > may_be_false)
        most = opposites(run[may_be_true] for run in runs if len(run) > may_be_true)
        if self.arguments is MISSED:
            if least:
                return self._step(self.arguments.needed, false, least)
            return self._step(Argument.NO_ROOM, true, most) if most and may_be_true == 1 else None
        if len(runs) == 1:
            return self._step(Argument.PEGS_LEFT_OVER, true | false, least | most)
        if least:
            return self._step(Argument.COPIES_NEEDED, false, least)
        return self._step(Argument.TOO_MANY_COPIES, true, most) if most else None

    def _step(self, argument: Argument, uses: Known, facts: Known = frozenset()) -> Step:
        return Step(argument, self.rows, uses | self.given, facts)


def of_row(number: int, row: Row) -> Iterator[Tally]:
    yield Tally(PEGS, (number,), digits_of(row.guess), sum(row.reply))
    yield Tally(BLACK, (number,), places_of(row.guess), row.reply.black)


def of_places(notes: Notes) -> Iterator[Tally]:
    """Each place holds one digit."""
    for place in notes.places:
        yield Tally(PLACE, (), frozenset(there(digit, place) for digit in notes.rules.symbols), 1)


def of_missed_digits(notes: Notes, rows: dict[int, Row]) -> Tally:
    """The code's digits that these rows did not find are not in them. With no rows: the code is so long."""
    tried: frozenset[Fact] = frozenset()
    shared: frozenset[Fact] = frozenset()
    for row in rows.values():
        shared |= tried & digits_of(row.guess)
        tried |= digits_of(row.guess)
    missed = notes.rules.pegs - sum(sum(row.reply) for row in rows.values())
    return Tally(MISSED, tuple(rows), notes.counts - tried, missed, given=opposites(shared))


def of_swap(rows: dict[int, Row]) -> Tally:
    """Between two rows, the pegs change by the right digits that came in, less those that went out."""
    first, second = rows.values()
    before, after = digits_of(first.guess), digits_of(second.guess)
    gain = sum(second.reply) - sum(first.reply)
    return Tally(SWAP, tuple(rows), after - before | opposites(before - after), gain + len(before - after))
