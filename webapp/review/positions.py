"""What the solvers know about a position, and about a guess played in it."""

import functools
import math
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from webapp.rules import Code, Row, Rules, feedback, fits
from webapp.solvers import create_solver
from webapp.solvers.base import NoCodeFitsError
from webapp.solvers.catalogue import is_instant

if TYPE_CHECKING:
    from webapp.review.lookahead import Lookahead
    from webapp.solvers.optimal import OptimalSolver

POSITIONS_KEPT = 128
SAMPLE_SIZE = 2000
MOST_CODES_SHOWN = 12
FITTING_CODES_TRIED = 6  # When they are too many to show.
# With more turns than this, playing for the fewest guesses is taken to be the surest way to win as well.
FEW_TURNS = 5

# Fixed, so that a review reads the same each time. They differ so that the solver's guess is not judged on
# the very sample that it was chosen for.
SOLVER_SEED, SAMPLE_SEED = 0, 1

# What a win is worth beside information. Two bits make the estimate exact with one or two codes left.
BITS_FOR_A_WIN = 2

# Not `cached_property`: on Python 3.11 that holds one lock for all instances, and a question that was paused
# inside it would hold up every other.
_kept = functools.lru_cache(maxsize=POSITIONS_KEPT)


@dataclass(frozen=True)
class Split:
    """How a guess divides the codes that fit, or a sample of them."""

    guess: Code
    sizes: tuple[int, ...]
    fits: bool
    codes: int  # All that fit, in the sample or not.
    wins: int  # Those of the sample that can still be solved in the turns left.

    @property
    def counts_all(self) -> bool:
        return sum(self.sizes) == self.codes

    @property
    def most_left(self) -> int:
        return max(self.sizes)

    @property
    def usually_left(self) -> float:
        """The codes that its reply leaves, on average."""
        return sum(size * size for size in self.sizes) / sum(self.sizes) ** 2 * self.codes

    @property
    def tells_all_apart(self) -> bool:
        return self.most_left == 1

    @property
    def tells_nothing(self) -> bool:
        return len(self.sizes) == 1 and self.counts_all and not self.fits

    @property
    def bits(self) -> float:
        """The information that the reply carries, on average."""
        count = sum(self.sizes)
        return math.fsum(size * math.log2(count / size) for size in self.sizes) / count

    @property
    def worth(self) -> float:
        return self.bits + BITS_FOR_A_WIN * self.fits / self.codes


