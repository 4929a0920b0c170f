"""Help with an open position."""

from dataclasses import dataclass

from webapp.review.positions import Split, analyse
from webapp.rules import Code, History, Rules, fits
from webapp.solvers.base import read_history


@dataclass(frozen=True)
class Hint:
    codes_left: int
    codes: tuple[Code, ...]  # Those left, when they are few.
    guess: Code
    fits: bool
    split: Split
    guesses_needed: float | None  # On average, this one included. None unless `guess` is proved best.


def give_hint(rules: Rules, history: History) -> Hint:
    """The codes left and a guess to play. Raises NoCodeFitsError if the replies contradict each other."""
    position = analyse(rules, read_history(rules, history))
    best, needed = position.best, None if position.guesses_needed is None else float(position.guesses_needed)
    return Hint(position.count, position.few_codes, best.guess, fits(best.guess, history), best, needed)
