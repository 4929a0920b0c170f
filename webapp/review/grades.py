"""How good one guess is in one position, whatever reply it then draws."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from webapp.review.contradictions import Contradiction, find_contradiction
from webapp.review.habits import Habit, name_habit
from webapp.review.positions import Split, analyse
from webapp.rules import Code, Row, Rules


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    FAIR = "fair"
    POOR = "poor"
    WASTED = "wasted"

    @property
    def is_sound(self) -> bool:
        return self in (Grade.BEST, Grade.GOOD)


# The most that a guess of each grade falls short. One that teaches nothing falls short by exactly one.
MOST_SHORTFALL = {
    Grade.BEST: Fraction(0),
    Grade.GOOD: Fraction(1, 10),
    Grade.FAIR: Fraction(3, 10),
    Grade.POOR: Fraction(7, 10),
    Grade.WASTED: Fraction(1),
}


@dataclass(frozen=True)
class Judgement:
    guess: Code
    split: Split
    best: Split  # That of the guess itself, if it is proved that none is better.
    grade: Grade
    shortfall: float  # What the grade goes by, from 0 to 1.
    cost: float | None  # None where perfect play is not known. The grade is then an estimate.
    habit: Habit | None  # For each guess that is not graded best.
    contradiction: Contradiction | None

    @property
    def best_guess(self) -> Code:
        return self.best.guess


def judge_guess(rules: Rules, history: tuple[Row, ...], guess: Code) -> Judgement:
    """`history` must be valid, and not yet won."""
    position = analyse(rules, history)
    split = position.split(guess)
    cost = position.cost(split)
    is_exact = position.guesses_needed is not None
    return Judgement(
        guess=guess,
        split=split,
        best=split if is_exact and not cost else position.best,
        grade=next(grade for grade, most in MOST_SHORTFALL.items() if cost <= most),
        shortfall=float(cost),
        cost=float(cost) if is_exact else None,
        habit=name_habit(position, split) if cost else None,
        contradiction=find_contradiction(history, guess),
    )
