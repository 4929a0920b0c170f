"""The search for perfect play.

The *total* of a set of codes is the guesses that breaking each of them takes, added up. With a guess
fixed, it is one for each code plus the totals of the parts that the guess leaves. The search tries the
guesses in a promising order, and drops each as soon as a lower bound shows that it cannot beat the best.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.solvers.compiling import kernel
from webapp.solvers.listing import CodeSet, Listing, Sizes
from webapp.solvers.packed import popcount
from webapp.solvers.symmetry import Mirrors, Rows, board_mirrors, has_lower_twin, mirrors_of

MOST_REPLIES = 32  # The replies that a guess draws are gathered as the bits of one word.
WIN = 0
UNLIMITED = 2**30
KEY, TOTAL, GUESS = range(3)  # The columns of the memo.
UNSOLVED = -1  # In place of a guess, when the total is only a lower bound.
MOST_TOLD_APART = 11  # Larger sets are so seldom told apart by one guess that the shortcut does not pay.

Memo = NDArray[np.int64]
Merits = NDArray[np.uint8]


class Board(NamedTuple):
    """What the search looks up and never changes."""

    replies: NDArray[np.uint8]  # By code, then guess. Numbered without gaps, from WIN.
    floors: NDArray[np.int32]  # By branches and size: see `_floors`.
    keys: NDArray[np.int64]  # A random word for each code. A set's key is the XOR of its members'.
    mirrors: Mirrors


class Parts(NamedTuple):
    """A set of codes laid out by their reply to one guess. The other columns go by reply."""

    codes: CodeSet
    starts: Sizes
    sizes: Sizes
    bounds: Sizes  # What each part's total is at least. Exact for one or two codes.


def prepare_board(listing: Listing) -> Board:
    count = len(listing.codes)
    # As bytes, since NumPy would widen all 25 million of Bulls and Cows to look them up.
    scores = bytearray().join(listing.scores(listing.everything, guess).data for guess in range(count))
    drawn = bytes(score for score in range(listing.win, -1, -1) if score in scores)
    replies = np.frombuffer(scores.translate(bytes.maketrans(drawn, bytes(range(len(drawn))))), np.uint8)
    keys = np.random.default_rng(0).integers(2**63, size=count)
    return Board(replies.reshape(count, count), _floors(count), keys, board_mirrors(listing))


def _floors(count: int) -> NDArray[np.int32]:
    """The least total of each size of set, if no guess leaves more than so many branches.

    One code can fall to the first guess, one a branch to the second, and so on.
    """
    floors = np.zeros((MOST_REPLIES, count + 1), np.int32)
    for branches in range(1, MOST_REPLIES):
        turns: list[int] = []
        turn = 0
        while len(turns) < count:
            turns += [turn + 1] * min(branches**turn, count - len(turns))
            turn += 1
        floors[branches, 1:] = np.cumsum(turns)
    return floors


def empty_memo(slots: int) -> Memo:
    """Room for so many positions, a power of two. A newcomer takes the slot of whichever was there."""
    return np.zeros((slots, 3), np.int64)


def learn(board: Board, memo: Memo, codes: CodeSet, total: int, guess: int) -> None:
    """Note what was proved elsewhere."""
    _remember(memo, _key(board.keys, codes), total, guess)


@kernel
def _key(keys: NDArray[np.int64], codes: CodeSet) -> int:
    key = 0
    for code in codes:
        key ^= keys[code]
    return key


@kernel
def _recall(memo: Memo, key: int) -> tuple[int, int]:
    slot = key & (len(memo) - 1)
    return (memo[slot, TOTAL], memo[slot, GUESS]) if memo[slot, KEY] == key else (0, UNSOLVED)


@kernel
def _remember(memo: Memo, key: int, total: int, guess: int) -> tuple[int, int]:
    slot = key & (len(memo) - 1)
    memo[slot, KEY], memo[slot, TOTAL], memo[slot, GUESS] = key, total, guess
    return total, guess


@kernel
def _merits(replies: NDArray[np.uint8], codes: CodeSet) -> tuple[Merits, int, int]:
    """Each guess's merit, the top merit, and the most branches that any guess leaves.

    A part of k codes takes at least 2k - 1 guesses, so a guess's total is at least 3n less its merit:
    one for each part that it leaves, and two if it may win. This is the hot loop, and it vectorises.
    """
    drawn = np.zeros(len(replies), np.uint32)
    for code in codes:
        row = replies[code]
        for guess in range(len(drawn)):
            drawn[guess] |= np.uint32(1) << np.uint32(row[guess] & 31)
    merits = np.empty(len(drawn), np.uint8)
    top = branches = np.uint8(0)
    for guess in range(len(drawn)):
        parts = np.uint8(popcount(drawn[guess] >> 1))
        merits[guess] = parts + 2 * (drawn[guess] & 1)
        top, branches = max(top, merits[guess]), max(branches, parts)
    return merits, int(top), int(branches)


@kernel
def _sole_splitter(replies: NDArray[np.uint8], codes: CodeSet) -> int:
    """The first of `codes` that tells all the others apart, which nothing can beat; else UNSOLVED."""
    if len(codes) > MOST_TOLD_APART:
        return UNSOLVED
    for guess in codes:
        drawn = 0
        for code in codes:
            drawn |= 1 << replies[code, guess]
        if popcount(drawn) == len(codes):
            return int(guess)
    return UNSOLVED


@kernel
def _glance(board: Board, memo: Memo, codes: CodeSet) -> int:
    """A lower bound on the total of `codes`, from the memo or from looking one guess ahead."""
    key = _key(board.keys, codes)
    total, _ = _recall(memo, key)
    if total:
        return total
    guess = _sole_splitter(board.replies, codes)
    if guess != UNSOLVED:
        return _remember(memo, key, 2 * len(codes) - 1, guess)[0]
    _, top, branches = _merits(board.replies, codes)
    return _remember(memo, key, max(3 * len(codes) - top, board.floors[branches, len(codes)]), UNSOLVED)[0]


@kernel
def _count_parts(replies: NDArray[np.uint8], codes: CodeSet, guess: int, sizes: Sizes) -> None:
    for reply in range(MOST_REPLIES):
        sizes[reply] = 0
    for code in codes:
        sizes[replies[code, guess]] += 1
    sizes[WIN] = 0


@kernel
def _candidates(
    board: Board, codes: CodeSet, merits: Merits, merit: int, mirrors: Rows, floors: Sizes, limit: int
) -> NDArray[np.int64]:
    """The guesses of this merit whose part sizes allow a total below `limit`, the most even first."""
    ranks = np.empty(len(merits), np.int64)
    sizes = np.empty(MOST_REPLIES, np.int32)
    count = 0
    for guess in range(len(merits)):
        if merits[guess] != merit or has_lower_twin(board.mirrors, mirrors, guess):
            continue
        _count_parts(board.replies, codes, guess, sizes)
        floor, unevenness = len(codes), 0
        for reply in range(MOST_REPLIES):
            floor += floors[sizes[reply]]
            unevenness += sizes[reply] * sizes[reply]
        if floor < limit:
            ranks[count] = unevenness * len(merits) + guess
            count += 1
    return _ascending(ranks[:count]) % len(merits)


@kernel
def _ascending(values: NDArray[np.int64]) -> NDArray[np.int64]:
    """Insertion sort, in place. The lists are short, and NumPy's sort takes seconds to compile."""
    for end in range(1, len(values)):
        at, value = end, values[end]
        while at and values[at - 1] > value:
            values[at] = values[at - 1]
            at -= 1
        values[at] = value
    return values


