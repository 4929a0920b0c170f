"""Names for the ways in which a guess gives something away."""

from enum import StrEnum
from typing import NamedTuple

from webapp.review.positions import AnalysedPosition, Split
from webapp.rules import Code, History


class Habit(StrEnum):
    """The values are stable, so they can be stored."""

    WEAK_OPENING = "weak-opening"
    MISSED_FINISH = "missed-finish"
    FORGOT_TURNS = "forgot-turns"
    DEAD_DIGITS = "dead-digits"
    IGNORED_ROW = "ignored-row"
    ONE_AT_A_TIME = "one-at-a-time"
    TOO_FEW_DIGITS = "too-few-digits"
    UNEVEN_SPLIT = "uneven-split"
    RESIGNING = "resigning"


class DeadDigits(NamedTuple):
    """Digits of a guess that an earlier row has ruled out."""

    row: int  # Counted from 1.
    digits: str


def name_habit(position: AnalysedPosition, split: Split, best: Split) -> Habit:
    """What sets a guess apart from a better one, of which it falls short. The first that applies wins."""
    is_ruled_out, asks_less = best.fits and not split.fits, len(split.sizes) < len(best.sizes)
    dead, dead_in_best = (find_dead_digits(position.history, each.guess) for each in (split, best))
    applies = {
        Habit.MISSED_FINISH: is_ruled_out and (position.count <= 2 or position.turns_left == 1),
        Habit.WEAK_OPENING: not position.history,
        Habit.DEAD_DIGITS: dead and not dead_in_best,
        Habit.IGNORED_ROW: is_ruled_out,
        Habit.FORGOT_TURNS: split.counts_all and position.wins_forgone(split) == position.shortfall(split),
        Habit.ONE_AT_A_TIME: asks_less and split.fits and not best.fits and position.few_codes,
        Habit.TOO_FEW_DIGITS: asks_less and len(set(split.guess)) < len(set(best.guess)),
    }
    return next((habit for habit, holds in applies.items() if holds), Habit.UNEVEN_SPLIT)


def find_dead_digits(history: History, guess: Code) -> DeadDigits | None:
    """Only a row with no pegs counts. What takes more reasoning is better shown as a row that is broken."""
    for number, (played, reply) in enumerate(history, start=1):
        if not any(reply) and (digits := set(guess) & set(played)):
            return DeadDigits(number, "".join(sorted(digits)))
    return None
