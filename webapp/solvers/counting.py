"""Count and sample the codes that fit a history, on any board, without listing the board.

A code is a left half and a right half, and the search meets in the middle. 12x10 has 62 billion codes,
but only 248,832 halves, which fall into 4,368 families: the arrangements of one multiset of digits.

1. Black plus white ignores order, so it decides which left families go with which right families.
2. Black pegs add up over the halves. So label each left half by the black pegs that it draws in each row,
   and each right half by those that it leaves to draw. Within a pair of families, equal labels fit.

The work cannot exceed left families times right halves, about a billion additions on 12x10, whatever the
history. Every count is therefore exact, and an empty answer is a proof.
"""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.rules import Code, History, Rules
from webapp.solvers.compiling import kernel
from webapp.solvers.dice import Dice, dice_for, fraction, roll
from webapp.solvers.packed import (
    ALL_COPIES,
    COPIES_PER_WORD,
    Batch,
    Clues,
    Words,
    batch_of,
    clues_of,
    count_black,
    digit_at,
    first_pegs,
    popcount,
    unpack,
)
from webapp.solvers.pausing import checkpoint

Flags = NDArray[np.bool_]
Labels = NDArray[np.uint32]
NO_MATCH = 0  # The label of a half that no other half completes.


class Count(NamedTuple):
    """How many codes fit. An exact zero proves that the replies contradict each other."""

    codes: int
    exact: bool


class Survey(NamedTuple):
    """How many codes fit, and a uniform sample of them, packed."""

    total: int
    sample: Words


class Halves(NamedTuple):
    """Packed half codes. Family f is `codes[starts[f]:starts[f + 1]]`, and has the tally `tallies[f]`."""

    pegs: int
    codes: Words
    starts: Words
    tallies: Words


class Pairs(NamedTuple):
    """Left family f goes with the right families `partners[starts[f]:starts[f + 1]]`."""

    partners: NDArray[np.uint16]
    starts: Words


def count_fitting(rules: Rules, history: History, seed: int | None = None) -> Count:
    """How many codes fit `history`. The count is exact on every board, so the seed cannot change it."""
    total = survey(rules, history, 0, dice_for(seed, history)).total if history else rules.code_count
    return Count(total, exact=True)


def some_fitting(rules: Rules, history: History, most: int, seed: int | None = None) -> list[Code]:
    """Every code that fits, or a uniform sample of `most` different ones if there are more; lowest first."""
    sample = survey(rules, history, most, dice_for(seed, history)).sample
    codes = (unpack(code, rules.pegs) for code in sample)
    return sorted(codes, key=lambda code: [rules.symbols.index(symbol) for symbol in code])


