"""A case: one way that the code might be. Its fields are just what is drawn, so it assumes nothing unseen."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from webapp.rules import SYMBOLS, Code, Rules

GAP = "?"


class Case(NamedTuple):
    """Places are counted from 0."""

    pattern: str  # Such as "6?34".
    barred: tuple[str, ...]  # For each place, the digits that are not there.
    unplaced: str = ""  # Digits that are in, each in a gap of its own.
    no_more: str = ""  # Digits of which there are only those in `pattern` and `unplaced`, perhaps none.
    repeats: bool = True

    @classmethod
    def blank(cls, rules: Rules) -> "Case":
        return cls(GAP * rules.pegs, ("",) * rules.pegs, repeats=rules.repeats)

    @classmethod
    def of_code(cls, rules: Rules, code: Code) -> "Case":
        return cls.blank(rules)._replace(pattern=code)

    @property
    def code(self) -> Code | None:
        return None if GAP in self.pattern else self.pattern

    @property
    def is_blank(self) -> bool:
        return len(self.gaps) == len(self.pattern) and not self.notes

    @property
    def gaps(self) -> list[int]:
        return [place for place, digit in enumerate(self.pattern) if digit == GAP]

    @property
    def room(self) -> int:
        """How many digits are still wholly unknown."""
        return self.pattern.count(GAP) - len(self.unplaced)

    @property
    def absent(self) -> str:
        return "".join(digit for digit in self.no_more if not self.least(digit))

    @property
    def used_up(self) -> str:
        """The digits that are in, and known to be there no more often."""
        return "".join(digit for digit in self.no_more if self.least(digit))

    @property
    def notes(self) -> int:
        """How much must be read besides the pattern. A digit beside the pegs is twice one inside a gap."""
        return len("".join(self.barred)) + 2 * len(self.unplaced + self.no_more)

    def least(self, digit: str) -> int:
        return self.pattern.count(digit) + self.unplaced.count(digit)

    def most(self, digit: str) -> int:
        least = self.least(digit)
        if not self._may_add(digit):
            return least
        gaps = sum(digit not in self.barred[place] for place in self.gaps)
        return min(self.pattern.count(digit) + gaps, least + self.room if self.repeats else 1)

    def may_put(self, digit: str, place: int) -> bool:
        is_free = self.pattern[place] == GAP and digit not in self.barred[place]
        return is_free and (digit in self.unplaced or self._may_add(digit))

    def with_places(self, filled: Mapping[int, str], barred: Mapping[int, str] = {}) -> "Case":
        pattern, bars, unplaced = list(self.pattern), list(self.barred), self.unplaced
        for place, digit in filled.items():
            pattern[place], unplaced = digit, unplaced.replace(digit, "", 1)
        for place, digit in barred.items():
            bars[place] = _in_order({*bars[place], digit})
        return Case("".join(pattern), tuple(bars), unplaced, self.no_more, self.repeats)._tidied()

    def with_digits(self, added: Iterable[str], no_more: Iterable[str]) -> "Case":
        unplaced, no_more = _in_order([*self.unplaced, *added]), _in_order({*self.no_more, *no_more})
        return Case(self.pattern, self.barred, unplaced, no_more, self.repeats)._tidied()

    def _may_add(self, digit: str) -> bool:
        return digit not in self.no_more and self.room > 0 and (self.repeats or not self.least(digit))

    def _tidied(self) -> "Case":
        """Without the notes that go without saying. The last digit that is unplaced fills the last gaps."""
        pattern, bars, unplaced, no_more, repeats = self
        if not self.room:
            no_more = ""
            if len(set(unplaced)) == 1 and all(unplaced[0] not in bars[place] for place in self.gaps):
                pattern, unplaced = pattern.replace(GAP, unplaced[0]), ""
        elif not repeats:
            no_more = self.absent
        bars = tuple(
            "".join([each for each in bar if each in unplaced or self._may_add(each)])
            if bar and digit == GAP
            else ""
            for digit, bar in zip(pattern, bars, strict=True)
        )
        return Case(pattern, bars, unplaced, no_more, repeats)


def _in_order(digits: Iterable[str]) -> str:
    return "".join(sorted(digits, key=SYMBOLS.index))
