"""Strategies that look one guess ahead: one way to split the codes, and three ways to judge a split."""

import functools
from enum import IntEnum
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from webapp.rules import Rules
from webapp.solvers.compiling import kernel
from webapp.solvers.listing import CodeSet, ListingSolver, Masks, Sizes, list_board, score

# Equal entropies summed in another order differ in their last bits, and must still tie.
TIE = 1e-9

# The published total for 8x5 starts from this guess. Knuth's rule would open with 11234, and do worse.
KNUTH_OPENINGS = {"8x5": "11223"}


class Metric(IntEnum):
    LARGEST_PART = 0
    MOST_PARTS = 1
    ENTROPY = 2


@kernel
def _badness(metric: int, sizes: Sizes, size_log_size: NDArray[np.float64]) -> float:
    """How poor a split into parts of these sizes is."""
    if metric == Metric.LARGEST_PART:
        largest = 0
        for reply in range(len(sizes)):
            largest = max(largest, sizes[reply])
        return largest
    if metric == Metric.MOST_PARTS:
        unused = 0
        for reply in range(len(sizes)):
            unused += sizes[reply] == 0
        return unused
    bits_left = 0.0
    for reply in range(len(sizes)):
        bits_left += size_log_size[sizes[reply]]
    return bits_left


@kernel
def _split(secrets: Masks, guess: Masks, sizes: Sizes) -> None:
    """Count into `sizes` how many of `secrets` give each Score to `guess`."""
    for reply in range(len(sizes)):
        sizes[reply] = 0
    for secret in range(len(secrets)):
        sizes[np.uint64(score(secrets[secret], guess))] += 1


@kernel
def _least_bad(metric: int, masks: Masks, codes: CodeSet, guesses: CodeSet, replies: int) -> int:
    """The first of `guesses` that splits `codes` best."""
    secrets = masks[codes]
    size_log_size = np.zeros(len(codes) + 1)
    for size in range(2, len(codes) + 1):
        size_log_size[size] = size * np.log2(size)
    sizes = np.zeros(replies, np.int32)
    sizes[: len(codes)] = 1
    unbeatable = _badness(metric, sizes, size_log_size)
    best, least = -1, np.inf
    for guess in guesses:
        _split(secrets, masks[guess], sizes)
        badness = _badness(metric, sizes, size_log_size)
        if badness < least - TIE:
            best, least = guess, badness
            if least <= unbeatable:
                break
    return best


@functools.lru_cache(maxsize=8)
def _openings(rules: Rules) -> CodeSet:
    """Codes whose digits first appear in the order 1, 2, 3: any other is one of these, renamed."""
    digits = list_board(rules).digits
    highest = np.maximum.accumulate(digits, axis=1)
    in_order = (digits[:, 0] == 0) & (np.diff(highest) <= 1).all(axis=1)
    return np.flatnonzero(in_order).astype(np.int32)


class GreedySolver(ListingSolver):
    """Tries every code as a guess. On a tie it prefers one that still fits, then the lowest."""

    metric: ClassVar[Metric]

    def _pick(self, codes: CodeSet) -> int:
        listing = self.listing
        is_opening = len(codes) == len(listing.codes)
        guesses = _openings(self.rules) if is_opening else np.concatenate((codes, listing.everything))
        return _least_bad(self.metric.value, listing.masks, codes, guesses, listing.win + 1)


class KnuthSolver(GreedySolver):
    """Knuth, 1977: make the largest part as small as can be."""

    metric = Metric.LARGEST_PART

    def __init__(self, rules: Rules, seed: int | None = None, tables: bool = True) -> None:
        super().__init__(rules, seed)
        self._opening = KNUTH_OPENINGS.get(rules.board) if tables and rules.repeats else None

    def _pick(self, codes: CodeSet) -> int:
        if self._opening and len(codes) == len(self.listing.codes):
            return self.listing.places[self._opening]
        return super()._pick(codes)


class MostPartsSolver(GreedySolver):
    """Kooi, 2005: make as many parts as can be."""

    metric = Metric.MOST_PARTS


class EntropySolver(GreedySolver):
    """Neuwirth, 1982: learn the most bits on average."""

    metric = Metric.ENTROPY
