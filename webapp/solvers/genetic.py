"""Kalisker and Camens's genetic algorithm: breed guesses until one fits every reply.

The paper fixes the genome, the steady state, the three operators, what fitness is made of and four
population sizes. The constants below, and whom a child replaces, are our choices.
"""

import math

import numpy as np
from numpy.typing import NDArray

from webapp.rules import Code, Row, Rules
from webapp.solvers.base import NoCodeFitsError, Solver, SolverError
from webapp.solvers.compiling import kernel
from webapp.solvers.counting import count_fitting
from webapp.solvers.dice import Dice, dice_for, fraction, roll
from webapp.solvers.packed import (
    Clues,
    Shape,
    clues_of,
    count_black,
    count_found,
    digit_at,
    first_pegs,
    holds_digit,
    score_of,
    shape_of,
    tally_of,
    unpack,
    with_digit,
)
from webapp.solvers.sampling import random_code

Fitnesses = NDArray[np.float64]

PAPER_POPULATIONS = {6**4: 120, 8**5: 330, 9**6: 530, 10**7: 1000}  # By the number of codes.
POPULATIONS = range(2, 100_001)
EFFORTS = range(1, 10**9 + 1)

DEFAULT_GENERATIONS = 5000
STALE_GENERATIONS = 30
MUTATIONS_PER_CHILD = 1.5
CURVE_POINTS = 40


class GeneticSolver(Solver):
    """Plays the first individual that fits, or the fittest unplayed one after `effort` children.

    After a move, `codes_tried` is the number of individuals that its search judged, and `fitness_curve`
    the best fitness so far at even steps through them. A fitness of 1 means that a code fits.
    """

    def __init__(
        self, rules: Rules, seed: int | None = None, population: int | None = None, effort: int | None = None
    ) -> None:
        super().__init__(rules, seed)
        self.population = _checked("population", population, POPULATIONS, default_population(rules))
        self.effort = _checked("effort", effort, EFFORTS, DEFAULT_GENERATIONS * default_population(rules))
        self.codes_tried = 0
        self.fitness_curve: list[float] = []

    def _choose(self, history: tuple[Row, ...]) -> Code:
        dice = dice_for(self.seed, history)
        clues = clues_of(history, self.rules.pegs)
        code, fitness = self._search(clues, dice)
        # Breeding can fail to find a code, but cannot prove that there is none.
        if fitness < 1 and not count_fitting(self.rules, history).codes:
            raise NoCodeFitsError
        while fitness == 0:  # A very short search may meet only codes already played.
            code, fitness = self._search(clues, dice)
        return unpack(code, self.rules.pegs)

    def _search(self, clues: Clues, dice: Dice) -> tuple[int, float]:
        """The fittest individual of one search, and its fitness."""
        shape = shape_of(self.rules)
        code, self.codes_tried, records = _evolve(shape, clues, self.population, self.effort, dice)
        points = min(CURVE_POINTS, self.codes_tried)
        moments = np.linspace(self.codes_tried, 1, points)[::-1]
        times, fitnesses = np.array(records).T
        self.fitness_curve = fitnesses[np.searchsorted(times, moments, side="right") - 1].tolist()
        return code, self.fitness_curve[-1]


def default_population(rules: Rules) -> int:
    """The paper's population on its four boards, in proportion between them, and level beyond them."""
    sizes = [math.log(codes) for codes in PAPER_POPULATIONS]
    return round(float(np.interp(math.log(rules.code_count), sizes, list(PAPER_POPULATIONS.values()))))


def _checked(name: str, value: int | None, allowed: range, default: int) -> int:
    if value is None:
        return default
    if not isinstance(value, int) or value not in allowed:
        raise SolverError(
            f"The {name} is a whole number from {allowed[0]} to {allowed[-1]:,}, not {value!r}."
        )
    return value


@kernel
def _evolve(
    shape: Shape, clues: Clues, size: int, effort: int, dice: Dice
) -> tuple[int, int, list[tuple[int, float]]]:
    """The fittest code met, how many were tried, and when each new best fitness was reached."""
    codes, fitnesses = np.empty(size, np.int64), np.empty(size)
    best_code, records = 0, [(0, 0.0)]
    members, top_fitness, last_progress = 0, 0.0, 0  # Since the last restart.
    for tried in range(1, size + effort + 1):
        if members < size:
            slot, code = members, random_code(shape, dice)
            members += 1
        else:
            mother, father = _select(fitnesses, top_fitness, dice), _select(fitnesses, top_fitness, dice)
            slot, code = _less_fit_of_two(fitnesses, dice), _child(codes[mother], codes[father], shape, dice)
        fitness = _fitness(code, shape.pegs, clues)
        codes[slot], fitnesses[slot] = code, fitness

        if fitness > records[-1][1]:
            best_code = code
            records.append((tried, fitness))
        if fitness == 1:
            break
        if fitness > top_fitness:
            top_fitness, last_progress = fitness, tried
        elif tried - last_progress > STALE_GENERATIONS * size:
            members, top_fitness, last_progress = 0, 0.0, tried
    return best_code, tried, records


@kernel
def _fitness(code: int, pegs: int, clues: Clues) -> float:
    """1 for a code that fits, less the further its Scores lie from the real ones, and 0 once played."""
    tally = tally_of(code, pegs)
    distance, is_played = 0, False
    for row, guess in enumerate(clues.guesses.codes):
        score = score_of(count_black(code, guess, pegs), count_found(clues.guesses, row, tally))
        distance += abs(score - score_of(clues.black[row], clues.found[row]))
        is_played |= code == guess
    return 0.0 if is_played else float(1 / (1 + distance))


@kernel
def _select(fitnesses: Fitnesses, top_fitness: float, dice: Dice) -> int:
    """A member, with a chance in proportion to its fitness.

    Accepting a random member with the chance fitness / top gives the odds of a roulette wheel, with no wheel
    to keep up to date. No member may be fitter than `top_fitness`, and one must be just that fit.
    """
    while True:
        member = roll(dice, len(fitnesses))
        if fraction(dice) * top_fitness <= fitnesses[member]:
            return member


@kernel
def _less_fit_of_two(fitnesses: Fitnesses, dice: Dice) -> int:
    """The member that a child replaces. The two differ, so the top fitness never leaves the population."""
    one = roll(dice, len(fitnesses))
    other = roll(dice, len(fitnesses) - 1)
    other += other >= one
    return one if fitnesses[one] < fitnesses[other] else other


@kernel
def _child(mother: int, father: int, shape: Shape, dice: Dice) -> int:
    """Single-point crossover, then mutation, which sets a gene to a random digit."""
    cut = 1 + roll(dice, shape.pegs - 1)
    code = first_pegs(mother, cut) | father - first_pegs(father, cut)
    for place in range(shape.pegs):
        if fraction(dice) * shape.pegs < MUTATIONS_PER_CHILD:
            code = with_digit(code, place, roll(dice, shape.digits))
    return _repaired(code, shape, dice)


@kernel
def _repaired(code: int, shape: Shape, dice: Dice) -> int:
    """On a board without repeats, redraw each gene that repeats an earlier one."""
    if not shape.repeats:
        for place in range(1, shape.pegs):
            while holds_digit(code, place, digit_at(code, place)):
                code = with_digit(code, place, roll(dice, shape.digits))
    return code
