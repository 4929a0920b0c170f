"""Search all of a board's guesses for one that splits a sample of codes well, by local search."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.solvers.compiling import kernel
from webapp.solvers.dice import Dice, roll
from webapp.solvers.packed import Batch, count_black, count_found, score_of, tally_of, with_peg_set

Costs = NDArray[np.float64]


class Judge(NamedTuple):
    codes: Batch
    pegs: int
    part_costs: Costs
    scores: NDArray[np.uint8]
    sizes: NDArray[np.uint32]


@kernel
def cost_of(judge: Judge, guess: int) -> float:
    codes, pegs, part_costs, scores, sizes = judge
    tally = tally_of(guess, pegs)
    for index in range(len(scores)):
        scores[index] = score_of(count_black(codes.codes[index], guess, pegs), count_found(codes, index, tally))
    sizes.fill(0)
    for index in range(len(scores)):
        sizes[scores[index]] += 1
    cost = 0.0
    for reply in range(len(sizes) - 1):
        cost += part_costs[sizes[reply]]
    return cost


@kernel
def climb(judge: Judge, digits: int, repeats: bool, steps: int, dice: Dice) -> int:
    best, least = 0, np.inf
    for code in judge.codes.codes[:steps]:
        cost = cost_of(judge, code)
        if cost < least:
            best, least = code, cost
    for _ in range(steps):
        guess = with_peg_set(best, judge.pegs, roll(dice, judge.pegs), roll(dice, digits), repeats)
        cost = cost_of(judge, guess)
        if cost < least:
            best, least = guess, cost
    return best