@dataclass(frozen=True, eq=False)
class AnalysedPosition:
    """An open position as the solvers see it."""

    rules: Rules
    history: tuple[Row, ...]
    count: int
    sample: tuple[Code, ...]  # Every code that fits, unless there are more than SAMPLE_SIZE.
    quickest_guess: Code  # The solver's, which plays as if the turns never ran out.
    guesses_needed: Fraction | None  # On average under perfect play, where that is known.

    @property
    def turns_left(self) -> int:
        return self.rules.turns - len(self.history)

    @property
    def few_codes(self) -> tuple[Code, ...]:
        """The codes that fit, if they are few enough to show."""
        return self.sample if self.count <= MOST_CODES_SHOWN else ()

    @property
    @_kept
    def best(self) -> Split:
        """The quickest guess, unless another is likelier to win in the turns left."""
        if self._quickest.wins == len(self.sample):
            return self._quickest
        surest = self.sample[0] if self.turns_left == 1 else self._lookahead.surest(self.turns_left)
        return max(self._quickest, self.split(surest), key=lambda split: split.wins)

    @property
    @_kept
    def best_that_fits(self) -> Split:
        from webapp.review import lookahead  # Late, because it imports NumPy.

        codes = self.few_codes or lookahead.with_fitting_guesses(self.sample).most_telling(
            FITTING_CODES_TRIED
        )
        return min(map(self.split, codes), key=lambda split: (-split.wins, self.cost(split)))

    def split(self, guess: Code) -> Split:
        replies, may_win = Counter(feedback(code, guess) for code in self.sample), fits(guess, self.history)
        if self.turns_left == 1:
            wins = int(may_win)
        elif self._may_run_out:
            wins = self._lookahead.wins(guess, self.turns_left)
        else:
            wins = len(self.sample)
        return Split(guess, tuple(replies.values()), may_win, self.count, wins)

    def cost(self, split: Split) -> Fraction:
        """The guesses that a guess gives away on average, from 0 to 1, if the turns never ran out.

        Where perfect play is not known, it is estimated as the share of the solver's progress forgone.
        """
        if self.guesses_needed is None:
            return Fraction(max(0.0, 1 - split.worth / self._quickest.worth))
        total = _perfect_solver(self.rules).total_with(self.history, split.guess)
        return Fraction(total, self.count) - self.guesses_needed

    def wins_forgone(self, split: Split) -> Fraction:
        """As a share of the best guess's."""
        return max(Fraction(0), 1 - Fraction(split.wins, self.best.wins))

    def shortfall(self, split: Split) -> Fraction:
        """From 0 to 1: what a guess costs beyond the best one, or the wins it forgoes if that is more."""
        if self.turns_left == 1:
            return self.wins_forgone(split)
        return max(self.wins_forgone(split), self.cost(split) - self.cost(self.best))

    @property
    @_kept
    def _quickest(self) -> Split:
        return self.split(self.quickest_guess)

    @property
    def _may_run_out(self) -> bool:
        # A sample shows how many replies a guess can draw, but nothing of the turns after the next.
        horizon = FEW_TURNS if self.count == len(self.sample) else 2
        return 1 < self.turns_left <= min(horizon, self.count)

    @property
    def _lookahead(self) -> "Lookahead":
        from webapp.review import lookahead  # Late, because it imports NumPy.

        return lookahead.with_any_guess(self.rules, self.sample)


@_kept
def analyse(rules: Rules, history: tuple[Row, ...]) -> AnalysedPosition:
    """`history` must be valid and not yet won. Its guesses may repeat a digit even where the code may not."""
    if is_instant(rules) and _solvers_can_read(rules, history):
        return _analyse_exactly(rules, history)
    return _analyse_by_sample(rules, history)


def _analyse_exactly(rules: Rules, history: tuple[Row, ...]) -> AnalysedPosition:
    solver = _perfect_solver(rules)
    codes = tuple(solver.listing.codes[place] for place in solver.listing.fitting(history))
    needed = Fraction(solver.total(history), len(codes))
    return AnalysedPosition(rules, history, len(codes), codes, solver.next_guess(history), needed)


def _analyse_by_sample(rules: Rules, history: tuple[Row, ...]) -> AnalysedPosition:
    from webapp.review import lookahead  # Late, like the next, because they import NumPy and Numba.
    from webapp.solvers.counting import count_fitting, some_fitting

    sample = tuple(some_fitting(rules, history, SAMPLE_SIZE, SAMPLE_SEED))
    if not sample:
        raise NoCodeFitsError
    count = len(sample) if len(sample) < SAMPLE_SIZE else count_fitting(rules, history, SAMPLE_SEED).codes
    if _solvers_can_read(rules, history):
        guess = create_solver("best", rules, SOLVER_SEED).next_guess(history)
    else:
        [guess] = lookahead.with_any_guess(rules, sample).most_telling(1)
    return AnalysedPosition(rules, history, count, sample, guess, guesses_needed=None)


def _solvers_can_read(rules: Rules, history: tuple[Row, ...]) -> bool:
    return rules.repeats or all(len(set(guess)) == rules.pegs for guess, _ in history)


def _perfect_solver(rules: Rules) -> "OptimalSolver":
    from webapp.solvers.optimal import OptimalSolver  # Late, because it imports Numba.

    return OptimalSolver(replace(rules, turns=Rules.turns))  # Whatever their turns, games share its proofs.
