"""Why a guess cannot be the code."""

from typing import NamedTuple

from webapp.rules import Code, Feedback, History, Row, feedback


class Contradiction(NamedTuple):
    """A row that rules a guess out."""

    row: int  # Counted from 1.
    played: Row
    would_get: Feedback  # Had the guess been the code.


def find_contradiction(history: History, guess: Code) -> Contradiction | None:
    """The row that most plainly rules `guess` out, or None if it fits them all."""
    found = [
        Contradiction(number, Row(played, Feedback(*reply)), would_get)
        for number, (played, reply) in enumerate(history, start=1)
        if (would_get := feedback(guess, played)) != reply
    ]

    def obscurity(each: Contradiction) -> tuple[bool, bool]:
        # Which digits are in the code is easier to check by eye than where they stand.
        return each.played.guess != guess, sum(each.played.reply) == sum(each.would_get)

    return min(found, key=obscurity, default=None)
