"""One position in all its disguises. Renaming digits and moving pegs changes nothing that matters in play.

Of a position's disguises one is its *plain* form, which a book can be looked up by. It depends on the set of
codes alone, so it does not matter which rows led there.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.rules import Row
from webapp.solvers.listing import CodeSet, Listing

# A freak position has more candidates. Its form is then a true disguise, but not always the same one.
MOST_TRIED = 1000


class Disguise(NamedTuple):
    """The peg at `pegs[i]` moves to place i, and the digit `digits[i]` is renamed i."""

    pegs: tuple[int, ...]
    digits: tuple[int, ...]

    def put_on(self, listing: Listing, codes: CodeSet) -> CodeSet:
        """What each of `codes` turns into, in their order."""
        return listing.places_of(np.argsort(self.digits)[listing.digits[codes][:, self.pegs]])

    def put_on_rows(self, listing: Listing, rows: Sequence[Row]) -> tuple[Row, ...]:
        guesses = self.put_on(listing, np.array([listing.places[row.guess] for row in rows], np.int32))
        return tuple(Row(listing.codes[guess], row.reply) for guess, row in zip(guesses, rows, strict=True))

    def take_off(self, listing: Listing, code: int) -> int:
        return int(listing.places_of(np.array(self.digits)[listing.digits[code][np.argsort(self.pegs)]]))


def plain_form(listing: Listing, codes: CodeSet) -> tuple[CodeSet, list[Disguise]]:
    """The plain form of `codes`, and disguises that give it. Two of those differ by a symmetry."""
    forms: dict[tuple[int, ...], list[Disguise]] = {}
    for disguise in itertools.islice(_candidates(listing, codes), MOST_TRIED):
        forms.setdefault(tuple(np.sort(disguise.put_on(listing, codes)).tolist()), []).append(disguise)
    lowest = min(forms)
    return np.array(lowest, np.int32), forms[lowest]


def _candidates(listing: Listing, codes: CodeSet) -> Iterator[Disguise]:
    """A few of the millions of disguises, chosen by how often each digit stands in each place."""
    rules = listing.rules
    counts = np.array([np.bincount(peg, minlength=rules.digits) for peg in listing.digits[codes].T]).T
    # Digits with equal counts have no order of their own, so each order that makes a difference is tried.
    alike: dict[tuple[int, ...], list[int]] = {}
    for digit, row in enumerate(counts.tolist()):
        alike.setdefault(tuple(row), []).append(digit)
    orders = {row: _orders(listing, codes, digits) for row, digits in alike.items()}

    tables = {
        pegs: sorted((tuple(row[peg] for peg in pegs), len(alike[row]), row) for row in alike)
        for pegs in itertools.permutations(range(rules.pegs))
    }
    least = min([entry[:2] for entry in table] for table in tables.values())
    for pegs, table in tables.items():
        if [entry[:2] for entry in table] == least:
            for chosen in itertools.product(*(orders[row] for _, _, row in table)):
                yield Disguise(pegs, tuple(itertools.chain(*chosen)))


def _orders(listing: Listing, codes: CodeSet, digits: list[int]) -> list[tuple[int, ...]]:
    """Every order of `digits`, or just one if swapping any two leaves `codes` as they are."""

    def is_unchanged(first: int, second: int) -> bool:
        names: NDArray[np.int64] = np.arange(listing.rules.digits)
        names[[first, second]] = second, first
        return np.array_equal(np.sort(listing.places_of(names[listing.digits[codes]])), codes)

    if all(is_unchanged(*pair) for pair in itertools.pairwise(digits)):
        return [tuple(digits)]
    return list(itertools.permutations(digits))
