"""Rows in, a few steps out: a beam search for the steps that are least work to read."""

import heapq
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from webapp.deduction.cases import Case
from webapp.deduction.codes import Codes, CodeSets
from webapp.deduction.steps import Option, SplitCase, Splitter, Step, most_cases
from webapp.rules import Code, Feedback, History, Row, RuleError, Rules

MOST_CODES = 50_000
MOST_STEPS = 40  # Nobody would read more. With the beam's width, this also bounds the work.
BEAM_WIDTH = 6
MOST_LINES = 11  # Of one step, on a small phone.
GUESSES_WEIGHED = 30
# Help stops once one in so many ways to fill the gaps fits, which is like trying each digit in one gap.
TRIES_LEFT_TO_THE_PLAYER = 6

# The work of reading, in steps: for a case, for a digit noted on it, and for each case too many in a step.
PER_CASE, PER_NOTE, PER_CASE_TOO_MANY = 0.03, 0.012, 3.0


@dataclass(frozen=True)
class Explanation:
    rules: Rules
    history: tuple[Row, ...]
    codes_left: int
    steps: tuple[Step, ...] = ()
    known: Case | None = None  # What is true of all the codes left.
    disagreeing: tuple[int, ...] = ()  # When none is left: the fewest rows that no code fits.
    guess: Code | None = None  # From `lead_to_a_guess`.

    @property
    def code(self) -> Code | None:
        """When just one is left."""
        return self.known.code if self.known else None

    @property
    def is_anything_known(self) -> bool:
        return self.known is not None and not self.known.is_blank


class _Plan(NamedTuple):
    work: float
    to_split: tuple[Case, ...]
    done: tuple[Case, ...] = ()
    steps: tuple[tuple[Option, tuple[Case, ...]], ...] = ()  # Each with the cases that wait.


def can_explain(rules: Rules) -> bool:
    return rules.code_count <= MOST_CODES


def explain(rules: Rules, history: History) -> Explanation:
    """Steps to the one code that fits; to what is known, if several do; or to no case, if none does."""
    rows = _read(rules, history)
    splitter = Splitter(rules, _numbered(rows))
    if not splitter.fitting:
        numbers = splitter.sets.fewest_that_disagree(splitter.fitting_row)
        steps = _prove(Splitter(rules, {number: rows[number - 1] for number in numbers}), None)
        return Explanation(rules, rows, 0, steps, disagreeing=numbers)
    known = _known(splitter)
    return Explanation(rules, rows, splitter.fitting.bit_count(), _prove(splitter, known), known)


def lead_to_a_guess(rules: Rules, history: History) -> Explanation:
    """Steps from the newest row along one case that stays. They stop short of `guess`, which fits."""
    rows = _read(rules, history)
    splitter = Splitter(rules, _numbered(rows))
    if not splitter.fitting:
        return explain(rules, rows)
    blank, guess = Case.blank(rules), _good_guess(splitter.sets, splitter.fitting)
    goal = splitter.codes(Case.of_code(rules, guess))

    def tries(case: Case) -> float:
        return splitter.codes(case).bit_count() / splitter.count_fitting(case)

    def followed(option: Option) -> Case:
        return next(case for case in option.staying if splitter.codes(case) & goal)

    def next_plans(plan: _Plan) -> Iterator[_Plan]:
        [in_hand] = plan.to_split
        options = [each for each in splitter.options(in_hand) if not any(case.code for case in each.staying)]
        newest = [option for option in options if option.question.row == len(rows) and not plan.steps]
        for option in newest or options:
            case = followed(option)
            is_enough = len(case.gaps) == 1 or tries(case) <= TRIES_LEFT_TO_THE_PLAYER
            # A choice among cases that stay is a guess, and teaches less than a strike.
            work = plan.work + _work(rules, option, 0) + PER_CASE * len(option.staying)
            yield _Plan(work, () if is_enough else (case,), steps=(*plan.steps, (option, ())))
        if not options:
            yield plan._replace(to_split=())

    plan = _search(blank, next_plans, tries)
    steps = (splitter.step(option)._replace(followed=followed(option)) for option, _ in plan.steps)
    return Explanation(rules, rows, splitter.fitting.bit_count(), tuple(steps), guess=guess)


