"""Boards small enough to list, and what the strategies that list them share.

A code is known by its place in the list, and a set of codes is an ascending array of places.
"""

import functools
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from webapp.rules import Code, Feedback, History, Row, Rules
from webapp.solvers.base import NoCodeFitsError, Solver
from webapp.solvers.compiling import kernel
from webapp.solvers.packed import popcount, score_of

CodeSet = NDArray[np.int32]
Masks = NDArray[np.int64]
Sizes = NDArray[np.int32]


@kernel
def score(secret: Masks, guess: Masks) -> int:
    """`feedback(secret, guess).score`, in two ANDs and two bit counts."""
    return score_of(popcount(secret[0] & guess[0]), popcount(secret[1] & guess[1]))


@kernel
def _scores(masks: Masks, secrets: CodeSet, guess: int) -> NDArray[np.uint8]:
    scores = np.empty(len(secrets), np.uint8)
    for at in range(len(secrets)):
        scores[at] = score(masks[secrets[at]], masks[guess])
    return scores


class Listing:
    """Every code of a board, lowest first."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.codes = list(rules.codes())
        self.places = {code: place for place, code in enumerate(self.codes)}
        self.everything = np.arange(len(self.codes), dtype=np.int32)
        self.win = Feedback(rules.pegs, 0).score
        as_numbers = str.maketrans(rules.symbols, "".join(map(chr, range(rules.digits))))
        flat = "".join(self.codes).translate(as_numbers).encode()
        self.digits = np.frombuffer(flat, np.uint8).reshape(-1, rules.pegs)
        self.masks = _masks(self.digits)

    def scores(self, secrets: CodeSet, guess: int) -> NDArray[np.uint8]:
        """The Score that `guess` draws from each of `secrets`."""
        return _scores(self.masks, secrets, guess)

    def places_of(self, digits: NDArray[np.integer]) -> CodeSet:
        """The places of codes given as rows of digits, the reverse of `digits[places]`."""
        return self._place_by_value[digits @ self._weights]

    @functools.cached_property
    def _weights(self) -> NDArray[np.int64]:
        return self.rules.digits ** np.arange(self.rules.pegs)

    @functools.cached_property
    def _place_by_value(self) -> CodeSet:
        places = np.zeros(self.rules.digits**self.rules.pegs, np.int32)
        places[self.digits @ self._weights] = self.everything
        return places

    def fitting(self, history: History) -> CodeSet:
        """The codes that fit `history`, of which there must be one."""
        codes = self.everything
        for guess, reply in history:
            codes = codes[self.scores(codes, self.places[guess]) == reply.score]
        if not len(codes):
            raise NoCodeFitsError
        return codes

    def parts(self, codes: CodeSet, guess: int) -> list[CodeSet]:
        """What is left of `codes` after each Score that `guess` can draw without winning."""
        scores = self.scores(codes, guess)
        return [codes[scores == drawn] for drawn in set(scores.tolist()) - {self.win}]


def _masks(digits: NDArray[np.uint8]) -> Masks:
    """Two words a code: one has a bit for "a 3 in place 2", the other a bit for "a second 3".

    Codes then share a bit of the first word for each black peg, and of the second for each peg of either
    colour. A word takes digits x pegs bits, which is at most 64 on every board that can be listed.
    """
    count, pegs = digits.shape
    masks = np.zeros((count, 2), np.int64)
    for peg in range(pegs):
        digit_bit = 1 << digits[:, peg].astype(np.int64) * pegs
        earlier_copies = (digits[:, :peg] == digits[:, [peg]]).sum(axis=1)
        masks[:, 0] |= digit_bit << peg
        masks[:, 1] |= digit_bit << earlier_copies
    return masks


@functools.lru_cache(maxsize=8)
def list_board(rules: Rules) -> Listing:
    return Listing(rules)


class ListingSolver(Solver):
    """A strategy whose guess depends on nothing but the set of codes that fit."""

    def __init__(self, rules: Rules, seed: int | None = None) -> None:
        super().__init__(rules, seed)
        self.listing = list_board(rules)
        self._picked: dict[bytes, int] = {}

    @abstractmethod
    def _pick(self, codes: CodeSet) -> int:
        """The guess to play when three or more `codes` fit."""

    def _choose(self, history: tuple[Row, ...]) -> Code:
        codes = self.listing.fitting(history)
        return self.listing.codes[self._pick_once(codes) if len(codes) > 2 else codes[0]]

    def _pick_once(self, codes: CodeSet) -> int:
        position = codes.tobytes()
        if (guess := self._picked.get(position)) is None:
            # A strategy's own games reach fewer positions than there are codes, so they all stay.
            if len(self._picked) >= len(self.listing.codes):
                self._picked.clear()
            guess = self._picked[position] = self._pick(codes)
        return guess

    def game_lengths(self, secrets: Iterable[Code]) -> Iterator[int]:
        """The guesses that each secret takes, in no set order. Games share the positions that they can."""
        wanted = Counter(self.listing.places[secret] for secret in secrets)
        positions = [(self.listing.everything, 1)]
        while positions:
            codes, turn = positions.pop()
            members = codes.tolist()
            if len(members) <= 2:
                for wait, code in enumerate(members):
                    yield from [turn + wait] * wanted[code]
            elif not wanted.keys().isdisjoint(members):
                guess = self._pick_once(codes)
                if guess in members:
                    yield from [turn] * wanted[guess]
                positions += [(part, turn + 1) for part in self.listing.parts(codes, guess)]