@kernel
def _lay_out(replies: NDArray[np.uint8], codes: CodeSet, guess: int, parts: Parts) -> None:
    """Fill `parts` with what `guess` leaves of `codes`."""
    _count_parts(replies, codes, guess, parts.sizes)
    end = 0
    for reply in range(MOST_REPLIES):
        end += parts.sizes[reply]
        parts.starts[reply] = end
    for code in codes[::-1]:
        reply = replies[code, guess]
        if reply != WIN:
            parts.starts[reply] -= 1
            parts.codes[parts.starts[reply]] = code


@kernel
def _part(parts: Parts, reply: int) -> CodeSet:
    return parts.codes[parts.starts[reply] : parts.starts[reply] + parts.sizes[reply]]


@kernel
def _bound_parts(board: Board, memo: Memo, parts: Parts, floors: Sizes, limit: int) -> int:
    """Bound the parts in three ways, the cheapest first, until the guess's total is seen to reach `limit`."""
    total = len(parts.codes)
    for reply in range(MOST_REPLIES):
        parts.bounds[reply] = floors[parts.sizes[reply]]
        total += parts.bounds[reply]
    for reply in range(MOST_REPLIES - 1, WIN, -1):
        size = parts.sizes[reply]
        # A total of 2n - 1 takes one of the part's own codes to tell the others apart.
        hopes_for_splitter = 2 < size <= MOST_TOLD_APART and parts.bounds[reply] < 2 * size
        if total < limit and hopes_for_splitter and _sole_splitter(board.replies, _part(parts, reply)) < 0:
            parts.bounds[reply] += 1
            total += 1
    for reply in range(MOST_REPLIES - 1, WIN, -1):
        if parts.sizes[reply] > 2 and total < limit:
            rise = max(0, _glance(board, memo, _part(parts, reply)) - parts.bounds[reply])
            parts.bounds[reply] += rise
            total += rise
    return total


@kernel
def solve(board: Board, memo: Memo, codes: CodeSet, limit: int) -> tuple[int, int]:
    """The least total of `codes` and a guess that reaches it, if that total is below `limit`.

    Otherwise the total is a lower bound of at least `limit`. Of equally good guesses, the same one comes
    back whatever the memo holds, so games repeat.
    """
    key = _key(board.keys, codes)
    at_least, best = _recall(memo, key)
    if best != UNSOLVED or at_least >= limit:
        return at_least, best
    best = _sole_splitter(board.replies, codes)
    if best != UNSOLVED:
        return _remember(memo, key, 2 * len(codes) - 1, best)

    merits, merit, branches = _merits(board.replies, codes)
    floors = board.floors[branches]
    mirrors = mirrors_of(board.mirrors, codes)
    columns = np.empty((3, MOST_REPLIES), np.int32)
    parts = Parts(np.empty_like(codes), columns[0], columns[1], columns[2])
    # A guess of merit 1 cannot win and leaves all the codes in one part.
    while merit > 1 and max(at_least, 3 * len(codes) - merit) < limit:
        for guess in _candidates(board, codes, merits, merit, mirrors, floors, limit):
            _lay_out(board.replies, codes, guess, parts)
            total = _bound_parts(board, memo, parts, floors, limit)
            for reply in range(MOST_REPLIES - 1, WIN, -1):
                if parts.sizes[reply] > 2 and total < limit:
                    others = total - parts.bounds[reply]
                    total = others + solve(board, memo, _part(parts, reply), limit - others)[0]
            if total < limit:
                limit, best = total, guess
                if total == at_least:
                    break
        merit -= 1
    return _remember(memo, key, limit, best)
