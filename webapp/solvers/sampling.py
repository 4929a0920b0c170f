"""A uniform sample of the codes that fit, by whichever way is quicker."""

import numpy as np

from webapp.rules import History, Rules
from webapp.solvers.compiling import kernel
from webapp.solvers.counting import Survey, survey
from webapp.solvers.dice import Dice, roll
from webapp.solvers.packed import (
    Clues,
    Shape,
    Words,
    clues_of,
    count_black,
    count_found,
    holds_digit,
    shape_of,
    tally_of,
)

MOST_CODES_ALWAYS_COUNTED = 10**9
MOST_DRAWS_A_FIT = 40
DRAWS_OF_GRACE = 1000


def shuffled_sample(rules: Rules, history: History, most: int, dice: Dice) -> Survey:
    """At most `most` fitting codes, in random order, so that the first few are a fair sample too.

    The exact survey is slowest when billions of codes fit. Just then it is quick to draw codes blindly and
    keep those that fit, and the total is an estimate. A total of zero is always a proof.
    """
    if rules.code_count > MOST_CODES_ALWAYS_COUNTED:
        sample = np.empty(most, np.int64)
        if draws := _draw_blindly(shape_of(rules), clues_of(history, rules.pegs), sample, dice):
            return Survey(rules.code_count * most // draws, sample)
    fitting = survey(rules, history, most, dice)
    shuffle(fitting.sample, dice)
    return fitting


@kernel
def random_code(shape: Shape, dice: Dice) -> int:
    """Any legal code, each as likely as the next."""
    code = 0
    for place in range(shape.pegs):
        digit = roll(dice, shape.digits)
        while not shape.repeats and holds_digit(code, place, digit):
            digit = roll(dice, shape.digits)
        code |= digit << 4 * place
    return code


@kernel
def _draw_blindly(shape: Shape, clues: Clues, sample: Words, dice: Dice) -> int:
    """Fill `sample` and return the draws that it took, or give up with 0 if too few fit."""
    draws = kept = 0
    while kept < len(sample):
        if draws > DRAWS_OF_GRACE + MOST_DRAWS_A_FIT * kept:
            return 0
        code = random_code(shape, dice)
        draws += 1
        tally, fits = tally_of(code, shape.pegs), True
        for row, guess in enumerate(clues.guesses.codes):
            fits &= count_black(code, guess, shape.pegs) == clues.black[row]
            fits &= count_found(clues.guesses, row, tally) == clues.found[row]
        sample[kept] = code
        kept += fits
    return draws


@kernel
def shuffle(codes: Words, dice: Dice) -> None:
    for last in range(len(codes) - 1, 0, -1):
        other = roll(dice, last + 1)
        codes[last], codes[other] = codes[other], codes[last]
