"""The one rule, "only guess a code that fits every row", and how well a player keeps to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from webapp.rules import Code, History, feedback, fits


def broken_rows(history: History, code: Code) -> tuple[int, ...]:
    """The numbers of the rows that would have drawn other key pegs, had `code` been the secret."""
    rows = enumerate(history, start=1)
    return tuple(number for number, (guess, reply) in rows if feedback(code, guess) != reply)


@dataclass(frozen=True)
class Fitting:
    """How many guesses fitted the rows before them. A first guess has none to fit, and is not counted."""

    fitting: int = 0
    guesses: int = 0

    @classmethod
    def of(cls, games: Iterable[History]) -> Self:
        judged = [fits(rows[turn][0], rows[:turn]) for rows in games for turn in range(1, len(rows))]
        return cls(sum(judged), len(judged))

    @property
    def percent(self) -> int | None:
        """Rounded, but 100 only if every guess fitted. None if there is nothing to count."""
        if not self.guesses:
            return None
        return min(round(100 * self.fitting / self.guesses), 100 if self.fitting == self.guesses else 99)
