"""The default strategy: perfect play where that is within reach, and elsewhere a search on a sample.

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
from webapp.solvers.books import book_for
from webapp.solvers.catalogue import can_list, can_play_perfectly
from webapp.solvers.dice import Dice, dice_for, dice_from
from webapp.solvers.listing import CodeSet, ListingSolver
from webapp.solvers.optimal import OptimalSolver
from webapp.solvers.packed import Words, shape_of, unpack
from webapp.solvers.sampling import shuffle, shuffled_sample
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
# Among few codes, many guesses tie until one looks ahead, and looking is cheap.
MOST_CODES_FOR_A_LONG_FINAL = 100


class Effort(NamedTuple):
    """How hard to search. It is counted in steps, not seconds, so that a seed repeats its games."""

    small_sample: int
    steps: int
    finalists: int
    steps_ahead: int
    skips_twins: bool = False  # Of the guesses with one cost, only the first goes into the final.


def effort_for(rules: Rules) -> Effort:
    """As much as fits the time that benchmarks/solvers.py allows a game on boards of this size."""
    if rules.code_count < 10**5:
        return Effort(small_sample=1500, steps=5000, finalists=20, steps_ahead=50)
    if rules.code_count < 10**9:
        return Effort(small_sample=2000, steps=5500, finalists=12, steps_ahead=50)
    return Effort(small_sample=2500, steps=7000, finalists=12, steps_ahead=70)


def best_solver(rules: Rules, seed: int | None = None, tables: bool = True) -> Solver:
    """With `tables=False`, it uses no book and searches for its opening too."""
    if can_play_perfectly(rules):
        return OptimalSolver(rules, seed, tables)
    return ListedSearch(rules, seed, tables) if can_list(rules) else SampledSearch(rules, seed, tables)


class ListedSearch(ListingSolver):
    """Its dice depend on the position alone. So it has one exact total, which a book can build on."""

    def __init__(self, rules: Rules, seed: int | None = None, tables: bool = True) -> None:
        super().__init__(rules, seed)
        self._book = book_for(rules) if tables else None
        self._opening = _stored_opening(rules) if tables else None

    def _pick(self, codes: CodeSet) -> int:
        if self._opening and len(codes) == len(self.listing.codes):
            return self.listing.places[self._opening]
        if self._book and (known := self._book.look_up(codes)):
            return known[1]
        return self.search(codes)

    def search(self, codes: CodeSet) -> int:
        effort = effort_for(self.rules)
        if len(codes) <= MOST_CODES_FOR_A_LONG_FINAL:
            effort = effort._replace(finalists=SHORTLIST)
        else:  # Early in a game, symmetry would fill the final with one guess in many disguises.
            effort = effort._replace(skips_twins=True)
        dice = dice_from(codes.tobytes())
        packed = self.packed(codes)
        shuffle(packed, dice)
        guess = _search(self.rules, packed[:LARGE_SAMPLE], len(codes), effort, dice)
        return self.listing.places[unpack(guess, self.rules.pegs)]

    def packed(self, codes: CodeSet) -> Words:
        return self.listing.digits[codes] @ 16 ** np.arange(self.rules.pegs)


class SampledSearch(Solver):
    """For boards too large to list. It always moves, unless no code fits."""

    def __init__(self, rules: Rules, seed: int | None = None, tables: bool = True) -> None:
        super().__init__(rules, seed)
        self._opening = _stored_opening(rules) if tables else None

    def _choose(self, history: tuple[Row, ...]) -> Code:
        rules = self.rules
        if self._opening and not history:
            return self._opening
        dice = dice_for(self.seed, history)
        total, codes = shuffled_sample(rules, history, LARGE_SAMPLE, dice)
        if not total:
            raise NoCodeFitsError
        guess = codes[0] if total <= 2 else _search(rules, codes, total, effort_for(rules), dice)
        return unpack(guess, rules.pegs)


def _stored_opening(rules: Rules) -> Code | None:
    return OPENINGS.get(rules.board) if rules.repeats else None


def _search(rules: Rules, codes: Words, total: int, effort: Effort, dice: Dice) -> int:
    """`codes` are in random order, and stand for `total` fitting ones."""
    shape = shape_of(rules)
    small = sample_of(codes[: effort.small_sample], shape.pegs, total)
    shortlist = _cheapest(*anneal(small, shape, effort.steps, dice), SHORTLIST)

    large = sample_of(codes, shape.pegs, total)
    costs = costs_of(large, shortlist)
    if effort.skips_twins:
        costs, firsts = np.unique(costs, return_index=True)
        shortlist = shortlist[firsts]
    finalists = _cheapest(shortlist, costs, effort.finalists)

    if total < FEWEST_CODES_TO_LOOK_AHEAD or total > len(codes):
        return int(finalists[0])
    ahead = [cost_looking_ahead(large, guess, shape, effort.steps_ahead, dice) for guess in finalists]
    return int(finalists[np.argmin(ahead)])


def _cheapest(guesses: Words, costs: Costs, most: int) -> Words:
    """At most `most` of the guesses, cheapest first. The notes' empty slots cost infinitely much."""
    order = np.argsort(costs, kind="stable")[:most]
    return guesses[order[np.isfinite(costs[order])]]
