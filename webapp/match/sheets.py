"""One code, the guesses at it, and the replies as they were given."""

import itertools
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from webapp.match.terms import Seat, other
from webapp.rules import Code, Feedback, Game, Position, Row, RuleError, Rules, feedback, fits, spaced


class Mistake(NamedTuple):
    """A wrong reply beside the right one. Rows are counted from 1."""

    row: int
    given: Feedback
    right: Feedback


def find_mistakes(
    secret: Code, rows: tuple[Row, ...], corrections: tuple[tuple[int, Feedback], ...] = ()
) -> tuple[Mistake, ...]:
    """The first wrong reply given in each row, be it the one that stands or a later correction."""
    said = (*enumerate((row.reply for row in rows), start=1), *corrections)
    found: dict[int, Mistake] = {}
    for number, given in said:
        if given != (right := feedback(secret, rows[number - 1].guess)):
            found.setdefault(number, Mistake(number, given, right))
    return tuple(sorted(found.values()))


@dataclass(frozen=True)
class Sheet:
    rules: Rules
    breaker: Seat
    secret: Code | None = field(default=None, repr=False)  # None while it is unmade, or only on paper.
    rows: tuple[Row, ...] = ()
    unanswered: Code | None = None
    late_corrections: tuple[tuple[int, Feedback], ...] = ()

    @property
    def maker(self) -> Seat:
        return other(self.breaker)

    @property
    def position(self) -> Position:
        """With the code covered: only the round knows when it may be shown."""
        return Position(self.rules, self.rows)

    @property
    def contradictory(self) -> bool:
        return not any_code_fits(self.rules, self.rows)

    @cached_property
    def mistakes(self) -> tuple[Mistake, ...]:
        """Known once the code is. A late correction differs from the reply that stood, so one is wrong."""
        return find_mistakes(self.secret, self.rows, self.late_corrections) if self.secret else ()

    @property
    def game(self) -> Game | None:
        """A finished round's sheet as a solo game, unless it is blank or its replies misled the breaker."""
        if self.secret is None or self.mistakes or not self.rows:
            return None
        # Whoever lost a duel ran out of turns, and did not resign.
        rules = self.rules if self.position.over else replace(self.rules, turns=len(self.rows))
        return Game(rules, self.secret, tuple(row.guess for row in self.rows))

    def is_free_to_correct(self, number: int) -> bool:
        """A reply is, until the breaker's next guess."""
        return number == len(self.rows) and self.unanswered is None

    def with_secret(self, code: Code) -> Self:
        return replace(self, secret=code)

    def guess(self, code: Code) -> Self:
        """The computer replies at once if it knows the code."""
        if self.secret is None:
            return replace(self, unanswered=code)
        return replace(self, rows=(*self.rows, Row(code, feedback(self.secret, code))))

    def reply(self, reply: Feedback) -> Self:
        if self.unanswered is None:
            raise RuleError("No guess is waiting for a reply.")
        return replace(self, rows=(*self.rows, self._row(self.unanswered, reply)), unanswered=None)

    def correct(self, number: int, reply: Feedback) -> Self:
        if not 1 <= number <= len(self.rows):
            raise RuleError(f"Row {number} has no reply to correct.")
        if number in dict(self.late_corrections):
            raise RuleError(f"Row {number} is corrected already.")
        row = self._row(self.rows[number - 1].guess, reply)
        if row == self.rows[number - 1]:
            raise RuleError(f"Row {number} already has {reply}.")
        if self.is_free_to_correct(number):
            return replace(self, rows=(*self.rows[:-1], row))
        return replace(self, late_corrections=(*self.late_corrections, (number, reply)))

    def _row(self, guess: Code, reply: Feedback) -> Row:
        self.rules.check_reply(reply)
        row = Row(guess, reply)
        if not any_code_fits(self.rules, (row,)):
            raise RuleError(f"{reply} cannot happen: no code fits that reply to {spaced(guess)}.")
        return row


@lru_cache(maxsize=4096)  # Loading a match replays every reply.
def any_code_fits(rules: Rules, history: tuple[Row, ...]) -> bool:
    """Quick enough for the named levels, without the solvers' compiler.

    Black plus white ignores order, so only the sets of digits that pass that test are put in order.
    """
    choose = itertools.combinations_with_replacement if rules.repeats else itertools.combinations
    return any(
        fits("".join(code), history)
        for digits in map("".join, choose(rules.symbols, rules.pegs))
        if all(sum(feedback(digits, guess)) == sum(reply) for guess, reply in history)
        for code in set(itertools.permutations(digits))
    )
