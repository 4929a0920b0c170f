"""What the solvers know about a position, and about a guess played in it."""

import functools
import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from webapp.rules import Code, Row, Rules, feedback
from webapp.solvers import create_solver
from webapp.solvers.base import NoCodeFitsError
from webapp.solvers.catalogue import is_instant

if TYPE_CHECKING:
    from webapp.solvers.optimal import OptimalSolver

POSITIONS_KEPT = 128
SAMPLE_SIZE = 2000
MOST_CODES_SHOWN = 12

# Fixed, so that a review reads the same each time. They differ so that the solver's guess is not judged on
# the very sample that it was chosen for.
SOLVER_SEED, SAMPLE_SEED = 0, 1

# What a win is worth beside information. Two bits make the estimate exact with one or two codes left.
BITS_FOR_A_WIN = 2


@dataclass(frozen=True)
class Split:
    """How a guess divides the codes that fit, or a sample of them."""

    guess: Code
    sizes: tuple[int, ...]
    may_win: bool
    codes: int  # All that fit, in the sample or not.

    @property
    def counts_all(self) -> bool:
        return sum(self.sizes) == self.codes

    @property
    def most_left(self) -> int:
        return max(self.sizes)

    @property
    def tells_all_apart(self) -> bool:
        return self.most_left == 1

    @property
    def bits(self) -> float:
        """The information that the reply carries, on average."""
        count = sum(self.sizes)
        return math.fsum(size * math.log2(count / size) for size in self.sizes) / count

    @property
    def worth(self) -> float:
        return self.bits + BITS_FOR_A_WIN * self.may_win / sum(self.sizes)


@dataclass(frozen=True)
class AnalysedPosition:
    """An open position as the solvers see it."""

    rules: Rules
    history: tuple[Row, ...]
    count: int
    sample: tuple[Code, ...]  # Every code that fits, unless there are more than SAMPLE_SIZE.
    best_guess: Code
    guesses_needed: Fraction | None  # On average under perfect play, where that is known.

    @property
    def few_codes(self) -> tuple[Code, ...]:
        """The codes that fit, if they are few enough to show."""
        return self.sample if self.count <= MOST_CODES_SHOWN else ()

    @functools.cached_property
    def best(self) -> Split:
        return self.split(self.best_guess)

    def split(self, guess: Code) -> Split:
        replies = Counter(feedback(code, guess) for code in self.sample)
        return Split(guess, tuple(replies.values()), guess in self.sample, self.count)

    def cost(self, split: Split) -> Fraction:
        """The guesses that a guess gives away on average, from 0 to 1.

        Where perfect play is not known, it is estimated as the share of the solver's progress forgone.
        """
        if self.guesses_needed is None:
            return Fraction(max(0.0, 1 - split.worth / self.best.worth))
        total = _perfect_solver(self.rules).total_with(self.history, split.guess)
        return Fraction(total, self.count) - self.guesses_needed


@functools.lru_cache(maxsize=POSITIONS_KEPT)
def analyse(rules: Rules, history: tuple[Row, ...]) -> AnalysedPosition:
    """`history` must be valid and not yet won."""
    return _analyse_exactly(rules, history) if is_instant(rules) else _analyse_by_sample(rules, history)


def _analyse_exactly(rules: Rules, history: tuple[Row, ...]) -> AnalysedPosition:
    solver = _perfect_solver(rules)
    codes = tuple(solver.listing.codes[place] for place in solver.listing.fitting(history))
    needed = Fraction(solver.total(history), len(codes))
    return AnalysedPosition(rules, history, len(codes), codes, solver.next_guess(history), needed)


def _analyse_by_sample(rules: Rules, history: tuple[Row, ...]) -> AnalysedPosition:
    from webapp.solvers.counting import count_fitting, some_fitting  # Late, because it imports Numba.

    sample = tuple(some_fitting(rules, history, SAMPLE_SIZE, SAMPLE_SEED))
    if not sample:
        raise NoCodeFitsError
    count = len(sample) if len(sample) < SAMPLE_SIZE else count_fitting(rules, history, SAMPLE_SEED).codes
    best_guess = create_solver("best", rules, SOLVER_SEED).next_guess(history)
    return AnalysedPosition(rules, history, count, sample, best_guess, guesses_needed=None)


def _perfect_solver(rules: Rules) -> "OptimalSolver":
    from webapp.solvers.optimal import OptimalSolver  # Late, because it imports Numba.

    return OptimalSolver(rules)
