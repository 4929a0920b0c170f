"""A game on the solver's pages. All of it lies in the address, so it survives reloads and needs no table."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from flask import url_for

from webapp.match import Mistake, find_mistakes
from webapp.rules import BOUNDS, Code, Feedback, Position, Row, RuleError, Rules, feedback
from webapp.solvers.catalogue import DEFAULT_STRATEGY, find_strategy
from webapp.web import forms

MOST_ROWS = BOUNDS["turns"][-1]


@dataclass(frozen=True)
class Sheet:
    rules: Rules
    strategy: str | None = None  # None if the player makes the guesses.
    seed: int | None = None
    rows: tuple[Row, ...] = ()
    guess: Code | None = None  # The player's, while it awaits its reply.
    secret: Code | None = None  # Once the player has told it. No solver is ever given it.

    @classmethod
    def read(cls, fields: Mapping[str, str], solver_plays: bool) -> Self:
        """Raises RuleError or SolverError for a sheet that cannot be."""
        sheet = cls(rules := read_board(fields))
        if solver_plays:
            strategy = find_strategy(fields.get("strategy", DEFAULT_STRATEGY).strip().lower())
            strategy.check_board(rules)
            seed = forms.whole_number(fields.get("seed"))
            sheet = replace(
                sheet, strategy=strategy.name, seed=secrets.randbelow(10**6) if seed is None else seed
            )
        for entry in fields.get("rows", "").split():
            if not (found := re.fullmatch(r"(\w+)-(\d{1,2})-(\d{1,2})", entry)):
                raise RuleError("The rows in this address are garbled. The link may be incomplete.")
            sheet = sheet.with_guess(found[1]).with_reply(Feedback(int(found[2]), int(found[3])))
        if fields.get("guess") and not solver_plays:
            sheet = sheet.with_guess(fields["guess"])
        return sheet.with_secret(fields["secret"]) if fields.get("secret") else sheet

    def url(self, **view: str | int | None) -> str:
        rows = " ".join(f"{guess}-{reply.black}-{reply.white}" for guess, reply in self.rows)
        fields = {"strategy": self.strategy, "seed": self.seed, "rows": rows or None, "guess": self.guess}
        fields |= {"secret": self.secret, **view}
        endpoint = "solver.break_code" if self.strategy else "solver.help"
        return url_for(endpoint, **board_fields(self.rules), **fields)  # type: ignore[arg-type]

    @property
    def position(self) -> Position:
        """Without the secret, and with as many turns as a sheet has room for."""
        return Position(replace(self.rules, turns=MOST_ROWS), self.rows)

    @property
    def wrong_replies(self) -> tuple[Mistake, ...]:
        return find_mistakes(self.secret, self.rows) if self.secret else ()

    def with_guess(self, typed: str) -> Self:
        return replace(self, guess=self.position.read_guess(typed))

    def with_reply(self, reply: Feedback) -> Self:
        if self.guess is None:
            raise RuleError("There is no guess to answer.")
        self.rules.check_reply(reply)
        return replace(self, rows=(*self.rows, Row(self.guess, reply)), guess=None)

    def with_secret(self, typed: str) -> Self:
        return replace(self, secret=self.rules.read_code(typed))

    def answered(self, guess: Code) -> Self:
        """With one more row, whose reply comes from the secret."""
        assert self.secret
        return self.with_guess(guess).with_reply(feedback(self.secret, guess))

    def corrected(self, number: int, reply: Feedback) -> Self:
        """Later rows stay, since their replies still hold, unless this one now breaks the code."""
        self.rules.check_reply(reply)
        later = () if reply.black == self.rules.pegs else self.rows[number:]
        rows = (*self.rows[: number - 1], Row(self.rows[number - 1].guess, reply), *later)
        return replace(self, rows=rows, guess=None)

    def all_corrected(self) -> Self:
        sheet = self
        while wrong := sheet.wrong_replies:
            sheet = sheet.corrected(wrong[0].row, wrong[0].right)
        return sheet if self.strategy else sheet.without_secret()

    def without_row(self, number: int) -> Self:
        return replace(self, rows=self.rows[: number - 1] + self.rows[number:])

    def without_guess(self) -> Self:
        return replace(self, guess=None)

    def without_secret(self) -> Self:
        return replace(self, secret=None)


def read_board(fields: Mapping[str, str]) -> Rules:
    """Solvers play past any turn limit, so their boards are chosen without one."""
    sizes = {name: fields[name] for name in ("digits", "pegs", "repeats") if name in fields}
    return forms.read_rules(sizes | {"level": forms.CUSTOM})[1]


def board_fields(rules: Rules) -> dict[str, str]:
    return {"digits": str(rules.digits), "pegs": str(rules.pegs), "repeats": "yes" if rules.repeats else "no"}
