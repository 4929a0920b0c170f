"""Names for the ways in which a guess gives something away."""

from enum import StrEnum

from webapp.review.positions import AnalysedPosition, Split
from webapp.rules import Code, fits


class Habit(StrEnum):
    """The values are stable, so they can be stored."""

    WEAK_OPENING = "weak-opening"
    MISSED_FINISH = "missed-finish"
    DEAD_DIGITS = "dead-digits"
    IGNORED_ROW = "ignored-row"
    ONE_AT_A_TIME = "one-at-a-time"
    TOO_FEW_DIGITS = "too-few-digits"
    UNEVEN_SPLIT = "uneven-split"
    RESIGNING = "resigning"


def name_habit(position: AnalysedPosition, split: Split) -> Habit:
    """The likeliest reason why a guess fell short of the best. The first that applies wins."""
    best = position.best
    if not position.history:
        return Habit.WEAK_OPENING
    if position.count <= 2:
        return Habit.MISSED_FINISH
    if _dead_pegs(position, split.guess) > _dead_pegs(position, best.guess):
        return Habit.DEAD_DIGITS
    if not fits(split.guess, position.history) and fits(best.guess, position.history):
        return Habit.IGNORED_ROW
    if split.may_win and not best.may_win and position.few_codes:
        return Habit.ONE_AT_A_TIME
    if len(set(split.guess)) < len(set(best.guess)):
        return Habit.TOO_FEW_DIGITS
    return Habit.UNEVEN_SPLIT


def _dead_pegs(position: AnalysedPosition, guess: Code) -> int:
    alive = set("".join(position.sample))
    return sum(digit not in alive for digit in guess)
