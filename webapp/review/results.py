"""What a review says. Plain data, which a worker process can send to the one that draws it."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

from webapp.review.habits import Habit
from webapp.rules import Code, Feedback, Rules


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    FAIR = "fair"
    POOR = "poor"
    WASTED = "wasted"

    @property
    def label(self) -> str:
        return self.capitalize()

    @property
    def is_sound(self) -> bool:
        return self in (Grade.BEST, Grade.GOOD)


# The most that a guess of each grade costs. A guess that teaches nothing costs exactly one.
MOST_COST = {
    Grade.BEST: Fraction(0),
    Grade.GOOD: Fraction(1, 10),
    Grade.FAIR: Fraction(3, 10),
    Grade.POOR: Fraction(7, 10),
    Grade.WASTED: Fraction(1),
}


def grade_for(cost: Fraction) -> Grade:
    return next(grade for grade, most in MOST_COST.items() if cost <= most)


@dataclass(frozen=True)
class GuessReview:
    """One row. Without perfect play to compare with, `cost` and `luck` are None and `grade` is estimated."""

    guess: Code
    reply: Feedback
    codes_before: int
    codes_left: int
    codes: tuple[Code, ...]  # Those left, when they are few.
    best_guess: Code  # The guess itself, if none is better.
    grade: Grade
    cost: float | None
    luck: float | None  # Good luck is positive.
    bits_gained: float
    bits_expected: float  # This and the next are estimates when over 2,000 codes fitted.
    best_bits_expected: float
    habit: Habit | None  # For each guess that is not graded best.
    sentence: str


@dataclass(frozen=True)
class Headline:
    """perfect + choices + chance = total, exactly, in hundredths of a guess."""

    perfect: Decimal
    choices: Decimal
    chance: Decimal  # Guesses added by luck, so bad luck is positive.
    total: Decimal  # If the code was not broken: the guesses made, and what perfect play would still need.

    @property
    def chance_label(self) -> str:
        if not self.chance:
            return "luck"
        return "bad luck" if self.chance > 0 else "good luck"

    def __str__(self) -> str:
        return (
            f"{self.perfect} for perfect play, {self.choices:+} your choices,"
            f" {self.chance:+} {self.chance_label}"
        )


@dataclass(frozen=True)
class Account:
    """Where a game's guesses went, on a board where perfect play is known."""

    headline: Headline
    without_luck: float  # Perfect play's average plus every cost in `cost_by_habit`.
    luck_to_add: float  # The score plus this is `without_luck`. For a won game it is the sum of the luck.
    cost_by_habit: tuple[tuple[Habit, float], ...]  # The costliest first.


@dataclass(frozen=True)
class Review:
    """A finished game, guess by guess."""

    rules: Rules
    secret: Code
    won: bool
    title: str  # "Broken in 5"
    verdict: str  # "You played well and were unlucky."
    guesses: tuple[GuessReview, ...]
    account: Account | None

    @property
    def exact(self) -> bool:
        """Whether the grades come from perfect play. If not, they must be shown as estimates."""
        return self.account is not None
