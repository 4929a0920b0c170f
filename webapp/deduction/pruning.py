"""Leaving out of a chain what its conclusion does not need."""

import itertools
from collections.abc import Iterator, Sequence

from webapp.deduction.facts import Known, Notes, at_most
from webapp.deduction.steps import Argument, Step

FILLING = (Argument.ONLY_DIGIT_LEFT, Argument.ONLY_PLACE_LEFT)


def shortened(notes: Notes, steps: Sequence[Step], goal: Known) -> tuple[Step, ...]:
    """The chain as it is shown."""
    steps = needed_facts(notes, notes.blank, needed_steps(notes, notes.blank, steps, goal), goal)
    steps = needed_steps(notes, notes.blank, steps, goal)
    before = _known_before_each(notes, notes.blank, steps)
    return tuple(_joined(list(map(_citing_plainly, steps, before)), before))


def _citing_plainly(step: Step, known: Known) -> Step:
    """That there is no 1 at all is a plainer reason than that 1 is not first."""
    absent = {fact.digit: none for fact in step.uses if (none := at_most(fact.digit, 0)) in known}
    return step._replace(uses=frozenset(absent.get(fact.digit, fact) for fact in step.uses))


def _joined(steps: Sequence[Step], before: Sequence[Known]) -> Iterator[Step]:
    """Places that are filled one after another, with no look at a row, make one step."""
    for are_filling, group in itertools.groupby(enumerate(steps), lambda each: each[1].argument in FILLING):
        indices, run = zip(*group, strict=True)
        if are_filling and len(run) > 1:
            uses = frozenset(fact for step in run for fact in step.uses) & before[indices[0]]
            facts = frozenset(fact for step in run for fact in step.facts)
            yield Step(Argument.FALLS_INTO_PLACE, (), uses, facts, run)
        else:
            yield from run


def needed_steps(notes: Notes, start: Known, steps: Sequence[Step], goal: Known) -> list[Step]:
    """The chain without each step that the rest can do without. Later steps, which are harder, go first."""
    kept, before = list(steps), _known_before_each(notes, start, steps)
    for index in reversed(range(len(kept))):
        if kept[index].facts and _reaches(notes, before[index], kept[index + 1 :], goal):
            del kept[index]
    return kept


def needed_facts(notes: Notes, start: Known, steps: Sequence[Step], goal: Known) -> list[Step]:
    """The same steps, each with only those of its facts that the chain goes on to use."""
    kept, known = list(steps), start
    for index, step in enumerate(steps):
        facts = plainest(notes, known, step.facts)
        for fact in () if step.argument.is_at_a_glance else sorted(facts):
            if len(facts) > 1 and _reaches(notes, notes.add(known, facts - {fact}), steps[index + 1 :], goal):
                facts -= {fact}
        kept[index], known = step._replace(facts=facts), notes.add(known, facts)
    return kept


def plainest(notes: Notes, known: Known, facts: Known) -> Known:
    """Without those that are old, or go without saying: "there is no 1" needs no "there is no second 1"."""
    new = facts - known
    return new.difference(*(notes.implied[fact] - {fact} for fact in new))


def _known_before_each(notes: Notes, start: Known, steps: Sequence[Step]) -> list[Known]:
    known = [start]
    for step in steps:
        known.append(notes.add(known[-1], step.facts))
    return known


def _reaches(notes: Notes, known: Known, steps: Sequence[Step], goal: Known) -> bool:
    for step in steps:
        if not step.uses <= known:
            return False
        known = notes.add(known, step.facts)
    return goal <= known
