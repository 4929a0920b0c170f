"""Judge a guess by how it splits a sample of the codes that fit.

The *cost* of a guess is the guesses that will still be needed after it, added up over the sample. It is
estimated from the sizes of the parts alone. For large parts that ranks guesses as entropy does. For small
ones it also knows that a guess may win, and that three codes are hardly worse than two.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.rules import Feedback
from webapp.solvers.compiling import kernel
from webapp.solvers.packed import Batch, Words, batch_of, count_black, popcount, score_of, tally_of

Costs = NDArray[np.float64]

# Fitted to games on boards from 8x5 to 12x10, where the mean hardly depends on their exact values.
CODES_TOLD_APART = 6
BITS_A_GUESS = 4


class Sample(NamedTuple):
    """Codes to split. `scores` and `sizes` hold the last split made."""

    batch: Batch
    pegs: int
    part_costs: Costs  # By the size of a part.
    scores: NDArray[np.uint8]  # By code.
    sizes: NDArray[np.uint32]  # By Score. The last is the win.


def guesses_needed(codes: Costs) -> Costs:
    """About how many guesses it takes, on average, to break one of so many codes. Exact for one and two.

    A few codes take a guess that may win, and then the answer. Beyond those, each guess brings some bits.
    """
    bits = np.log2(np.hypot(1, np.maximum(codes - 2, 0) / CODES_TOLD_APART))
    return np.asarray(2 - 1 / np.maximum(codes, 1) + bits / BITS_A_GUESS)


def sample_of(codes: Words, pegs: int, total: int) -> Sample:
    """Packed codes that stand for `total` fitting ones."""
    sizes = np.arange(len(codes) + 1, dtype=np.float64)
    return Sample(
        batch_of(codes, pegs),
        pegs,
        sizes * guesses_needed(sizes * (total / len(codes))),
        np.empty(len(codes), np.uint8),
        np.empty(Feedback(pegs, 0).score + 1, np.uint32),
    )


@kernel
def cost_of(sample: Sample, guess: int) -> float:
    """Split the sample by `guess`, and add up what the parts cost. This is the hot loop."""
    (codes, first_copies, later_copies), pegs, part_costs, scores, sizes = sample
    first, later = tally_of(guess, pegs)
    # Scoring vectorises and counting does not, so each has a loop of its own.
    for index in range(len(scores)):
        found = popcount(first_copies[index] & first) + popcount(later_copies[index] & later)
        scores[index] = score_of(count_black(codes[index], guess, pegs), found)
    for score in range(len(sizes)):
        sizes[score] = 0
    for index in range(len(scores)):
        sizes[scores[index]] += 1
    cost = 0.0
    for score in range(len(sizes) - 1):
        cost += part_costs[sizes[score]]
    return cost


@kernel
def costs_of(sample: Sample, guesses: Words) -> Costs:
    costs = np.empty(len(guesses))
    for index, guess in enumerate(guesses):
        costs[index] = cost_of(sample, guess)
    return costs


@kernel
def part_of(sample: Sample, score: int) -> Sample:
    """The codes that drew `score` in the last split, as a sample of their own."""
    size = sample.sizes[score]
    part = Batch(np.empty(size, np.int64), np.empty(size, np.int64), np.empty(size, np.int64))
    codes, first_copies, later_copies = sample.batch
    end = 0
    for index, drawn in enumerate(sample.scores):
        if drawn == score:
            part.codes[end] = codes[index]
            part.first_copies[end] = first_copies[index]
            part.later_copies[end] = later_copies[index]
            end += 1
    return Sample(part, sample.pegs, sample.part_costs, np.empty(size, np.uint8), np.empty_like(sample.sizes))
