"""Where no named argument applies: suppose the opposite, and follow it until something breaks."""

import itertools
from collections.abc import Iterable, Sequence

from webapp.deduction.arguments import Clue, steps_from
from webapp.deduction.facts import Fact, Known, Notes, Says, opposite, opposites
from webapp.deduction.pruning import needed_facts, needed_steps
from webapp.deduction.steps import Argument, Step

EASY_EFFORT = 3
MOST_COMPARED = 8


def suppose(notes: Notes, clues: Sequence[Clue], known: Known, fact: Fact) -> Step | None:
    """A step that proves `fact`, if its opposite breaks something by named arguments alone."""
    supposed = notes.add(known, [opposite(fact)])
    links, _ = _follow(notes, clues, supposed)
    return _proof(notes, supposed, fact, links) if _ends_in_a_break(links) else None


def suppose_at_length(notes: Notes, clues: Sequence[Clue], known: Known, fact: Fact) -> Step:
    """The same for any fact that follows from the clues, with suppositions inside it if need be."""
    supposed = notes.add(known, [opposite(fact)])
    return _proof(notes, supposed, fact, refute(notes, clues, supposed))


def easiest(suppositions: Iterable[Step | None]) -> Step | None:
    """The first that is easy, or else the least hard of the first few. Trying them all takes far longer."""
    hard = []
    for step in itertools.islice(filter(None, suppositions), MOST_COMPARED):
        if step.effort <= EASY_EFFORT:
            return step
        hard.append(step)
    return min(hard, key=lambda step: step.effort, default=None)


def refute(notes: Notes, clues: Sequence[Clue], known: Known) -> list[Step]:
    """Steps to something that breaks. No code may agree with both the clues and what is known."""
    links, known = _follow(notes, clues, known)
    if _ends_in_a_break(links):
        return links
    undecided = sorted(notes.claims - known - opposites(known))
    tried = (suppose(notes, clues, known, fact) for claim in undecided for fact in (opposite(claim), claim))
    step = easiest(tried)
    step = tidied(notes, known, step or suppose_at_length(notes, clues, known, opposite(undecided[0])))
    return [*links, step, *refute(notes, clues, notes.add(known, step.facts))]


def tidied(notes: Notes, known: Known, step: Step) -> Step:
    """The supposition with only the facts that it needs, and citing only those that it takes from outside."""
    supposed = opposites(step.facts)
    links = needed_facts(notes, notes.add(known, supposed), step.links, frozenset())
    inside, uses = notes.add(notes.blank, supposed), frozenset[Fact]()
    for link in links:
        outside = link.uses - inside
        uses |= outside & known
        # A count may rest on places from both inside the supposition and out.
        for count in outside - known:
            uses |= known & (notes.rings if count.says is Says.AT_LEAST else notes.crosses)[count.digit]
        inside = notes.add(inside, link.facts | link.uses)
    return step._replace(uses=uses, links=tuple(links))


def _follow(notes: Notes, clues: Sequence[Clue], known: Known) -> tuple[list[Step], Known]:
    """All that named arguments give, nearest first, up to the first thing that breaks."""
    links: list[Step] = []
    while found := list(steps_from(clues, known)):
        if broken := [step for step in found if not step.facts]:
            plainest = min(broken, key=lambda step: (len(step.rows) != 1, len(step.uses)))
            return [*links, plainest], known
        for step in found:
            if not step.facts <= known and known.isdisjoint(opposites(step.facts)):
                links.append(step)
                known = notes.add(known, step.facts)
    return links, known


def _ends_in_a_break(links: Sequence[Step]) -> bool:
    return bool(links) and not links[-1].facts


def _proof(notes: Notes, supposed: Known, fact: Fact, links: Sequence[Step]) -> Step:
    links = needed_steps(notes, supposed, links, frozenset())
    rows = tuple(sorted({number for link in links for number in link.rows}))
    return Step(Argument.SUPPOSE, rows, frozenset(), frozenset({fact}), tuple(links))
