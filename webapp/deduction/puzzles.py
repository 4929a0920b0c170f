"""Puzzles: a few Standard rows that just one code fits, none of which can be spared."""

import functools
import hashlib
import itertools
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from webapp.deduction.codes import code_sets_for
from webapp.deduction.explaining import Explanation, explain
from webapp.deduction.steps import Argument, Step
from webapp.rules import STANDARD, Code, Row, feedback

RULES = STANDARD.rules
NUMBERS = range(1, 10**9)
MOST_EASY_STEPS = 7
# A new puzzle is one whose help stays within these.
MOST_STEPS = 14
MOST_EFFORT_IN_A_STEP = 4

_CODES = tuple(RULES.codes())


class Difficulty(StrEnum):
    EASY = "easy"  # A few steps, each on one row at a time.
    MEDIUM = "medium"  # More steps, two rows compared, or the last few codes tried.
    HARD = "hard"  # Something has to be supposed.


@dataclass(frozen=True)
class Puzzle:
    number: int
    solution: Explanation

    @property
    def difficulty(self) -> Difficulty:
        steps = self.solution.steps
        if any(step.argument is Argument.SUPPOSE for step in steps):
            return Difficulty.HARD
        is_easy = len(steps) <= MOST_EASY_STEPS and all(_effort(step) == 1 for step in steps)
        return Difficulty.EASY if is_easy else Difficulty.MEDIUM

    @property
    def is_fair(self) -> bool:
        steps = self.solution.steps
        return len(steps) <= MOST_STEPS and max(map(_effort, steps)) <= MOST_EFFORT_IN_A_STEP


@functools.lru_cache(maxsize=256)
def numbered(number: int) -> Puzzle:
    return Puzzle(number, explain(RULES, rows_of(number)))


def at_random(difficulty: Difficulty) -> Puzzle:
    drawn = (numbered(secrets.choice(NUMBERS)) for _ in itertools.count())
    return next(puzzle for puzzle in drawn if puzzle.difficulty is difficulty and puzzle.is_fair)


def rows_of(number: int) -> tuple[Row, ...]:
    """Shared addresses depend on exactly these rows. So the reasoning, which may improve, has no say here."""
    sets, codes = code_sets_for(RULES), _codes_from(number)
    secret = next(codes)
    rows: dict[Row, int] = {}
    while sets.common(rows.values()).bit_count() > 1:
        if (guess := next(codes)) != secret:
            row = Row(guess, feedback(secret, guess))
            rows[row] = sets.of_row(row)
    for row in list(rows):
        if sets.common(fitting for other, fitting in rows.items() if other != row).bit_count() == 1:
            del rows[row]
    return tuple(rows)


def _codes_from(number: int) -> Iterator[Code]:
    """By a hash, since `random` does not promise the same choices in every version of Python."""
    for index in itertools.count():
        digest = hashlib.sha256(f"puzzle {number} {index}".encode()).digest()
        yield _CODES[int.from_bytes(digest) % len(_CODES)]


def _effort(step: Step) -> int:
    return 1 if step.argument is Argument.FALLS_INTO_PLACE else step.effort
