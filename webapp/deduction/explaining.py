"""Rows in, an explanation out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from webapp.deduction import pruning
from webapp.deduction.arguments import clues_in
from webapp.deduction.chains import Chain
from webapp.deduction.codes import fewest_that_disagree
from webapp.deduction.facts import Fact, Known, Says, notes_for, places_of
from webapp.deduction.steps import Step
from webapp.deduction.suppositions import refute
from webapp.rules import Code, Feedback, History, Row, RuleError, Rules

# Beyond these, chains grow longer than anyone would read, and take seconds to find.
MOST_ARRANGEMENTS = 50_000
MOST_PEGS = 5
MOST_STEPS_IN_A_HINT = 3


class TooLargeError(RuleError):
    """The board is beyond a chain of steps."""


@dataclass(frozen=True)
class Explanation:
    rules: Rules
    history: tuple[Row, ...]
    codes_left: int
    steps: tuple[Step, ...]
    code: Code | None = None  # When just one is left.
    disagreeing: tuple[int, ...] = ()  # When none is left: the fewest rows that no code fits.

    @property
    def rows_used(self) -> tuple[int, ...]:
        return tuple(sorted({number for step in self.steps for number in step.rows}))

    def known_after(self, steps: int) -> Known:
        notes = notes_for(self.rules)
        return notes.add(notes.blank, [fact for step in self.steps[:steps] for fact in step.facts])


def can_explain(rules: Rules) -> bool:
    return rules.pegs <= MOST_PEGS and rules.digits**rules.pegs <= MOST_ARRANGEMENTS


def explain(rules: Rules, history: History) -> Explanation:
    """Steps to the one code that fits; to what is known, if several do; or to what breaks, if none does."""
    rows = _read(rules, history)
    chain = Chain(rules, rows)
    if not chain.fitting:
        return _disagreement(rules, rows, fewest_that_disagree(chain.rows, chain.sets.everything))
    count = chain.fitting.bit_count()
    code = next(chain.sets.codes_in(chain.fitting)) if count == 1 else None
    goal = places_of(code) if code else _worth_knowing(chain)
    while not goal <= chain.known:
        chain.add(chain.named_step() or chain.harder_step())
    return Explanation(rules, rows, count, pruning.shortened(chain.notes, chain.steps, goal), code)


def what_is_new(rules: Rules, history: History) -> Explanation:
    """For a hint: a few steps to the most useful thing that a late row shows. There may be none."""
    rows = _read(rules, history)
    chain = Chain(rules, rows)
    if not chain.fitting:
        return explain(rules, rows)
    while step := chain.named_step():
        chain.add(step)
    leads = [
        pruning.shortened(chain.notes, chain.steps[: index + 1], step.facts)
        for index, step in enumerate(chain.steps)
        if step.rows and any(map(_is_noteworthy, step.facts))
    ]

    def merit(steps: Sequence[Step]) -> tuple[int, int]:
        left = chain.sets.of_facts(fact for step in steps for fact in step.facts)
        return max(steps[-1].rows, default=0), -left.bit_count()

    best = max((steps for steps in leads if len(steps) <= MOST_STEPS_IN_A_HINT), key=merit, default=())
    return Explanation(rules, rows, chain.fitting.bit_count(), best)


def _read(rules: Rules, history: History) -> tuple[Row, ...]:
    if not can_explain(rules):
        raise TooLargeError(
            f"A {rules.board} board is too large to explain step by step."
            " That works up to about the size of Super, 8x5."
        )
    any_guess = replace(rules, repeats=True)  # Many people repeat digits in a guess though the code does not.
    for _, reply in history:
        any_guess.check_reply(Feedback(*reply))
    return tuple(Row(any_guess.read_code(guess), Feedback(*reply)) for guess, reply in history)


def _worth_knowing(chain: Chain) -> Known:
    """Which digits are in and out, and the places that are settled. Other crosses if they come easily."""
    while step := chain.named_step():
        chain.add(step)
    hard_crosses = {fact for fact in chain.true - chain.known if fact.says is Says.NOT_THERE}
    return frozenset(filter(_is_noteworthy, chain.true - hard_crosses))


def _is_noteworthy(fact: Fact) -> bool:
    """Nobody writes down "at most two 5s" for its own sake."""
    return fact.says is not Says.AT_MOST or fact.number == 0


def _disagreement(rules: Rules, rows: tuple[Row, ...], numbers: tuple[int, ...]) -> Explanation:
    notes = notes_for(rules)
    steps = refute(notes, clues_in(notes, {number: rows[number - 1] for number in numbers}), notes.blank)
    return Explanation(rules, rows, 0, pruning.shortened(notes, steps, frozenset()), disagreeing=numbers)
