"""Why a row rules a case out: with any code of the case, it would get too many pegs, or too few."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from webapp.deduction.cases import Case
from webapp.rules import Code, Row, Rules


class Peg(StrEnum):
    BLACK = auto()
    EITHER = auto()  # Black or white: pegs in all.
    WHITE = auto()


class Strike(NamedTuple):
    """With a whole code, `earns` is exact. With gaps, it is the least if `too_many`, and else the most."""

    row: int  # From 1.
    counted: Peg
    too_many: bool
    earns: tuple[Peg | None, ...]  # For each digit of the row.
    from_gaps: int = 0  # The pegs that unknown digits must add to those if `too_many`, and else could add.

    @property
    def pegs(self) -> list[Peg]:
        """Those that the row would get, black first."""
        earned = [*self.earns, *[Peg.EITHER] * self.from_gaps]
        return [peg for peg in Peg for _ in range(earned.count(peg))]

    @property
    def counts_to(self) -> int:
        """How many of those are of the kind that is counted."""
        return len(self.pegs) if self.counted is Peg.EITHER else self.pegs.count(self.counted)

    @property
    def difficulty(self) -> tuple[bool, bool, bool]:
        """Pegs that are there are easier to count than pegs that are missing, and black ones easiest."""
        return (
            self.counted is Peg.WHITE or self.from_gaps > 0,
            not self.too_many,
            self.counted is not Peg.BLACK,
        )


def strikes(rules: Rules, case: Case, number: int, row: Row) -> Iterator[Strike]:
    """Each count by which this row rules the case out. A whole code that does not fit always has one."""
    guess, (black, white) = row
    places = range(len(guess))
    sure_black = [place for place in places if case.pattern[place] == guess[place]]
    may_be_black = sure_black + [place for place in places if case.may_put(guess[place], place)]
    black_first = may_be_black + [place for place in places if place not in may_be_black]
    sure = _earning(guess, black_first, case.least)

    def strike(counted: Peg, too_many: bool, earning: list[int], from_gaps: int = 0) -> Strike:
        earns = dict.fromkeys(earning, counted)
        if case.code:
            earns = dict.fromkeys(sure, Peg.WHITE) | dict.fromkeys(sure_black, Peg.BLACK)
        return Strike(number, counted, too_many, tuple(map(earns.get, places)), from_gaps)

    if len(sure_black) > black:
        yield strike(Peg.BLACK, True, sure_black)
    if len(sure) > black + white:
        yield strike(Peg.EITHER, True, sure)
    elif len(sure) + (forced := _forced_pegs(rules, case, guess)) > black + white:
        yield strike(Peg.EITHER, True, sure, forced)
    possible = _earning(guess, black_first, case.most)
    if len(possible_black := [place for place in possible if place in may_be_black]) < black:
        yield strike(Peg.BLACK, False, possible_black)
    if len(possible) < black + white:
        yield strike(Peg.EITHER, False, possible)
    elif len(sure) + case.room < black + white:
        yield strike(Peg.EITHER, False, sure, case.room)
    if len(sure_white := [place for place in sure if place not in may_be_black]) > white:
        yield strike(Peg.WHITE, True, sure_white)

    def other_places(digit: str) -> int:
        others = (place for place in places if guess[place] != digit)
        return sum(case.pattern[place] == digit or case.may_put(digit, place) for place in others)

    may_be_white = _earning(guess, (place for place in possible if place not in sure_black), other_places)
    if len(may_be_white) < white:
        yield strike(Peg.WHITE, False, may_be_white)


def _forced_pegs(rules: Rules, case: Case, guess: Code) -> int:
    """The pegs that unknown digits must earn, because too few digits are left that would earn none."""
    gaps, limits = case.room, []
    for digit in rules.symbols:
        if gaps <= 0:
            break
        least = case.least(digit)
        spare, unearned = case.most(digit) - least, guess.count(digit) - least
        if unearned <= 0:
            gaps -= spare
        elif unearned < spare:  # In several gaps, it earns no more pegs than the row has copies of it.
            limits.append(unearned)
    return max(0, min([gaps, *limits]))


def _earning(guess: Code, places: Iterable[int], copies: Callable[[str], int]) -> list[int]:
    """Those of these places that earn a peg, if the code has so many copies of each digit."""
    earning, taken = [], ""
    for place in places:
        if taken.count(digit := guess[place]) < copies(digit):
            earning.append(place)
            taken += digit
    return earning
