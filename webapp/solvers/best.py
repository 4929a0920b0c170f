"""The default strategy: perfect play where that is instant, and elsewhere a search on a sample.

The search narrows the guesses in three rounds, each with fewer guesses and more care:

1. anneal over all guesses, judging them on a small sample of the codes that fit;
2. judge the shortlist again on a large sample, since some of it was only lucky;
3. once that sample holds every code that fits, look one more guess ahead from each finalist.
"""

from typing import NamedTuple

import numpy as np

from webapp.rules import Code, Row, Rules
from webapp.solvers.annealing import anneal, cost_looking_ahead
from webapp.solvers.base import NoCodeFitsError, Solver
from webapp.solvers.catalogue import is_instant
from webapp.solvers.dice import Dice, dice_for
from webapp.solvers.optimal import OptimalSolver
from webapp.solvers.packed import Words, shape_of, unpack
from webapp.solvers.sampling import shuffled_sample
from webapp.solvers.splitting import Costs, costs_of, sample_of

# With repeats. Where patterns tell about as much as each other, pairs gave the shortest games.
OPENINGS = {
    "8x5": "11223",
    "9x6": "112234",
    "10x7": "1122334",
    "10x8": "11223344",
    "12x8": "11223345",
    "12x10": "1122334455",
}

LARGE_SAMPLE = 10_000
SHORTLIST = 100
FEWEST_CODES_TO_LOOK_AHEAD = 8


class Effort(NamedTuple):
    """How hard to search. It is counted in steps, not seconds, so that a seed repeats its games."""

    small_sample: int
    steps: int
    finalists: int
    steps_ahead: int


def effort_for(rules: Rules) -> Effort:
    """As much as fits the time that benchmarks/solvers.py allows a game on boards of this size."""
    if rules.code_count < 10**5:
        return Effort(small_sample=1500, steps=5000, finalists=20, steps_ahead=50)
    if rules.code_count < 10**9:
        return Effort(small_sample=2000, steps=5500, finalists=12, steps_ahead=50)
    return Effort(small_sample=2500, steps=7000, finalists=12, steps_ahead=70)


class BestSolver(Solver):
    """Always moves, unless no code fits. With `tables=False`, it searches for its opening too."""

    def __init__(self, rules: Rules, seed: int | None = None, tables: bool = True) -> None:
        super().__init__(rules, seed)
        self._perfect = OptimalSolver(rules, seed, tables) if is_instant(rules) else None
        self._opening = OPENINGS.get(rules.board) if tables and rules.repeats else None
        self._effort = effort_for(rules)

    def _choose(self, history: tuple[Row, ...]) -> Code:
        if self._perfect:
            return self._perfect.next_guess(history)
        if self._opening and not history:
            return self._opening
        dice = dice_for(self.seed, history)
        total, codes = shuffled_sample(self.rules, history, LARGE_SAMPLE, dice)
        if not total:
            raise NoCodeFitsError
        return unpack(codes[0] if total <= 2 else self._search(codes, total, dice), self.rules.pegs)

    def _search(self, codes: Words, total: int, dice: Dice) -> int:
        shape, effort = shape_of(self.rules), self._effort
        small = sample_of(codes[: effort.small_sample], shape.pegs, total)
        shortlist = _cheapest(*anneal(small, shape, effort.steps, dice), SHORTLIST)

        large = sample_of(codes, shape.pegs, total)
        finalists = _cheapest(shortlist, costs_of(large, shortlist), effort.finalists)

        if total < FEWEST_CODES_TO_LOOK_AHEAD or total > len(codes):
            return int(finalists[0])
        costs = [cost_looking_ahead(large, guess, shape, effort.steps_ahead, dice) for guess in finalists]
        return int(finalists[np.argmin(costs)])


def _cheapest(guesses: Words, costs: Costs, most: int) -> Words:
    """At most `most` of the guesses, cheapest first. The notes' empty slots cost infinitely much."""
    order = np.argsort(costs, kind="stable")[:most]
    return guesses[order[np.isfinite(costs[order])]]
