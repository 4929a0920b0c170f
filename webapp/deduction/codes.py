"""Sets of codes as whole numbers, a bit for each code, so that `&` tests them all at once.

They tell the reasoning what is worth proving, and from which rows. They are never given as a reason.
"""

import functools
import itertools
import operator
from collections.abc import Iterable, Iterator, Sequence

from webapp.deduction.facts import Fact, Known, at_least, at_most, digits_of, opposite, places_of, there
from webapp.rules import Code, Row, Rules

Codes = int

# Of one size. That is every choice from the twelve rows of Super, and a bound on the work for longer games.
MOST_CHOICES = 1000


class CodeSets:
    """The codes of one board that agree with a fact or with a row."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._size: int = rules.digits**rules.pegs
        self.everything: Codes = (1 << self._size) - 1
        self.of_fact: dict[Fact, Codes] = {}
        for index, digit in enumerate(rules.symbols):
            for place in range(1, rules.pegs + 1):
                run = rules.digits ** (rules.pegs - place)
                pattern = "0" * run * (rules.digits - index - 1) + "1" * run + "0" * run * index
                self.of_fact[there(digit, place)] = int(pattern * (self._size // len(pattern)), 2)
            exactly = self._by_number_true(places_of(digit * rules.pegs))
            for count in range(1, rules.pegs + 1):
                self.of_fact[at_least(digit, count)] = functools.reduce(operator.or_, exactly[count:])
        self.of_fact |= {opposite(fact): self.everything ^ codes for fact, codes in self.of_fact.items()}
        if not rules.repeats:
            self.everything = self.of_facts(at_most(digit, 1) for digit in rules.symbols)

    def of_facts(self, facts: Iterable[Fact]) -> Codes:
        return self.common(map(self.of_fact.__getitem__, facts))

    def of_row(self, row: Row) -> Codes:
        guess, (black, white) = row
        in_place, found = self._by_number_true(places_of(guess)), self._by_number_true(digits_of(guess))
        return in_place[black] & found[black + white]

    def common(self, sets: Iterable[Codes]) -> Codes:
        return _common(sets, self.everything)

    def true_of(self, codes: Codes, among: Iterable[Fact] | None = None) -> Known:
        facts = self.of_fact if among is None else among
        return frozenset(fact for fact in facts if codes & self.of_fact[fact] == codes)

    def codes_in(self, codes: Codes) -> Iterator[Code]:
        """Lowest first."""
        base, powers = self.rules.digits, range(self.rules.pegs)[::-1]
        while lowest := codes & -codes:
            index = lowest.bit_length() - 1
            yield "".join(self.rules.symbols[index // base**power % base] for power in powers)
            codes ^= lowest

    def _by_number_true(self, facts: Iterable[Fact]) -> list[Codes]:
        """The codes of which none of these facts is true, then exactly one, and so on."""
        exactly = [self.everything]
        for fact in facts:
            true = self.of_fact[fact]
            exactly = [same & ~true | fewer & true for fewer, same in itertools.pairwise([0, *exactly, 0])]
        return exactly


@functools.lru_cache(maxsize=16)
def code_sets_for(rules: Rules) -> CodeSets:
    return CodeSets(rules)


def choices_of_rows(
    rows: Sequence[Codes], size: int, within: Codes
) -> Iterator[tuple[tuple[int, ...], Codes]]:
    """Choices of so many rows, by their numbers, with the codes that fit them."""
    for numbers in itertools.islice(itertools.combinations(range(1, len(rows) + 1), size), MOST_CHOICES):
        yield numbers, _fitting(rows, numbers, within)


def fewest_that_disagree(rows: Sequence[Codes], within: Codes) -> tuple[int, ...]:
    """The numbers of rows that no code fits, none of which can be spared. No code may fit them all."""
    choices = (choice for size in range(len(rows)) for choice in choices_of_rows(rows, size + 1, within))
    kept = next(numbers for numbers, codes in choices if not codes)
    for number in kept:
        if not _fitting(rows, others := tuple(each for each in kept if each != number), within):
            kept = others
    return kept


def _fitting(rows: Sequence[Codes], numbers: Iterable[int], within: Codes) -> Codes:
    return _common((rows[number - 1] for number in numbers), within)


def _common(sets: Iterable[Codes], within: Codes) -> Codes:
    for codes in sets:
        within &= codes
    return within
