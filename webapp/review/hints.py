"""Help with an open position."""

from dataclasses import dataclass

from webapp.review.positions import Outlook, look_at
from webapp.rules import Code, History, Rules, fits
from webapp.solvers.base import read_history


@dataclass(frozen=True)
class Hint:
    codes_left: int
    codes: tuple[Code, ...]  # Those left, when they are few.
    guess: Code
    reason: str
    guesses_needed: float | None  # On average, this one included. None unless `guess` is proved best.


def give_hint(rules: Rules, history: History) -> Hint:
    """The codes left and a guess to play. Raises NoCodeFitsError if the replies contradict each other."""
    outlook = look_at(rules, read_history(rules, history))
    needed = None if outlook.guesses_needed is None else float(outlook.guesses_needed)
    return Hint(outlook.count, outlook.few_codes, outlook.best_guess, _reason(outlook), needed)


def _reason(outlook: Outlook) -> str:
    if outlook.count == 1:
        return "It is the only code that fits."
    if outlook.count == 2:
        return "It is one of the two codes that fit: if it misses, the other wins."
    split = outlook.best_split
    chance = (
        "It could be the code, and" if fits(split.guess, outlook.history) else "It cannot be the code, but"
    )
    if split.tells_all_apart:
        return f"{chance} its reply will tell all {outlook.count} codes apart."
    if outlook.lists_all:
        return f"{chance} any reply leaves at most {max(split.sizes):,} of the {outlook.count:,} codes."
    return f"{chance} by estimate its reply cuts the codes left to about 1 in {2**split.bits:.0f}."
