"""Makes the book of perfect play for Bulls and Cows.

    python -m scripts.book_bulls_and_cows

It holds every position of FEWEST_CODES codes or more that any guesses can reach, however poor, so that the
search is left with small ones. Each entry is saved as it is proved, and a run goes on from those that are
there: delete the book to prove it all again.
"""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from rich.progress import track

from webapp.rules import BULLS_AND_COWS, Row, feedback
from webapp.solvers import books
from webapp.solvers.branch_and_bound import UNLIMITED, WIN, Board, empty_memo, learn, prepare_board, solve
from webapp.solvers.disguises import plain_form
from webapp.solvers.listing import CodeSet, Listing, list_board
from webapp.solvers.symmetry import mirrors_of

FEWEST_CODES = 280
MEMO_SLOTS = 2**24


@dataclass
class LargePosition:
    codes: CodeSet  # In their plain form.
    rows: tuple[Row, ...]
    disguised: list[CodeSet] = field(default_factory=list)  # As they come up under larger positions.


def large_positions(listing: Listing, board: Board) -> list[LargePosition]:
    """Found breadth first, so that each has the fewest rows that lead to it."""
    positions = [LargePosition(listing.everything, ())]
    by_plain_form: dict[bytes, LargePosition] = {}
    met = set()
    for position in positions:
        for guess, part in large_parts(listing, board, position.codes):
            if part.tobytes() in met:
                continue
            met.add(part.tobytes())
            plain, (disguise, *_) = plain_form(listing, part)
            if plain.tobytes() not in by_plain_form:
                row = Row(listing.codes[guess], feedback(listing.codes[part[0]], listing.codes[guess]))
                positions.append(LargePosition(plain, disguise.put_on_rows(listing, (*position.rows, row))))
                by_plain_form[plain.tobytes()] = positions[-1]
            by_plain_form[plain.tobytes()].disguised.append(part)
    return positions


def large_parts(listing: Listing, board: Board, codes: CodeSet) -> list[tuple[int, CodeSet]]:
    """Each guess that has no lower twin, with each large part that it leaves."""
    twins = board.mirrors[mirrors_of(board.mirrors, codes)]
    guesses = np.flatnonzero((twins >= listing.everything).all(axis=0))
    replies = board.replies[codes][:, guesses]
    parts = []
    for reply in range(WIN + 1, replies.max() + 1):
        sizes = (replies == reply).sum(axis=0)
        for at in np.flatnonzero((sizes >= FEWEST_CODES) & (sizes < len(codes))):
            parts.append((guesses[at], codes[replies[:, at] == reply]))
    return parts


def with_own_symmetries(listing: Listing, board: Board, plain: CodeSet) -> Board:
    """The search knows only simple symmetries. A large position often has others, worth a factor of ten."""
    own = [disguise.put_on(listing, listing.everything) for disguise in plain_form(listing, plain)[1]]
    return board._replace(mirrors=np.concatenate((board.mirrors, np.array(own, np.int16))))


def main() -> None:
    listing = list_board(BULLS_AND_COWS.rules)
    board, memo, path = prepare_board(listing), empty_memo(MEMO_SLOTS), books.path_of(listing.rules)
    entries = {entry.rows: entry for entry in books.read_entries(path)} if path.exists() else {}
    # The smallest first, so that a search finds the large parts of its position already proved.
    for position in track(sorted(large_positions(listing, board), key=lambda each: len(each.codes))):
        codes, rows = position.codes, position.rows
        if rows not in entries:
            total, guess = solve(with_own_symmetries(listing, board, codes), memo, codes, UNLIMITED)
            entries[rows] = books.Entry(len(codes), total, listing.codes[guess], rows)
            books.write_entries(path, Path(__file__).name, entries.values())
        for part in position.disguised:
            learn(board, memo, part, *books.Book(listing, [entries[rows]]).look_up(part))
    print(f"{len(entries)} positions. Perfect play takes {entries[()].total} guesses over all codes.")


if __name__ == "__main__":
    main()
