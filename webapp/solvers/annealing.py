"""Search all of a board's guesses for cheap ones, by simulated annealing."""

import math
from typing import NamedTuple

import numpy as np

from webapp.solvers.compiling import kernel
from webapp.solvers.dice import Dice, fraction, roll
from webapp.solvers.packed import Shape, Words, digit_at, with_digit, with_peg_set
from webapp.solvers.splitting import Costs, Sample, cost_of, part_of

SHARE_OF_SWAPS = 0.35
STEPS_A_START = 4  # For so many steps of the walk, one fitting code is tried as its start.
NO_GUESS = -1
HASH_MULTIPLIER = 0x1E3779B97F4A7C15


class Notes(NamedTuple):
    """A hash table of the guesses judged. Of two that want one slot, the cheaper stays."""

    guesses: Words
    costs: Costs


@kernel
def anneal(sample: Sample, shape: Shape, steps: int, dice: Dice) -> Notes:
    """Walk from the best of some fitting codes, uphill now and then, and note the guesses met."""
    slots = 1 << math.ceil(math.log2(steps + 1))
    notes = Notes(np.full(slots, NO_GUESS), np.full(slots, np.inf))
    size = len(sample.scores)
    # Telling all codes apart costs one guess for each, less one if the guess is among them.
    unbeatable = size * sample.part_costs[1]

    guess, cost = NO_GUESS, np.inf
    for code in sample.batch.codes[: 1 + steps // STEPS_A_START]:
        code_cost = cost_of(sample, code)
        _note(notes, code, code_cost)
        if code_cost < cost:
            guess, cost = code, code_cost

    for step in range(steps):
        if cost <= unbeatable:
            break
        neighbour = _neighbour(guess, shape, dice)
        slot = _slot(neighbour, slots)  # A walk keeps meeting the same guesses.
        neighbour_cost = notes.costs[slot] if notes.guesses[slot] == neighbour else cost_of(sample, neighbour)
        _note(notes, neighbour, neighbour_cost)
        allowance = -_temperature(size, step / steps) * math.log(1 - fraction(dice))
        if neighbour_cost <= cost + allowance:
            guess, cost = neighbour, neighbour_cost
    return notes


@kernel
def cost_looking_ahead(sample: Sample, guess: int, shape: Shape, steps: int, dice: Dice) -> float:
    """The cost of `guess`, with each part judged by the best next guess found for it, not by its size."""
    cost_of(sample, guess)
    cost = 0.0
    for score, size in enumerate(sample.sizes[:-1]):
        if size <= 2:
            cost += sample.part_costs[size]
        else:
            cost += size + anneal(part_of(sample, score), shape, steps, dice).costs.min()
    return cost


@kernel
def _temperature(size: int, progress: float) -> float:
    """Neighbours' costs differ in proportion to the sample, and by chance in proportion to its root."""
    return (0.005 * size + 0.06 * math.sqrt(size)) * (1 - progress / 2)


@kernel
def _slot(guess: int, slots: int) -> int:
    return guess * HASH_MULTIPLIER >> 40 & slots - 1


@kernel
def _note(notes: Notes, guess: int, cost: float) -> None:
    slot = _slot(guess, len(notes.guesses))
    if cost < notes.costs[slot]:
        notes.guesses[slot], notes.costs[slot] = guess, cost


@kernel
def _neighbour(guess: int, shape: Shape, dice: Dice) -> int:
    """Another legal guess: two pegs swapped, or one set to a random digit."""
    neighbour = guess
    while neighbour == guess:
        place = roll(dice, shape.pegs)
        if fraction(dice) < SHARE_OF_SWAPS:
            other = roll(dice, shape.pegs)
            neighbour = with_digit(guess, place, digit_at(guess, other))
            neighbour = with_digit(neighbour, other, digit_at(guess, place))
        else:
            neighbour = with_peg_set(guess, shape.pegs, place, roll(dice, shape.digits), shape.repeats)
    return neighbour
