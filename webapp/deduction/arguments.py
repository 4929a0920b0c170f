"""The arguments that have names."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from webapp.deduction import tallies
from webapp.deduction.facts import (
    Fact,
    Known,
    Notes,
    at_least,
    at_most,
    digits_of,
    opposites,
    places_of,
)
from webapp.deduction.steps import Argument, Step
from webapp.rules import Row


class Clue(NamedTuple):
    """Something to look at. Given what is known, it shows a step, or what breaks, or nothing."""

    rows: tuple[int, ...]
    look: Callable[[Known], Step | None]


def clues_in(notes: Notes, rows: dict[int, Row]) -> list[Clue]:
    """For rows by their numbers."""
    pairs = [dict(pair) for pair in itertools.combinations(rows.items(), 2)]
    at_a_glance = [step for number, row in rows.items() for step in _at_a_glance(notes, number, row)]
    return [
        *map(_standing, at_a_glance),
        *_board_clues(notes),
        *(_counting(tally) for number, row in rows.items() for tally in tallies.of_row(number, row)),
        *(Clue((number,), _WhitePegs(notes, number, row).step) for number, row in rows.items()),
        *(_counting(tallies.of_missed_digits(notes, {number: row})) for number, row in rows.items()),
        *(clue for pair in pairs for clue in _pair_clues(notes, pair)),
    ]


def steps_from(clues: Sequence[Clue], known: Known) -> Iterator[Step]:
    return filter(None, (clue.look(known) for clue in clues))


def _standing(step: Step) -> Clue:
    """A step that needs no earlier one."""
    denials = opposites(step.facts)
    return Clue(step.rows, lambda known: None if step.facts <= known or denials & known else step)


def _counting(tally: tallies.Tally) -> Clue:
    return Clue(tally.rows, tally.step)


@functools.lru_cache(maxsize=16)
def _board_clues(notes: Notes) -> list[Clue]:
    return [
        *map(_counting, tallies.of_places(notes)),
        *(Clue((), functools.partial(_places_for, notes, digit)) for digit in notes.rules.symbols),
        _counting(tallies.of_missed_digits(notes, {})),
    ]


def _at_a_glance(notes: Notes, number: int, row: Row) -> Iterator[Step]:
    digits, found = digits_of(row.guess), sum(row.reply)
    if not found:
        yield Step(Argument.NO_PEGS, (number,), frozenset(), opposites(digits))
    elif found == notes.rules.pegs > row.reply.black:
        yield Step(
            Argument.ALL_DIGITS_FOUND, (number,), frozenset(), digits | opposites(notes.counts - digits)
        )
    if found and not row.reply.black:
        yield Step(Argument.NO_BLACK_PEGS, (number,), frozenset(), opposites(places_of(row.guess)))


def _pair_clues(notes: Notes, pair: dict[int, Row]) -> Iterator[Clue]:
    """Two rows can be compared by eye if they are much alike, or have next to nothing in common."""
    yield from map(_standing, _one_place_differs(pair))
    if len({row.guess for row in pair.values()}) < len(set(pair.values())):
        yield Clue(tuple(pair), lambda _: Step(Argument.SAME_GUESS, tuple(pair), frozenset()))
    first, second = (digits_of(row.guess) for row in pair.values())
    if len(first - second) <= 1:
        yield _counting(tallies.of_swap(pair))
    elif len(first & second) <= 1:
        yield _counting(tallies.of_missed_digits(notes, pair))
    if len(first - second) == 2 and (step := tallies.of_swap(pair).step(frozenset())):
        yield _standing(step)


def _one_place_differs(pair: dict[int, Row]) -> Iterator[Step]:
    fewer, more = sorted(pair.values(), key=lambda row: row.reply.black)
    changed, gain = places_of(fewer.guess) ^ places_of(more.guess), more.reply.black - fewer.reply.black
    if len(changed) == 2 and gain <= 1:
        facts = changed & places_of(more.guess) if gain else opposites(changed)
        yield Step(Argument.ONE_PLACE_DIFFERS, tuple(pair), frozenset(), facts)


def _places_for(notes: Notes, digit: str, known: Known) -> Step | None:
    """How often a digit occurs, against the places that it has and may have."""
    ringed, crossed = notes.rings[digit] & known, notes.crosses[digit] & known
    left = notes.rules.pegs - len(crossed)
    if (wanted := at_least(digit, left + 1)) in known:
        return Step(Argument.TOO_FEW_PLACES, (), crossed | {wanted})
    if (allowed := at_most(digit, len(ringed) - 1)) in known:
        return Step(Argument.TOO_MANY_PLACES, (), ringed | {allowed})
    if not left and (absent := at_most(digit, 0)) not in known:
        return Step(Argument.NO_PLACE_LEFT, (), crossed, frozenset({absent}))
    if left == len(ringed):
        return None
    if (wanted := at_least(digit, left)) in known:
        return Step(Argument.ONLY_PLACE_LEFT, (), crossed | {wanted}, notes.rings[digit] - opposites(crossed))
    if (allowed := at_most(digit, len(ringed))) in known:
        return Step(Argument.COUNT_USED_UP, (), ringed | {allowed}, notes.crosses[digit] - opposites(ringed))
    return None


class _WhitePegs:
    """A digit of a row that is in the code, but not where the row has it, earns a white peg."""

    def __init__(self, notes: Notes, number: int, row: Row) -> None:
        self.rows, self.reply = (number,), row.reply
        in_row = places_of(row.guess)
        # For each digit of the row: that it is where the row has it, and that it is somewhere else.
        self.digits = [
            (digit, notes.rings[digit] & in_row, notes.rings[digit] - in_row)
            for digit in sorted(set(row.guess))
        ]

    def step(self, known: Known) -> Step | None:
        whites, uses = 0, frozenset[Fact]()
        for digit, here, elsewhere in self.digits:
            if at_least(digit, 1) in known and (missed := opposites(here) & known):
                earned, because = _whites_earned(digit, len(here), missed, elsewhere & known, known)
                whites, uses = whites + earned, uses | because
                if whites > self.reply.white:
                    return Step(Argument.TOO_MANY_WHITE, self.rows, uses)
        if self.reply.white:
            return None
        return next(filter(None, (self._without_white(*each, known) for each in self.digits)), None)

    def _without_white(self, digit: str, here: Known, elsewhere: Known, known: Known) -> Step | None:
        missed, nowhere_else = opposites(here) & known, opposites(elsewhere)
        left = here - opposites(missed)
        if not left:
            absent = at_most(digit, 0)
            return (
                None
                if absent in known
                else Step(Argument.NO_WHITE_PEGS, self.rows, missed, frozenset({absent}))
            )
        if (wanted := at_least(digit, len(left))) in known and not left <= known:
            return Step(Argument.PEG_MUST_BE_BLACK, self.rows, missed | {wanted}, left)
        if nowhere_else <= known or elsewhere & known:
            return None
        # A copy somewhere else earns no peg only if all of the row's copies are black already.
        if len(here) > self.reply.black:
            return Step(Argument.NO_WHITE_PEGS, self.rows, frozenset(), nowhere_else)
        if because := missed or known & {at_most(digit, len(here))}:
            return Step(Argument.NO_WHITE_PEGS, self.rows, because, nowhere_else)
        return None


def _whites_earned(
    digit: str, copies: int, missed: Known, elsewhere: Known, known: Known
) -> tuple[int, Known]:
    """The fewest white pegs that a row's copies of a digit earn, and why. `missed` are out of place."""
    found = max(count for count in range(1, copies + 1) if at_least(digit, count) in known)
    by_count, by_place = found - (copies - len(missed)), min(len(missed), len(elsewhere))
    if by_count > by_place:
        return by_count, missed | {at_least(digit, found)}
    return by_place, missed | elsewhere if by_place else frozenset()
