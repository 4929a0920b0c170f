"""Why a guess cannot be the code, in plain words."""

from dataclasses import dataclass

from webapp.rules import Code, Feedback, History, feedback

NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@dataclass(frozen=True)
class Contradiction:
    """A row, counted from 1, that rules a guess out."""

    row: int
    reason: str  # A clause: "row 2 says that just one of 1, 3, 4, 4 is in it, not two".

    @property
    def warning(self) -> str:
        return f"This cannot be the code: {self.reason}."


def find_contradiction(history: History, guess: Code) -> Contradiction | None:
    """The row that most plainly rules `guess` out, or None if it fits them all."""
    clashes = [
        (number, played, Feedback(*said), drawn)
        for number, (played, said) in enumerate(history, start=1)
        if (drawn := feedback(guess, played)) != said
    ]
    for number, played, _, _ in clashes:
        if played == guess:
            return Contradiction(number, f"row {number} already tried it")
    # Which digits are in the code is easier to check by eye than where they stand.
    for number, played, said, drawn in clashes:
        if sum(said) != sum(drawn):
            return _miscount(number, played, sum(said), sum(drawn), "in it")
    for number, played, said, drawn in clashes:
        return _miscount(number, played, said.black, drawn.black, "in the right place")
    return None


def _miscount(number: int, played: Code, said: int, drawn: int, where: str) -> Contradiction:
    amount = "all" if said == len(played) else NUMBERS[said]
    if 0 < said < drawn:
        amount = f"just {amount}"
    claim = f"{amount} of {', '.join(played)} {'is' if said < 2 else 'are'} {where}"
    contrast = f", not {NUMBERS[drawn]}" if said and drawn else ""
    return Contradiction(number, f"row {number} says that {claim}{contrast}")
