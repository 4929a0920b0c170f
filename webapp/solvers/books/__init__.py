"""Guesses worked out beforehand, for positions that take too long to search while somebody waits.

A book is a text file in this folder, made by the script that its first line names. It holds each position
once, in its plain form, and answers for all of that position's disguises.
"""

import functools
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from webapp.rules import Code, Feedback, Row, Rules
from webapp.solvers.disguises import plain_form
from webapp.solvers.listing import CodeSet, Listing, list_board

COLUMNS = "# Codes that fit, the guesses needed for them all, the guess to play, and rows that lead there."


class Entry(NamedTuple):
    """A line of a book, such as `378 1444 5389 1234=0,1 2567=0,1`."""

    size: int
    total: int
    guess: Code
    rows: tuple[Row, ...]

    @classmethod
    def read(cls, line: str) -> Self:
        size, total, guess, *rows = line.split()
        played = (row.replace("=", ",").split(",") for row in rows)
        history = tuple(Row(code, Feedback(int(black), int(white))) for code, black, white in played)
        return cls(int(size), int(total), guess, history)

    def __str__(self) -> str:
        rows = (f"{guess}={black},{white}" for guess, (black, white) in self.rows)
        return " ".join([str(self.size), str(self.total), self.guess, *rows])


class Book:
    def __init__(self, listing: Listing, entries: Iterable[Entry]) -> None:
        self.listing = listing
        self.entries = list(entries)
        self._by_size: dict[int, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            self._by_size[entry.size].append(entry)
        self._codes_after = functools.cache(listing.fitting)

    def look_up(self, codes: CodeSet) -> tuple[int, int] | None:
        """The total of `codes` and the guess to play, if the book has them."""
        if len(codes) not in self._by_size:
            return None
        plain, (disguise, *_) = plain_form(self.listing, codes)
        for entry in self._by_size[len(codes)]:
            if np.array_equal(self._codes_after(entry.rows), plain):
                return entry.total, disguise.take_off(self.listing, self.listing.places[entry.guess])
        return None


def path_of(rules: Rules) -> Path:
    return Path(__file__).with_name(f"{rules.board}{'' if rules.repeats else '-no-repeats'}.txt")


@functools.lru_cache(maxsize=8)
def book_for(rules: Rules) -> Book | None:
    return Book(list_board(rules), read_entries(path)) if (path := path_of(rules)).exists() else None


def read_entries(path: Path) -> list[Entry]:
    return [Entry.read(line) for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]


def write_entries(path: Path, script: str, entries: Iterable[Entry]) -> None:
    ordered = sorted(entries, key=lambda entry: (len(entry.rows), -entry.size, entry.rows))
    path.write_text("\n".join([f"# Made by scripts/{script}.", COLUMNS, *map(str, ordered), ""]), "utf-8")
