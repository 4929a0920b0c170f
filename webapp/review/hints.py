"""A guess to play in an open position."""

from dataclasses import dataclass, replace

from webapp.review.grades import grade_for
from webapp.review.positions import AnalysedPosition, Split, analyse
from webapp.rules import Code, History, Rules
from webapp.solvers.base import read_history


@dataclass(frozen=True)
class Hint:
    split: Split
    codes: tuple[Code, ...]  # Those left, when they are few.
    turns_left: int  # This one included.
    guesses_needed: float | None  # On average under perfect play, where that is known.
    passed_over: Split | None  # If the guess cannot be the code: the best one found that could.

    @property
    def guess(self) -> Code:
        return self.split.guess

    @property
    def codes_left(self) -> int:
        return self.split.codes


def give_hint(rules: Rules, history: History) -> Hint:
    """The best guess. Raises NoCodeFitsError if the replies contradict each other."""
    position = _analyse(rules, history)
    best, needed = position.best, None if position.guesses_needed is None else float(position.guesses_needed)
    passed_over = None if best.fits else position.best_that_fits
    return Hint(best, position.few_codes, position.turns_left, needed, passed_over)


def hint_for_a_learner(rules: Rules, history: History) -> Hint:
    """A code that fits, if one is as sure to win as the best guess and would be graded good."""
    hint = give_hint(rules, history)
    fitting = hint.passed_over
    if (
        fitting
        and fitting.wins >= hint.split.wins
        and grade_for(_analyse(rules, history).shortfall(fitting)).is_sound
    ):
        return replace(hint, split=fitting, passed_over=None)
    return hint


def _analyse(rules: Rules, history: History) -> AnalysedPosition:
    # Many people repeat a digit in a guess even where the code may not.
    return analyse(rules, read_history(replace(rules, repeats=True), history))