def _prove(splitter: Splitter, known: Case | None) -> tuple[Step, ...]:
    """Split until every case that stays agrees with `known`."""
    blank, goal = Case.blank(splitter.rules), splitter.codes(known) if known else 0
    if not splitter.stays(blank):
        return (Step(None, (SplitCase(blank, (splitter.outcome(blank),)),)),)

    def astray(case: Case) -> int:
        return (splitter.codes(case) & ~goal).bit_count()

    def is_done(case: Case) -> bool:
        return case == known if known and known.code else not astray(case)

    def next_plans(plan: _Plan) -> Iterator[_Plan]:
        options = splitter.options(plan.to_split[0])
        if len(plan.to_split) > 1:
            options = [*options, *splitter.options_for_both(*plan.to_split[:2])]
        for option in options:
            others = plan.to_split[len(option.answers) :]
            waiting, done = (*others, *plan.done), (*plan.done, *filter(is_done, option.staying))
            # Dead ends come first, so that the last step finds the code.
            to_split = sorted(
                (case for case in option.staying if case not in done), key=splitter.count_fitting
            )
            work = plan.work + _work(splitter.rules, option, len(waiting))
            yield _Plan(work, (*to_split, *others), done, (*plan.steps, (option, waiting)))

    if is_done(blank):
        return ()
    return tuple(splitter.step(*each) for each in _search(blank, next_plans, astray).steps)


def _search(
    start: Case, next_plans: Callable[[_Plan], Iterator[_Plan]], codes_to_rule_out: Callable[[Case], float]
) -> _Plan:
    """The finished plan that is least work. It has no steps if it would need too many."""

    def outlook(plan: _Plan) -> float:
        return plan.work + sum(0.5 + 0.5 * math.sqrt(codes_to_rule_out(case)) for case in plan.to_split)

    best, beam = _Plan(math.inf, ()), [_Plan(0, (start,))]
    for _ in range(MOST_STEPS):
        plans = [plan for earlier in beam for plan in next_plans(earlier)]
        plans.sort(key=lambda plan: plan.work, reverse=True)
        easiest = {plan.to_split: plan for plan in plans}  # Of the plans that have come to the same cases.
        best = min(best, easiest.pop((), best), key=lambda plan: plan.work)
        hopeful = (plan for plan in easiest.values() if plan.work + 1 < best.work)
        beam = heapq.nsmallest(BEAM_WIDTH, hopeful, key=outlook)
    return best


def _work(rules: Rules, option: Option, waiting: int) -> float:
    answers = [case for cases in option.answers.values() for case in cases]
    drawn = [*option.answers, *answers]
    lines = sum(1.5 if case.unplaced or case.no_more else 1 for case in drawn) + waiting / 2
    too_many = max(0, len(answers) + waiting - most_cases(rules), lines - MOST_LINES)
    return 1 + sum(PER_CASE + PER_NOTE * case.notes for case in drawn) + PER_CASE_TOO_MANY * too_many


def _known(splitter: Splitter) -> Case:
    """The digits that are surely in or out, the places that are settled, and what no black peg shows."""
    sets, fitting, rules = splitter.sets, splitter.fitting, splitter.rules
    case = Case.blank(rules).with_digits(
        (digit for digit, counts in sets.at_least.items() for codes in counts[1:] if not fitting & ~codes),
        (digit for digit, counts in sets.at_least.items() if not fitting & counts[1]),
    )
    settled = {
        place: digit
        for digit in rules.symbols
        for place in case.gaps
        if not fitting & ~sets.there[digit][place]
    }
    case = case.with_places(settled)
    for guess, reply in splitter.rows.values():
        if not reply.black:
            case = case.with_places({}, dict(enumerate(guess)))
    return case


def _good_guess(sets: CodeSets, fitting: Codes) -> Code:
    """Of some codes that fit, the one that can get the most different replies."""
    codes = list(sets.codes_in(fitting))
    spread = codes[:: math.ceil(len(codes) / GUESSES_WEIGHED)]
    return max(spread, key=lambda code: sets.replies_to(code, fitting))


def _numbered(rows: tuple[Row, ...]) -> dict[int, Row]:
    """A row that was entered twice counts where it came last."""
    return {number: row for number, row in enumerate(rows, start=1) if row not in rows[number:]}


def _read(rules: Rules, history: History) -> tuple[Row, ...]:
    if not can_explain(rules):
        raise RuleError(f"A board of over {MOST_CODES:,} codes is too large to explain step by step.")
    any_guess = replace(rules, repeats=True)  # Many people repeat digits in a guess though the code does not.
    for _, reply in history:
        any_guess.check_reply(Feedback(*reply))
    return tuple(Row(any_guess.read_code(guess), Feedback(*reply)) for guess, reply in history)
