"""What each step settles, for programs: the facts that are true of every case that it leaves."""

from collections.abc import Iterator
from typing import NamedTuple

from webapp.deduction.cases import Case
from webapp.deduction.explaining import Explanation
from webapp.rules import Rules


class CountFact(NamedTuple):
    digit: str
    at_least: int
    at_most: int


class PlaceFact(NamedTuple):
    digit: str
    place: int  # From 1.
    there: bool


class Settled(NamedTuple):
    """New facts, which follow from these rows and the facts before them."""

    rows: tuple[int, ...]
    facts: list[CountFact | PlaceFact]


def settled_by_step(explanation: Explanation) -> Iterator[Settled]:
    rules, rows = explanation.rules, set[int]()
    known = set(_facts(rules, (Case.blank(rules),)))
    for step in explanation.steps:
        rows.update(step.rows)
        facts = [fact for fact in _facts(rules, step.left) if fact not in known] if step.left else []
        known.update(facts)
        yield Settled(tuple(sorted(rows)) if facts or not step.left else step.rows, facts)
        # Facts can say all of one case, but not "this one or that one". So until then, the rows are kept.
        if len(step.left) == 1:
            rows.clear()


def _facts(rules: Rules, cases: tuple[Case, ...]) -> Iterator[CountFact | PlaceFact]:
    for digit in rules.symbols:
        least = min(case.least(digit) for case in cases)
        most = max(case.least(digit) if digit in case.no_more else rules.pegs for case in cases)
        if most < rules.pegs or (any(digit in case.unplaced for case in cases) and least):
            yield CountFact(digit, least, most)
    for place in range(rules.pegs):
        for digit in rules.symbols:
            if all(case.pattern[place] == digit for case in cases):
                yield PlaceFact(digit, place + 1, True)
            elif all(digit in case.barred[place] for case in cases):
                yield PlaceFact(digit, place + 1, False)
