"""A game on the solver's pages. All of it lies in the address, so it survives reloads and needs no table."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from flask import url_for

from webapp.language import _
from webapp.pages.solver.corrections import with_guess
from webapp.rules import BOUNDS, Feedback, Game, Position, RuleError, Rules
from webapp.solvers.base import SolverError
from webapp.solvers.catalogue import DEFAULT_STRATEGY, STRATEGIES
from webapp.web import forms

MOST_ROWS = BOUNDS["turns"][-1]
BOARD_FIELDS = {"digits", "pegs", "repeats", "turns"}


@dataclass(frozen=True)
class UrlState:
    """A game, who makes its guesses, and what the player is doing with it."""

    rules: Rules
    game: Game  # With room for MOST_ROWS. No solver is ever given its secret.
    strategy: str | None = None  # None if the player makes the guesses.
    seed: int | None = None
    turns: int | None = None  # On the player's own board, if they have said.
    edit: int | None = None  # The row being corrected.
    enter: bool = False  # The code is being entered.
    paused: bool = False

    @classmethod
    def read(cls, fields: Mapping[str, str], solver_plays: bool) -> Self:
        """Raises RuleError or SolverError for a game that cannot be."""
        rules, name, seed = read_board(fields), None, None
        if solver_plays:
            name = read_strategy(fields.get("strategy", DEFAULT_STRATEGY), rules)
            seed = forms.whole_number(fields.get("seed", str(secrets.randbelow(10**6)))) or 0
        # Many people repeat a digit in a guess even where the code may not.
        game = Game(replace(rules, repeats=rules.repeats or not solver_plays, turns=MOST_ROWS))
        for entry in fields.get("rows", "").split():
            if not (found := re.fullmatch(r"(\w+)-(\d{1,2})-(\d{1,2})", entry)):
                raise RuleError(_("The rows in this address are garbled. The link may be incomplete."))
            game = with_guess(game, found[1]).reply(Feedback(int(found[2]), int(found[3])))
        if fields.get("guess") and not solver_plays:
            game = with_guess(game, fields["guess"])
        if fields.get("secret"):
            game = game.with_secret(rules.read_code(fields["secret"]))
        edit = forms.whole_number(fields.get("edit"))
        edit = edit if edit and edit <= len(game.covered.history) else None
        turns = None if solver_plays else _read_turns(fields.get("turns", ""))
        enter, paused = (forms.is_on(fields.get(doing)) for doing in ("enter", "paused"))
        return cls(rules, game, name, seed, turns, edit, enter, paused)

    def at(self, game: Game | None = None, **doing: Any) -> Self:
        """The same board with this game or another. `edit`, `enter` and `paused` are reset unless given."""
        return type(self)(self.rules, game or self.game, self.strategy, self.seed, self.turns, **doing)

    @property
    def position(self) -> Position:
        return Position(self.rules, self.game.covered.history)

    @property
    def rules_with_turns(self) -> Rules:
        """The rules with the player's turn limit, unless the game has already gone past it."""
        turns = self.turns or MOST_ROWS
        return replace(self.rules, turns=turns if turns > len(self.game.covered.history) else MOST_ROWS)

    @property
    def board(self) -> dict[str, str]:
        """The fields of a new game on the same board."""
        return board_fields(self.rules) | ({"turns": str(self.turns)} if self.turns else {})

    @property
    def url(self) -> str:
        position = self.game.covered
        fields: dict[str, Any] = self.board | {
            "strategy": self.strategy,
            "seed": self.seed,
            "rows": " ".join(f"{guess}-{black}-{white}" for guess, (black, white) in position.history)
            or None,
            "guess": position.unanswered,
            "secret": self.game.secret,
            "edit": self.edit,
            "enter": "yes" if self.enter else None,
            "paused": "yes" if self.paused else None,
        }
        return url_for("solver.break_code" if self.strategy else "solver.help", **fields)


def read_board(fields: Mapping[str, str]) -> Rules:
    """Solvers play past any turn limit, so their boards are chosen without one."""
    sizes = {name: fields[name] for name in ("digits", "pegs", "repeats") if name in fields}
    return forms.read_rules(sizes | {"level": forms.CUSTOM})[1]


def read_strategy(text: str, rules: Rules) -> str:
    """The name of one that can play this board."""
    if not (strategy := STRATEGIES.get(text.strip().lower())):
        raise SolverError(_("There is no such strategy. Choose one from the list."))
    if not strategy.supports(rules):
        raise SolverError(
            _("This board is too large for “{name}”. Choose another strategy.", name=strategy.title)
        )
    return strategy.name


def _read_turns(text: str) -> int | None:
    return forms.read_rules({"level": forms.CUSTOM, "turns": text})[1].turns if text.strip() else None


def board_fields(rules: Rules) -> dict[str, str]:
    return {"digits": str(rules.digits), "pegs": str(rules.pegs), "repeats": "yes" if rules.repeats else "no"}
