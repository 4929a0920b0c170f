"""Puzzles: a few Standard rows that just one code fits, none of which can be spared."""

import functools
import hashlib
import itertools
import random
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from webapp.deduction.codes import code_sets_for
from webapp.deduction.explaining import Explanation, explain
from webapp.rules import STANDARD, Code, Row, feedback

RULES = STANDARD.rules
# Only one number in twenty-five makes an Easy puzzle, so scripts/book_puzzles.py has looked for them.
BOOK = Path(__file__).with_name("puzzle_book.txt")

_CODES = tuple(RULES.codes())


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


# The most steps, and cases in all, of a grade's solution. A puzzle that needs still more is never dealt.
LIMITS = {Difficulty.EASY: (2, 7), Difficulty.MEDIUM: (3, 11), Difficulty.HARD: (5, 16)}


@dataclass(frozen=True)
class Puzzle:
    number: int
    solution: Explanation

    @property
    def difficulty(self) -> Difficulty:
        return next(filter(self.is_within, Difficulty), Difficulty.HARD)

    def is_within(self, difficulty: Difficulty) -> bool:
        steps, (most_steps, most_cases) = self.solution.steps, LIMITS[difficulty]
        return len(steps) <= most_steps and sum(len(step.outcomes) for step in steps) <= most_cases


@functools.lru_cache(maxsize=256)
def numbered(number: int) -> Puzzle:
    return Puzzle(number, explain(RULES, rows_of(number)))


def several(numbers: tuple[int, ...]) -> tuple[Puzzle, ...]:
    return tuple(map(numbered, numbers))


def deal(difficulty: Difficulty, count: int, solved: Collection[int] = ()) -> list[int]:
    """The numbers of so many puzzles of a grade, at random. Solved ones come last."""
    numbers = list(book()[difficulty])
    random.shuffle(numbers)
    return sorted(numbers, key=lambda number: number in solved)[:count]


@functools.cache
def book() -> dict[Difficulty, tuple[int, ...]]:
    lines = map(str.split, BOOK.read_text(encoding="ascii").splitlines())
    return {Difficulty(difficulty): tuple(map(int, numbers)) for difficulty, *numbers in lines}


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
