"""Names for the ways in which a guess gives something away."""

from enum import StrEnum

from webapp.review.positions import Outlook, Split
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

    @property
    def label(self) -> str:
        return WORDS[self][0]

    @property
    def advice(self) -> str:
        return WORDS[self][1]


WORDS = {
    Habit.WEAK_OPENING: (
        "Opening weakly",
        "The best first guess is the same in every game: any review shows it.",
    ),
    Habit.MISSED_FINISH: (
        "Missing the finish",
        "Late in a game, work out which codes still fit. With one or two left, play one of them.",
    ),
    Habit.DEAD_DIGITS: (
        "Playing digits that are ruled out",
        "Keep track of the digits that cannot be in the code, and spend your pegs on the others.",
    ),
    Habit.IGNORED_ROW: (
        "Overlooking an earlier row",
        "Before you guess, check that your code would have drawn the key pegs of every row so far.",
    ),
    Habit.ONE_AT_A_TIME: (
        "Trying codes one at a time",
        "When the codes left are much alike, a guess that cannot win may tell them all apart.",
    ),
    Habit.TOO_FEW_DIGITS: (
        "Testing too few digits",
        "A guess with more different digits asks more questions at once.",
    ),
    Habit.UNEVEN_SPLIT: (
        "Asking lopsided questions",
        "Prefer a guess that can draw many different replies, none much likelier than the rest.",
    ),
    Habit.RESIGNING: (
        "Resigning",
        "Play on: each turn that you leave unplayed counts as a wasted guess.",
    ),
}


def name_habit(outlook: Outlook, split: Split) -> Habit:
    """The likeliest reason why a guess fell short of the best. The first that applies wins."""
    best = outlook.best_split
    if not outlook.history:
        return Habit.WEAK_OPENING
    if outlook.count <= 2:
        return Habit.MISSED_FINISH
    if _dead_pegs(outlook, split.guess) > _dead_pegs(outlook, best.guess):
        return Habit.DEAD_DIGITS
    if not fits(split.guess, outlook.history) and fits(best.guess, outlook.history):
        return Habit.IGNORED_ROW
    if split.may_win and not best.may_win and outlook.few_codes:
        return Habit.ONE_AT_A_TIME
    if len(set(split.guess)) < len(set(best.guess)):
        return Habit.TOO_FEW_DIGITS
    return Habit.UNEVEN_SPLIT


def _dead_pegs(outlook: Outlook, guess: Code) -> int:
    alive = set("".join(outlook.sample))
    return sum(digit not in alive for digit in guess)
