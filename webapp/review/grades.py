"""How good one guess is in one position, whatever reply it then draws."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from webapp.review.contradictions import Contradiction, find_contradiction
from webapp.review.habits import DeadDigits, Habit, find_dead_digits, name_habit
from webapp.review.positions import AnalysedPosition, Split, analyse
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
MOST_CODES_FOR_A_TIE = 30  # With more, two guesses are seldom just as good, and it is slow to find out.


@dataclass(frozen=True)
class Judgement:
    guess: Code
    split: Split
    best: Split  # That of the guess itself, if it is proved that none is better.
    better: Split  # The one to show beside it: a code that fits, if that would have earned a better grade.
    grade: Grade
    shortfall: float  # What the grade goes by, from 0 to 1.
    cost: float | None  # None where perfect play is not known. The grade is then an estimate.
    habit: Habit | None  # For each guess that is not graded best.
    contradiction: Contradiction | None
    dead_digits: DeadDigits | None
    turns_left: int  # This one included.

    @property
    def best_guess(self) -> Code:
        return self.best.guess

    @property
    def is_acceptable(self) -> bool:
        """As a second try. A code that fits always is, since that is the rule which the game teaches."""
        return self.split.fits or self.grade.is_sound

    @property
    def overlooked(self) -> Contradiction | None:
        """The row that it breaks, if that is its fault."""
        return self.contradiction if self.habit in (Habit.IGNORED_ROW, Habit.MISSED_FINISH) else None


def judge_guess(rules: Rules, history: tuple[Row, ...], guess: Code) -> Judgement:
    """`history` must be valid, and not yet won."""
    position = analyse(rules, history)
    split = position.split(guess)
    shortfall, is_exact = position.shortfall(split), position.guesses_needed is not None
    best = split if is_exact and not shortfall else _best_beside(position, split)
    better = _better_to_show(position, grade_for(shortfall), best)
    return Judgement(
        guess=guess,
        split=split,
        best=best,
        better=better,
        grade=grade_for(shortfall),
        shortfall=float(shortfall),
        cost=float(position.cost(split)) if is_exact else None,
        habit=name_habit(position, split, better) if shortfall else None,
        contradiction=find_contradiction(history, guess),
        dead_digits=find_dead_digits(history, guess),
        turns_left=position.turns_left,
    )


def _best_beside(position: AnalysedPosition, split: Split) -> Split:
    """Of guesses that are equally the best, one that fits makes the plainest lesson for one that does not."""
    if split.fits or position.best.fits or position.count > MOST_CODES_FOR_A_TIE:
        return position.best
    return position.best if position.shortfall(position.best_that_fits) else position.best_that_fits


def _better_to_show(position: AnalysedPosition, grade: Grade, best: Split) -> Split:
    if best.fits or grade.is_sound:
        return best
    fitting = position.best_that_fits
    is_a_grade_up = MOST_SHORTFALL[grade_for(position.shortfall(fitting))] < MOST_SHORTFALL[grade]
    return fitting if is_a_grade_up else best


def grade_for(shortfall: Fraction) -> Grade:
    return next(grade for grade, most in MOST_SHORTFALL.items() if shortfall <= most)