def survey(rules: Rules, history: History, most: int, dice: Dice) -> Survey:
    """Count the codes that fit, and draw at most `most` of them, in one pass."""
    checkpoint()
    clues = clues_of(history, rules.pegs)
    left = _all_halves(rules.digits, rules.pegs // 2, rules.repeats)
    right = _all_halves(rules.digits, rules.pegs - left.pegs, rules.repeats)

    pairs = Pairs(np.empty(len(left.tallies) * len(right.tallies), np.uint16), np.zeros_like(left.starts))
    right_is_paired = np.zeros(len(right.tallies), np.bool_)
    _pair_families(left, right, clues, rules.repeats, pairs, right_is_paired)
    left = _only_families(left, np.diff(pairs.starts) > 0)
    right = _only_families(right, right_is_paired)

    left_labels, right_labels = _label(left, right, clues)
    sample = np.empty(max(0, min(most, rules.code_count)), np.int64)
    total = _join(left, left_labels, right, right_labels, pairs, sample, dice)
    return Survey(total, sample[:total])


@functools.lru_cache(maxsize=8)
def _all_halves(digits: int, pegs: int, repeats: bool) -> Halves:
    codes = np.zeros(1, np.int64)
    for _ in range(pegs):
        codes = (codes[:, np.newaxis] << 4 | np.arange(digits)).ravel()
    # A half has at most five pegs, so the first word is its whole tally.
    tallies = batch_of(codes, pegs).first_copies
    if not repeats:
        second_copies = sum(2 << COPIES_PER_WORD * digit for digit in range(digits))
        is_legal = tallies & second_copies == 0
        codes, tallies = codes[is_legal], tallies[is_legal]
    order = np.argsort(tallies, kind="stable")
    families, starts = np.unique(tallies[order], return_index=True)
    return Halves(pegs, codes[order], np.append(starts, len(codes)), families)


def _only_families(halves: Halves, is_kept: Flags) -> Halves:
    """The same families under the same numbers, but with the unwanted ones emptied."""
    sizes = np.diff(halves.starts)
    starts = np.append(0, np.cumsum(sizes * is_kept))
    return halves._replace(codes=halves.codes[np.repeat(is_kept, sizes)], starts=starts)


@kernel
def _pair_families(
    left: Halves, right: Halves, clues: Clues, repeats: bool, pairs: Pairs, is_paired: Flags
) -> None:
    """Fill `pairs` with the families that together draw the right black plus white in every row."""
    is_candidate = np.empty(len(right.tallies), np.bool_)
    end = 0
    for family, tally in enumerate(left.tallies):
        half = left.codes[left.starts[family]]
        is_candidate.fill(True)
        candidates = len(is_candidate) if repeats else _demand(right.tallies, tally, 0, is_candidate)
        for row in range(len(clues.found) - 1, -1, -1):  # Late rows rule out most.
            if candidates:
                found, unmatched = _match_half(half, left.pegs, clues.guesses, row)
                candidates = _demand(right.tallies, unmatched, clues.found[row] - found, is_candidate)
        partner = 0
        for _ in range(candidates):
            # An unsigned index skips the test for a negative one.
            while not is_candidate[np.uint64(partner)]:
                partner += 1
            pairs.partners[end] = partner
            is_paired[partner] = True
            partner += 1
            end += 1
        pairs.starts[family + 1] = end


@kernel
def _demand(tallies: Words, other: int, shared: int, is_candidate: Flags) -> int:
    """Strike out each tally that does not share just so many digits with `other`, and count the rest."""
    candidates = 0
    for index in range(len(tallies)):
        is_candidate[index] &= popcount(tallies[index] & other) == shared
        candidates += is_candidate[index]
    return candidates


@kernel
def _match_half(half: int, pegs: int, guesses: Batch, row: int) -> tuple[int, int]:
    """How many digits of a row's guess `half` finds, and the first word of the tally of the others."""
    first, later = guesses.first_copies[row], guesses.later_copies[row]
    found = 0
    for place in range(pegs):
        field = ALL_COPIES << COPIES_PER_WORD * digit_at(half, place)
        found += first & field != 0
        # Shifting a unary count down takes one copy away.
        if later & field:
            later = later & ~field | (later & field) >> 1 & field
        else:
            first = first & ~field | (first & field) >> 1 & field
    return found, first


@kernel
def _label(left: Halves, right: Halves, clues: Clues) -> tuple[Labels, Labels]:
    """Number the halves, so that a left and a right one agree if together they draw each row's black pegs.

    Each row splits the labels so far. Numbering them afresh keeps them small, however long the history.
    """
    left_labels = np.ones(len(left.codes), np.uint32)
    right_labels = np.ones(len(right.codes), np.uint32)
    last_label = 1
    outcomes = left.pegs + 1
    for row, guess in enumerate(clues.guesses.codes):
        left_guess, right_guess = first_pegs(guess, left.pegs), guess >> 4 * left.pegs
        renamed = np.zeros((last_label + 1) * outcomes, np.uint32)
        last_label = NO_MATCH
        for index, half in enumerate(left.codes):
            black = count_black(half, left_guess, left.pegs)
            split = left_labels[index] * outcomes + black
            if renamed[split] == NO_MATCH and left_labels[index] != NO_MATCH and black <= clues.black[row]:
                last_label += 1
                renamed[split] = last_label
            left_labels[index] = renamed[split]
        for index, half in enumerate(right.codes):
            missing = clues.black[row] - count_black(half, right_guess, right.pegs)
            split = right_labels[index] * outcomes + missing if 0 <= missing < outcomes else NO_MATCH
            right_labels[index] = renamed[split]
    return left_labels, right_labels


@kernel
def _join(
    left: Halves,
    left_labels: Labels,
    right: Halves,
    right_labels: Labels,
    pairs: Pairs,
    sample: Words,
    dice: Dice,
) -> int:
    """Count the fitting codes, building only those that reservoir sampling puts into `sample`."""
    with_label = np.zeros(len(left.codes) + 2, np.int32)  # Within the left family at hand.
    total = 0
    wanted, threshold = (0 if len(sample) else 2**62), 1.0
    for family in range(len(left.tallies)):
        first, end = left.starts[family], left.starts[family + 1]
        for index in range(first, end):
            with_label[left_labels[index]] += left_labels[index] != NO_MATCH
        for pair in range(pairs.starts[family], pairs.starts[family + 1]):
            partner = pairs.partners[pair]
            members = range(right.starts[partner], right.starts[partner + 1])
            in_pair = 0
            for index in members:
                in_pair += with_label[right_labels[np.uint64(index)]]
            if total + in_pair <= wanted:
                total += in_pair
                continue
            for index in members:
                label = right_labels[index]
                matches = with_label[label]
                total += matches
                while wanted < total:
                    match = _find_label(left_labels, first, label, wanted - (total - matches))
                    slot = wanted if wanted < len(sample) else roll(dice, len(sample))
                    sample[slot] = left.codes[match] | right.codes[index] << 4 * left.pegs
                    wanted, threshold = _next_wanted(wanted, threshold, len(sample), dice)
        for index in range(first, end):
            with_label[left_labels[index]] = 0
    return total


@kernel
def _find_label(labels: Labels, index: int, label: int, skipped: int) -> int:
    """The place of `label`, from `index` on, after passing over it `skipped` times."""
    while skipped > 0 or labels[index] != label:
        skipped -= labels[index] == label
        index += 1
    return index


@kernel
def _next_wanted(taken: int, threshold: float, size: int, dice: Dice) -> tuple[int, float]:
    """The next code to enter a reservoir of `size`, and the new threshold.

    Imagine that each code drew a random fraction, and that the lowest were kept. `threshold` is the highest
    of those kept, and the wait for a lower one is geometric, so the codes in between need no draw at all.
    """
    if taken + 1 < size:
        return taken + 1, threshold
    threshold *= (1 - fraction(dice)) ** (1 / size)
    wait = math.log(1 - fraction(dice)) / math.log1p(-threshold)
    return taken + 1 + int(min(wait, 1e18)), threshold
