"""The four questions. The answers to each leave out no code of the case that fits the row asked about."""

import itertools
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from webapp.deduction.cases import Case
from webapp.rules import Row, Rules


class Asks(Enum):
    PLACES = auto()  # Which of this row's digits are in the right place?
    DIGITS = auto()  # Which of them are in the code?
    GAP = auto()  # What goes in this gap?
    WHERE = auto()  # Where can this digit go?


class StepQuestion(NamedTuple):
    asks: Asks
    row: int | None = None  # For PLACES and DIGITS, from 1,
    earned: int = 0  # with the pegs that the case in hand gives that row already,
    needed: int = 0  # and those that it still needs.
    place: int | None = None  # For GAP, from 0.
    digit: str | None = None  # For WHERE.


# The answers are made one by one, since a question that has too many is dropped.
Asked = tuple[StepQuestion, Iterator[Case]]


def questions(rules: Rules, rows: Mapping[int, Row], case: Case) -> Iterator[Asked]:
    for number, row in rows.items():
        if sum(row.reply):  # Of a row without pegs there is more to say than that.
            yield _which_places(case, number, row)
        yield _which_digits(case, number, row)
    for digit in dict.fromkeys(case.unplaced):
        yield _where(case, digit)
    for place in case.gaps:
        yield _what_goes_in(case, place, rules.symbols)


def _which_places(case: Case, number: int, row: Row) -> Asked:
    earned = sum(known == digit for known, digit in zip(case.pattern, row.guess, strict=True))
    open_ = {place: digit for place, digit in enumerate(row.guess) if case.may_put(digit, place)}
    needed = row.reply.black - earned
    answers = (
        case.with_places(
            {place: open_[place] for place in right},
            {place: digit for place, digit in open_.items() if place not in right},
        )
        for right in itertools.combinations(open_, needed)
    )
    return StepQuestion(Asks.PLACES, number, earned, needed), answers


def _which_digits(case: Case, number: int, row: Row) -> Asked:
    copies = {digit: row.guess.count(digit) for digit in row.guess}
    earned = sum(min(count, case.least(digit)) for digit, count in copies.items())
    open_ = "".join(
        digit * (min(count, case.most(digit)) - case.least(digit)) for digit, count in copies.items()
    )
    needed = sum(row.reply) - earned
    answers = (
        case.with_digits(found, (digit for digit in open_ if found.count(digit) < open_.count(digit)))
        for found in dict.fromkeys(itertools.combinations(open_, needed))
    )
    return StepQuestion(Asks.DIGITS, number, earned, needed), answers


def _where(case: Case, digit: str) -> Asked:
    answers = (case.with_places({place: digit}) for place in case.gaps if case.may_put(digit, place))
    return StepQuestion(Asks.WHERE, digit=digit), answers


def _what_goes_in(case: Case, place: int, symbols: str) -> Asked:
    answers = (case.with_places({place: digit}) for digit in symbols if case.may_put(digit, place))
    return StepQuestion(Asks.GAP, place=place), answers
