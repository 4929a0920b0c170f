"""Facts: what a person would write down about the code, and what goes without saying once they have."""

import functools
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from webapp.rules import Code, Rules


class Says(StrEnum):
    THERE = "there"
    NOT_THERE = "not there"
    AT_LEAST = "at least"
    AT_MOST = "at most"


class Fact(NamedTuple):
    """A digit is, or is not, in a place; or it occurs at least, or at most, so many times."""

    digit: str
    says: Says
    number: int  # The place, from 1, or the count.

    @property
    def is_about_a_place(self) -> bool:
        return self.says in (Says.THERE, Says.NOT_THERE)


Known = frozenset[Fact]


def there(digit: str, place: int) -> Fact:
    return Fact(digit, Says.THERE, place)


def not_there(digit: str, place: int) -> Fact:
    return Fact(digit, Says.NOT_THERE, place)


@functools.cache
def at_least(digit: str, count: int) -> Fact:
    return Fact(digit, Says.AT_LEAST, count)


@functools.cache
def at_most(digit: str, count: int) -> Fact:
    return Fact(digit, Says.AT_MOST, count)


@functools.cache
def opposite(fact: Fact) -> Fact:
    digit, says, number = fact
    match says:
        case Says.THERE:
            return not_there(digit, number)
        case Says.NOT_THERE:
            return there(digit, number)
        case Says.AT_LEAST:
            return at_most(digit, number - 1)
        case Says.AT_MOST:
            return at_least(digit, number + 1)


def opposites(facts: Iterable[Fact]) -> frozenset[Fact]:
    return frozenset(map(opposite, facts))


@functools.lru_cache(maxsize=1024)
def places_of(code: Code) -> frozenset[Fact]:
    """1123 says: 1 is first, 1 is second, 2 is third, 3 is fourth. Each that is true earns a black peg."""
    return frozenset(there(digit, place) for place, digit in enumerate(code, start=1))


@functools.lru_cache(maxsize=1024)
def digits_of(code: Code) -> frozenset[Fact]:
    """1123 says: there is a 1, a second 1, a 2, a 3. Each that is true earns a peg, black or white."""
    return frozenset(at_least(digit, code[:place].count(digit)) for place, digit in enumerate(code, start=1))


class Notes:
    """How facts add up on one board. A person who rings the 4 in first place crosses out the others there."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.places = range(1, rules.pegs + 1)
        self.rings = {digit: places_of(digit * rules.pegs) for digit in rules.symbols}
        self.crosses = {digit: opposites(rings) for digit, rings in self.rings.items()}
        self.counts = frozenset(fact for digit in rules.symbols for fact in digits_of(digit * rules.pegs))
        self.claims = self.counts.union(*self.rings.values())  # Every other fact is the opposite of one.
        self.implied = {
            fact: frozenset(self._going_with(fact)) for fact in self.claims | opposites(self.claims)
        }
        self.blank = self.add(frozenset(), () if rules.repeats else [at_most(d, 1) for d in rules.symbols])

    def implied_by(self, facts: Iterable[Fact]) -> Known:
        return frozenset[Fact]().union(*map(self.implied.__getitem__, facts))

    def add(self, known: Known, facts: Iterable[Fact]) -> Known:
        """What is known once these facts are written down too."""
        more = known | self.implied_by(facts)
        for digit in {fact.digit for fact in more - known}:
            if (ringed := len(more & self.rings[digit])) > 1:
                more |= self.implied[at_least(digit, ringed)]
            if 0 < (crossed := len(more & self.crosses[digit])) < self.rules.pegs:
                more |= self.implied[at_most(digit, self.rules.pegs - crossed)]
        return more

    def _going_with(self, fact: Fact) -> list[Fact]:
        digit, says, number = fact
        match says:
            case Says.THERE:
                others = [not_there(other, number) for other in self.rules.symbols if other != digit]
                elsewhere = [] if self.rules.repeats else self.crosses[digit] - {opposite(fact)}
                return [fact, at_least(digit, 1), *others, *elsewhere]
            case Says.NOT_THERE:
                return [fact]
            case Says.AT_LEAST:
                return [at_least(digit, count) for count in range(1, number + 1)]
            case Says.AT_MOST:
                nowhere = [] if number else self.crosses[digit]
                return [*(at_most(digit, count) for count in range(number, self.rules.pegs)), *nowhere]


@functools.lru_cache(maxsize=16)
def notes_for(rules: Rules) -> Notes:
    return Notes(rules)
