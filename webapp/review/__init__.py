"""Reviews of finished games, and hints for open ones.

Importing this package does not import Numba. `review_game` and `give_hint` do when they are called, so
they belong in a worker process; everything else here is cheap.
"""

from webapp.review.contradictions import Contradiction, find_contradiction
from webapp.review.games import review_game
from webapp.review.habits import Habit
from webapp.review.hints import Hint, give_hint
from webapp.review.results import Grade, GuessReview, Headline, Review

__all__ = [
    "Contradiction",
    "Grade",
    "GuessReview",
    "Habit",
    "Headline",
    "Hint",
    "Review",
    "find_contradiction",
    "give_hint",
    "review_game",
]
