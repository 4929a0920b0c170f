"""Reviews of finished games, and hints for open ones, as figures and facts.

Importing this package does not import Numba. `review_game`, `judge_guess` and the hints do when they are
called, so they belong in a worker process; everything else here is cheap.
"""

from webapp.review.contradictions import Contradiction, find_contradiction
from webapp.review.games import Review, ReviewedRow, SkillAndLuck, review_game
from webapp.review.grades import Grade, Judgement, judge_guess
from webapp.review.habits import Habit
from webapp.review.hints import Hint, give_hint, hint_for_a_learner

__all__ = [
    "Contradiction",
    "Grade",
    "Habit",
    "Hint",
    "Judgement",
    "Review",
    "ReviewedRow",
    "SkillAndLuck",
    "find_contradiction",
    "give_hint",
    "hint_for_a_learner",
    "judge_guess",
    "review_game",
]
