"""Guesses that are as good as each other, because renaming digits and moving pegs turns one into the other.

Symmetries are found from the set of codes alone, by trying a few simple ones on it. That covers digits
never played, digits ruled out and interchangeable places alike, whatever history led there.
"""

import itertools

import numpy as np
from numpy.typing import NDArray

from webapp.solvers.compiling import kernel
from webapp.solvers.listing import CodeSet, Listing

Mirrors = NDArray[np.int16]  # A row is a symmetry of the board: the code that each code turns into.
Rows = NDArray[np.int32]


def board_mirrors(listing: Listing) -> Mirrors:
    """Every way to swap at most one pair of digits and at most two pairs of pegs."""
    digits, pegs = listing.rules.digits, listing.rules.pegs
    renamed = np.array([listing.places_of(swap[listing.digits]) for swap in _swaps(digits, 1)], np.int16)
    moved = np.array([listing.places_of(listing.digits[:, swap]) for swap in _swaps(pegs, 2)])
    # The first row would swap nothing.
    return np.ascontiguousarray(renamed[:, moved].reshape(-1, len(listing.codes))[1:])


def _swaps(length: int, most_pairs: int) -> list[NDArray[np.int64]]:
    """The orders of `length` things that swap up to `most_pairs` separate pairs."""
    orders = []
    for count in range(most_pairs + 1):
        for pairs in itertools.combinations(itertools.combinations(range(length), 2), count):
            if len(set(itertools.chain(*pairs))) == 2 * count:
                order = np.arange(length)
                for first, second in pairs:
                    order[first], order[second] = second, first
                orders.append(order)
    return orders


@kernel
def mirrors_of(mirrors: Mirrors, codes: CodeSet) -> Rows:
    """The rows of `mirrors` that turn `codes` into itself."""
    fits = np.zeros(mirrors.shape[1], np.bool_)
    for code in codes:
        fits[code] = True
    found = np.empty(len(mirrors), np.int32)
    count = 0
    for row in range(len(mirrors)):
        for code in codes:
            if not fits[mirrors[row, code]]:
                break
        else:
            found[count] = row
            count += 1
    return found[:count]


@kernel
def has_lower_twin(mirrors: Mirrors, rows: Rows, guess: int) -> bool:
    """Whether one of these mirrors turns `guess` into a lower code, which can then stand for it."""
    for row in rows:  # noqa: SIM110  (Numba has no generator expressions.)
        if mirrors[row, guess] < guess:
            return True
    return False
