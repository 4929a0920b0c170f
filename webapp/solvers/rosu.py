"""Rosu's rule: play a random code that fits every reply so far."""

import numpy as np

from webapp.rules import Code, Row
from webapp.solvers.base import NoCodeFitsError, Solver
from webapp.solvers.catalogue import can_list
from webapp.solvers.compiling import kernel
from webapp.solvers.counting import survey
from webapp.solvers.dice import Dice, dice_for, roll
from webapp.solvers.packed import (
    Clues,
    clues_of,
    count_black,
    count_found,
    first_pegs,
    holds_digit,
    tally_of,
    unpack,
)

BACKTRACKING_STEPS = 5_000_000
NOT_FOUND = -1


class RosuSolver(Solver):
    """Draws uniformly on a small board. On a large one it backtracks, and takes the first code it meets."""

    def _choose(self, history: tuple[Row, ...]) -> Code:
        rules, dice = self.rules, dice_for(self.seed, history)
        if not can_list(rules):
            clues = clues_of(history, rules.pegs)
            code = _backtrack(clues, rules.digits, rules.pegs, rules.repeats, BACKTRACKING_STEPS, dice)
            if code != NOT_FOUND:
                return unpack(code, rules.pegs)
        # Also settles a backtrack that ran out of steps, by finding a code or proving that there is none.
        fitting = survey(rules, history, 1, dice)
        if not fitting.total:
            raise NoCodeFitsError
        return unpack(fitting.sample[0], rules.pegs)


@kernel
def _backtrack(clues: Clues, digits: int, pegs: int, repeats: bool, steps: int, dice: Dice) -> int:
    """Set pegs from the left, trying digits in shuffled order, and step back when the rows rule them out."""
    order = np.empty((pegs, digits), np.int64)
    for place in range(pegs):
        for digit in range(digits):
            order[place, digit] = digit
    tried = np.zeros(pegs, np.int64)
    code = place = 0
    for _ in range(steps):
        while tried[place] == digits:
            tried[place] = 0
            place -= 1
            if place < 0:
                return NOT_FOUND
        # One step of a Fisher-Yates shuffle: the digits not yet tried lie from `tried[place]` on.
        chosen = tried[place] + roll(dice, digits - tried[place])
        digit = order[place, chosen]
        order[place, chosen] = order[place, tried[place]]
        order[place, tried[place]] = digit
        tried[place] += 1

        code = first_pegs(code, place) | digit << 4 * place
        is_legal = repeats or not holds_digit(code, place, digit)
        if is_legal and _could_fit(code, place + 1, pegs, clues):
            place += 1
            if place == pegs:
                return int(code)
    return NOT_FOUND


@kernel
def _could_fit(start: int, length: int, pegs: int, clues: Clues) -> bool:
    """Whether each row's key pegs are still within reach of a code that begins with these pegs."""
    tally = tally_of(start, length)
    could_fit = True
    for row, guess in enumerate(clues.guesses.codes):
        missing_black = clues.black[row] - count_black(start, first_pegs(guess, length), length)
        missing_found = clues.found[row] - count_found(clues.guesses, row, tally)
        could_fit &= (min(missing_black, missing_found) >= 0) & (
            max(missing_black, missing_found) <= pegs - length
        )
    return could_fit
