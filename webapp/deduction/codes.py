"""Sets of codes as whole numbers, a bit for each code, so that `&` tests them all at once.

They tell the search which question is worth asking. They are never given as a reason.
"""

import functools
import itertools
import operator
from collections.abc import Iterable, Iterator, Mapping

from webapp.deduction.cases import GAP, Case
from webapp.rules import Code, Row, Rules

Codes = int

# Of one size. That is every choice from the twelve rows of Super, and a bound on the work for longer games.
MOST_CHOICES = 1000


class CodeSets:
    """The codes of one board that agree with a case or with a row."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.codes = rules, tuple(rules.codes())
        self.everything: Codes = (1 << len(self.codes)) - 1
        columns = ["".join(column) for column in zip(*reversed(self.codes), strict=True)]
        self.there: dict[str, list[Codes]] = {}  # By digit and place.
        self.at_least: dict[str, list[Codes]] = {}  # By digit and count.
        for digit in rules.symbols:
            as_bits = {ord(other): "01"[other == digit] for other in rules.symbols}
            self.there[digit] = [int(column.translate(as_bits), 2) for column in columns]
            exactly = self._by_number_in(self.there[digit])
            self.at_least[digit] = [*itertools.accumulate([0, *exactly[::-1]], operator.or_)][::-1]

    def of_case(self, case: Case) -> Codes:
        codes = self.everything
        for place, digit in enumerate(case.pattern):
            if digit != GAP:
                codes &= self.there[digit][place]
            for barred in case.barred[place]:
                codes &= ~self.there[barred][place]
        for digit in case.unplaced:
            codes &= self.at_least[digit][case.least(digit)]
        for digit in case.no_more:
            codes &= ~self.at_least[digit][case.least(digit) + 1]
        return codes

    def of_row(self, row: Row) -> Codes:
        black, found = self._by_pegs(row.guess)
        return black[row.reply.black] & found[sum(row.reply)]

    def replies_to(self, guess: Code, codes: Codes) -> int:
        """How many different replies these codes give."""
        return sum(bool(codes & black & found) for black, found in itertools.product(*self._by_pegs(guess)))

    def common(self, sets: Iterable[Codes]) -> Codes:
        return functools.reduce(operator.and_, sets, self.everything)

    def codes_in(self, codes: Codes) -> Iterator[Code]:
        """Lowest first."""
        return itertools.compress(self.codes, map(int, f"{codes:b}"[::-1]))

    def fewest_that_disagree(self, rows: Mapping[int, Codes]) -> tuple[int, ...]:
        """The numbers of rows that no code fits, none of which can be spared. No code may fit them all."""
        choices = (
            numbers
            for size in range(1, len(rows) + 1)
            for numbers in itertools.islice(itertools.combinations(rows, size), MOST_CHOICES)
        )
        kept = next(numbers for numbers in choices if not self.common(map(rows.__getitem__, numbers)))
        for spared in kept:
            others = tuple(number for number in kept if number != spared)
            if not self.common(map(rows.__getitem__, others)):
                kept = others
        return kept

    def _by_pegs(self, guess: Code) -> tuple[list[Codes], list[Codes]]:
        """The codes by the black pegs that they give this guess, and by the pegs in all."""
        in_place = (self.there[digit][place] for place, digit in enumerate(guess))
        found = (self.at_least[digit][guess[: place + 1].count(digit)] for place, digit in enumerate(guess))
        return self._by_number_in(in_place), self._by_number_in(found)

    def _by_number_in(self, sets: Iterable[Codes]) -> list[Codes]:
        """The codes that are in none of these sets, then in exactly one, and so on."""
        exactly = [self.everything]
        for codes in sets:
            exactly = [same & ~codes | fewer & codes for fewer, same in itertools.pairwise([0, *exactly, 0])]
        return exactly


def code_sets_for(rules: Rules) -> CodeSets:
    return _code_sets(Rules(rules.digits, rules.pegs, rules.repeats))  # Whatever its turns.


_code_sets = functools.lru_cache(maxsize=16)(CodeSets)
