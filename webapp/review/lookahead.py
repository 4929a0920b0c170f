"""How many codes can still be solved in the turns left, and with which guess.

A code is *lost* if the turns run out before it is played. With two turns left, a guess saves one code for
each reply that it can draw. With more, it loses what the parts that it leaves will lose: that is a search.
"""

import functools
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from webapp.rules import Code, Rules
from webapp.solvers.catalogue import can_list
from webapp.solvers.pausing import checkpoint

MOST_REPLIES_KEPT = 2_000_000  # Codes times guesses. It lets every guess be tried on Standard.
# By the turns left when the search begins: the guesses tried in each position on the way. With three turns,
# it is all of them on a board no larger than Standard.
BREADTH = {4: 12, 5: 4}

Part = tuple[int, ...]  # Codes, by their place in the list.


class Lookahead:
    """Some codes that fit, and the reply that each of them gives to each guess on offer."""

    def __init__(self, codes: Sequence[Code], guesses: Sequence[Code]) -> None:
        self._codes, self._guesses = codes, guesses
        self._everything = tuple(range(len(codes)))
        self._replies = _replies(codes, guesses)
        self._kinds = int(self._replies.max()) + 1
        # A bit for each reply. Ten pegs have 65, and there the last shares a bit with the first.
        word = np.min_scalar_type(2 ** min(self._kinds, 64) - 1).type
        self._bits = word(1) << self._replies % 64
        self._searched: dict[tuple[Part, int, int], tuple[int, int]] = {}

    def most_telling(self, count: int) -> list[Code]:
        """The guesses that draw the most different replies, and then the most evenly."""
        return [self._guesses[guess] for guess in self._shortlist(self._everything, count)]

    def wins(self, guess: Code, turns: int) -> int:
        """The codes that can be solved in two or more `turns`, if `guess` takes the first."""
        replies = _replies(self._codes, [guess])[:, 0].tolist()
        count = len(self._codes)
        return count - self._lost_after(self._everything, replies, turns, self._breadth(turns), count)

    def surest(self, turns: int) -> Code:
        """The guess with the most `wins`."""
        return self._guesses[self._search(self._everything, turns, self._breadth(turns))[1]]

    def _breadth(self, turns: int) -> int:
        return BREADTH.get(turns, MOST_REPLIES_KEPT // len(self._guesses))

    def _search(self, part: Part, turns: int, breadth: int) -> tuple[int, int]:
        """The fewest codes lost, and the guess that loses no more."""
        key = part, turns, breadth
        if key not in self._searched:
            self._searched[key] = self._search_afresh(*key)
        return self._searched[key]

    def _search_afresh(self, part: Part, turns: int, breadth: int) -> tuple[int, int]:
        drawn = np.bitwise_count(np.bitwise_or.reduce(self._bits[list(part)]))
        best = int(drawn.argmax())
        fewest = len(part) - int(drawn[best])
        if turns == 2 or not fewest:
            return fewest, best
        for guess in self._shortlist(part, breadth):
            checkpoint()
            lost = self._lost_after(part, self._replies[:, guess].tolist(), turns, breadth, fewest)
            if lost < fewest:
                fewest, best = lost, guess
            if not fewest:
                break
        return fewest, best

    def _lost_after(self, part: Part, replies: list[int], turns: int, breadth: int, limit: int) -> int:
        """The codes lost after a guess that draws these `replies`. It stops counting at `limit`."""
        parts = defaultdict(list)
        for code in part:
            parts[replies[code]].append(code)
        if turns == 2:
            return len(part) - len(parts)
        lost = 0
        for left in sorted(parts.values(), key=len, reverse=True):
            if lost >= limit or len(left) < turns:
                break
            lost += self._search(tuple(left), turns - 1, breadth)[0]
        return lost

    def _shortlist(self, part: Part, count: int) -> list[int]:
        """If not all can be tried, one guess stands for those that leave parts of the same sizes."""
        guesses = len(self._guesses)
        cells = self._replies[list(part)] + np.arange(guesses) * self._kinds
        sizes = np.bincount(cells.ravel(), minlength=guesses * self._kinds).reshape(guesses, -1)
        ranks = np.square(sizes).sum(axis=1) - np.count_nonzero(sizes, axis=1) * len(part) ** 2
        order = (
            np.argsort(ranks, kind="stable") if count >= guesses else np.unique(ranks, return_index=True)[1]
        )
        return [int(guess) for guess in order[:count]]


@functools.lru_cache(maxsize=4)
def with_any_guess(rules: Rules, codes: tuple[Code, ...]) -> Lookahead:
    """On a board with too many guesses to try, only the codes themselves are on offer."""
    if len(codes) * rules.code_count > MOST_REPLIES_KEPT or not can_list(rules):
        return with_fitting_guesses(codes)
    # Of equal guesses the first is chosen, and that should be one that may win at once.
    return Lookahead(codes, list(dict.fromkeys((*codes, *rules.codes()))))


def with_fitting_guesses(codes: tuple[Code, ...]) -> Lookahead:
    return Lookahead(codes, codes[:: 1 + len(codes) ** 2 // MOST_REPLIES_KEPT])


def _replies(codes: Sequence[Code], guesses: Sequence[Code]) -> NDArray[np.uint8]:
    """By code and guess. The replies that occur are numbered without gaps."""
    hidden, tried = (
        np.frombuffer("".join(each).encode(), np.uint8).reshape(len(each), -1) for each in (codes, guesses)
    )
    pegs = hidden.shape[1]
    replies = np.zeros((len(codes), len(guesses)), np.uint8)
    for place in range(pegs):
        replies += np.equal.outer(hidden[:, place], tried[:, place]) * np.uint8(pegs + 1)
    for digit in np.unique(hidden):
        replies += np.minimum.outer(
            *((each == digit).sum(axis=1, dtype=np.uint8) for each in (hidden, tried))
        )
    numbers: NDArray[np.uint8] = (np.bincount(replies.ravel()) > 0).cumsum(dtype=np.uint8) - np.uint8(1)
    return numbers[replies]
