"""Seeded codes, histories and games for the tests of the large-board solvers."""

import random

from webapp.rules import Code, Row, Rules, feedback
from webapp.solvers.base import Solver

ODD_BOARDS = [
    Rules(2, 2),
    Rules(2, 2, repeats=False),
    Rules(2, 10),
    Rules(12, 2),
    Rules(3, 7),
    Rules(7, 7, repeats=False),
    Rules(10, 4, repeats=False),
]


def name_of(rules: Rules) -> str:
    return rules.board if rules.repeats else f"{rules.board}-no-repeats"


def draw_code(rules: Rules, source: random.Random) -> Code:
    draw = source.choices if rules.repeats else source.sample
    return "".join(draw(rules.symbols, k=rules.pegs))


def history_of(secret: Code, guesses: list[Code]) -> list[Row]:
    return [Row(guess, feedback(secret, guess)) for guess in guesses]


def play(solver: Solver, secret: Code) -> list[Row]:
    """A whole game, in which every guess must be legal and new."""
    history: list[Row] = []
    while not history or history[-1].guess != secret:
        guess = solver.next_guess(history)
        assert solver.rules.read_code(guess) == guess
        assert guess not in (row.guess for row in history)
        history.append(Row(guess, feedback(secret, guess)))
    return history
