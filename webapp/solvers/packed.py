"""Codes as machine words, so that scoring a guess takes a few bit operations and no branch.

A packed code holds each peg in four bits, the first peg lowest. Its tally forgets the order and counts
each digit in unary, so that AND takes the lesser of two counts and one popcount adds those up.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from webapp.rules import SYMBOLS, Code, History, Rules
from webapp.solvers.compiling import inlined_kernel, kernel

Words = NDArray[np.int64]

# Twelve digits of up to ten copies need two words: one for copies 1 to 5, the other for copies 6 to 10.
Tally = tuple[int, int]
COPIES_PER_WORD = 5
ALL_COPIES = 2**COPIES_PER_WORD - 1

LOWEST_BIT_OF_EACH_PEG = 0x11_1111_1111


class Shape(NamedTuple):
    """What a legal code looks like: the part of the rules that kernels need."""

    digits: int
    pegs: int
    repeats: bool


class Batch(NamedTuple):
    """Packed codes with their tallies, in columns, which is what vector instructions want."""

    codes: Words
    first_copies: Words
    later_copies: Words


class Clues(NamedTuple):
    """A history in columns. `found` is black plus white."""

    guesses: Batch
    black: Words
    found: Words


def shape_of(rules: Rules) -> Shape:
    return Shape(rules.digits, rules.pegs, bool(rules.repeats))


def pack(code: Code) -> int:
    """A code as one word."""
    return sum(SYMBOLS.index(symbol) << 4 * place for place, symbol in enumerate(code))


def unpack(code: int, pegs: int) -> Code:
    """The code that a word holds."""
    return "".join(SYMBOLS[int(code) >> 4 * place & 15] for place in range(pegs))


def words(values: Iterable[int]) -> Words:
    return np.fromiter(values, np.int64)


def batch_of(codes: Words, pegs: int) -> Batch:
    """Packed codes, made ready for scoring."""
    batch = Batch(codes, np.empty_like(codes), np.empty_like(codes))
    _fill_tallies(batch, pegs)
    return batch


def clues_of(history: History, pegs: int) -> Clues:
    """A history, made ready for the kernels."""
    return Clues(
        batch_of(words(pack(guess) for guess, _ in history), pegs),
        words(black for _, (black, _) in history),
        words(black + white for _, (black, white) in history),
    )


@intrinsic
def _popcount(context: Any, word: Any) -> Any:
    """LLVM's own bit count: one instruction where the processor has it, and plain arithmetic elsewhere."""
    return word(word), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@kernel
def popcount(word: int) -> int:
    """How many bits are set."""
    return int(_popcount(word))  # type: ignore[call-arg]


@kernel
def digit_at(code: int, place: int) -> int:
    return code >> 4 * place & 15


@kernel
def with_digit(code: int, place: int, digit: int) -> int:
    return code & ~(15 << 4 * place) | digit << 4 * place


@kernel
def first_pegs(code: int, pegs: int) -> int:
    return code & (1 << 4 * pegs) - 1


@kernel
def holds_digit(code: int, pegs: int, digit: int) -> bool:
    """Whether `digit` is among the first `pegs` pegs."""
    return count_black(first_pegs(code, pegs), first_pegs(digit * LOWEST_BIT_OF_EACH_PEG, pegs), pegs) > 0


@kernel
def count_black(code: int, guess: int, pegs: int) -> int:
    """How many pegs agree. Neither word may hold more than `pegs` pegs."""
    differences = code ^ guess
    differences |= differences >> 2
    differences |= differences >> 1
    return pegs - popcount(differences & LOWEST_BIT_OF_EACH_PEG)


@kernel
def tally_with(tally: Tally, digit: int) -> Tally:
    """A tally with one more copy of `digit`."""
    first, later = tally
    field = ALL_COPIES << COPIES_PER_WORD * digit
    one = 1 << COPIES_PER_WORD * digit
    # Adding one to a run of set bits gives the bit just above the run.
    if first & field != field:
        return first | (first & field) + one, later
    return first, later | (later & field) + one


@inlined_kernel
def tally_of(code: int, pegs: int) -> Tally:
    tally = (0, 0)
    for place in range(pegs):
        tally = tally_with(tally, digit_at(code, place))
    return tally


@kernel
def count_found(batch: Batch, index: int, tally: Tally) -> int:
    """Black plus white, between one code of a batch and a code with this tally."""
    return popcount(batch.first_copies[index] & tally[0]) + popcount(batch.later_copies[index] & tally[1])


@kernel
def score_of(black: int, found: int) -> int:
    """A reply's number, as `Feedback.score` gives it."""
    return (found * (found + 1) >> 1) + black


@kernel
def with_peg_set(code: int, pegs: int, place: int, digit: int, repeats: bool) -> int:
    """`code` with `digit` at `place`. Without repeats, a peg that held it takes the digit it replaces."""
    if not repeats:
        for other in range(pegs):
            if digit_at(code, other) == digit:
                code = with_digit(code, other, digit_at(code, place))
    return with_digit(code, place, digit)


@kernel
def _fill_tallies(batch: Batch, pegs: int) -> None:
    for index, code in enumerate(batch.codes):
        batch.first_copies[index], batch.later_copies[index] = tally_of(code, pegs)
