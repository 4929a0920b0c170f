"""Makes the book of first moves for Super.

    python -m scripts.book_super

`best` chooses a guess by an estimate. Here the leading guesses are played out against every code that fits,
and the lowest true total wins. The best few are played out again with their own next moves chosen likewise.
Nothing is proved best, but every total is exact: it is what `best` takes with this book.
"""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from webapp.rules import SUPER, Row, feedback
from webapp.solvers import books
from webapp.solvers.annealing import cost_looking_ahead
from webapp.solvers.best import ListedSearch
from webapp.solvers.dice import dice_from
from webapp.solvers.disguises import plain_form
from webapp.solvers.listing import CodeSet
from webapp.solvers.packed import shape_of
from webapp.solvers.splitting import costs_of, sample_of

OPENING = "11223"  # Played out, it beats 11234 by 68 guesses, and 11122 and 12345 by over 1,000.
FEWEST_CODES = 14  # With fewer, there is next to nothing to gain.


class Breadth(NamedTuple):
    looked_ahead: int
    played_out: int
    leaders: int


BREADTHS = {1: Breadth(40, 6, 3), 2: Breadth(200, 20, 2), 3: Breadth(150, 10, 1)}  # By the rows played.
STEPS_AHEAD = 100


class Plan(NamedTuple):
    """A way to play a position: its total, and the moves in which it differs from the search."""

    total: int
    entries: list[books.Entry]


solver = ListedSearch(SUPER.rules, tables=False)
listing = solver.listing
SHAPE, EVERY_GUESS = shape_of(SUPER.rules), solver.packed(listing.everything)


@functools.lru_cache(maxsize=2**18)
def searched(position: bytes) -> tuple[int, int]:
    """The total and the guess of `best` without a book."""
    codes = np.frombuffer(position, np.int32).copy()
    if len(codes) <= 2:
        return 2 * len(codes) - 1, codes[0]
    guess = solver.search(codes)
    return played_out(codes, guess), guess


def played_out(codes: CodeSet, guess: int) -> int:
    return len(codes) + sum(searched(part.tobytes())[0] for part in listing.parts(codes, guess))


def plan(codes: CodeSet, rows: tuple[Row, ...]) -> Plan:
    total, usual = searched(codes.tobytes())
    if len(codes) < FEWEST_CODES or len(rows) not in BREADTHS:
        return Plan(total, [])
    breadth = BREADTHS[len(rows)]
    guesses = dict.fromkeys([usual, *candidates(codes, breadth)])
    leaders = sorted(guesses, key=functools.partial(played_out, codes))[: breadth.leaders]
    plans = {guess: plan_with(codes, rows, guess) for guess in leaders}
    guess = min(plans, key=lambda guess: plans[guess].total)
    return plans[guess] if guess == usual and len(rows) > 1 else noted(codes, rows, guess, plans[guess])


def candidates(codes: CodeSet, breadth: Breadth) -> list[int]:
    """Of all guesses, the cheapest by the estimate; and of those, the cheapest on looking ahead."""
    sample, dice = sample_of(solver.packed(codes), SHAPE.pegs, len(codes)), dice_from(codes.tobytes())
    costs = costs_of(sample, EVERY_GUESS)
    # Among many codes, guesses of equal cost are twins.
    order = np.unique(costs, return_index=True)[1] if len(codes) > 100 else np.argsort(costs, kind="stable")
    return sorted(
        order[: breadth.looked_ahead].tolist(),
        key=lambda guess: cost_looking_ahead(sample, EVERY_GUESS[guess], SHAPE, STEPS_AHEAD, dice),
    )[: breadth.played_out]


def plan_with(codes: CodeSet, rows: tuple[Row, ...], guess: int) -> Plan:
    played = listing.codes[guess]
    plans = [
        plan(part, (*rows, Row(played, feedback(listing.codes[part[0]], played))))
        for part in listing.parts(codes, guess)
    ]
    entries = [entry for each in plans for entry in each.entries]
    return Plan(len(codes) + sum(each.total for each in plans), entries)


def noted(codes: CodeSet, rows: tuple[Row, ...], guess: int, chosen: Plan) -> Plan:
    _, (disguise, *_) = plain_form(listing, codes)
    (plain_guess,) = disguise.put_on(listing, np.array([guess], np.int32))
    entry = books.Entry(
        len(codes), chosen.total, listing.codes[plain_guess], disguise.put_on_rows(listing, rows)
    )
    return Plan(chosen.total, [entry, *chosen.entries])


def main() -> None:
    opening = listing.places[OPENING]
    whole = noted(listing.everything, (), opening, plan_with(listing.everything, (), opening))
    books.write_entries(books.path_of(SUPER.rules), Path(__file__).name, whole.entries)
    print(f"{len(whole.entries)} positions. With them, best takes {whole.total} guesses over all codes.")


if __name__ == "__main__":
    main()
