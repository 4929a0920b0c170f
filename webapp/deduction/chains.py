"""Finding the next step: a named argument if there is one, and otherwise the easiest supposition."""

import math
from collections.abc import Iterable, Iterator, Sequence

from webapp.deduction.arguments import Clue, clues_in, steps_from
from webapp.deduction.codes import Codes, choices_of_rows, code_sets_for
from webapp.deduction.facts import Fact, Known, notes_for
from webapp.deduction.pruning import plainest
from webapp.deduction.steps import Argument, Step
from webapp.deduction.suppositions import easiest, suppose, suppose_at_length, tidied
from webapp.rules import Row, Rules

MOST_CODES_TRIED = 6  # One by one, against a row.
TIDYING = 0.2  # In bits.


class Chain:
    """The steps so far, for rows that some code fits, and what they add up to."""

    def __init__(self, rules: Rules, history: Sequence[Row]) -> None:
        self.notes, self.sets = notes_for(rules), code_sets_for(rules)
        self.rows = [self.sets.of_row(row) for row in history]
        self.clues = clues_in(self.notes, dict(enumerate(history, start=1)))
        self.fitting = self.sets.common(self.rows)
        self.true = self.sets.true_of(self.fitting)
        self.steps: list[Step] = []
        self.known = self.notes.blank
        self.codes = self.sets.everything  # Those that agree with what is known.

    def add(self, step: Step) -> None:
        self.steps.append(step)
        self.known = self.notes.add(self.known, step.facts)
        self.codes &= self.sets.of_facts(step.facts)

    def named_step(self) -> Step | None:
        """The one that rules out most for its effort."""
        steps = sorted(steps_from(self.clues, self.known), key=lambda step: -self._bits(step) / step.effort)
        return next(filter(None, map(self._needing_its_rows, steps)), None)

    def harder_step(self) -> Step:
        """There is one as long as something true is not yet known."""
        return self._try_each_code() or tidied(self.notes, self.known, self._supposition())

    def _needing_its_rows(self, step: Step) -> Step | None:
        """The step without those of its facts that fewer rows would prove."""
        facts = plainest(self.notes, self.known, step.facts)
        if step.rows:
            for _, codes in choices_of_rows(self.rows, len(step.rows) - 1, self.codes):
                facts -= self.sets.true_of(codes, among=facts)
        if facts and step.argument.is_at_a_glance:
            return step
        return step._replace(facts=facts) if facts else None

    def _try_each_code(self) -> Step | None:
        """With few codes left, it is easiest to write them out and hold each against a row."""
        if self.codes.bit_count() > MOST_CODES_TRIED:
            return None
        number, left = min(choices_of_rows(self.rows, 1, self.codes), key=lambda each: each[1].bit_count())
        facts = plainest(self.notes, self.known, self.sets.true_of(left) - self.sets.true_of(self.codes))
        if not facts:
            return None
        codes = tuple(self.sets.codes_in(self.codes))
        return Step(Argument.TRY_EACH_CODE, number, self._enough_known(), facts, codes=codes)

    def _enough_known(self) -> Known:
        """Just enough of the facts so far to leave the codes that they all leave."""
        kept = [fact for step in self.steps for fact in sorted(step.facts)]
        for fact in reversed(kept.copy()):
            kept.remove(fact)
            if self.sets.of_facts(kept) != self.codes:
                kept.append(fact)
        return frozenset(kept)

    def _supposition(self) -> Step:
        """Of the facts that need the fewest rows, the strongest that is easy to prove."""
        if step := easiest(suppose(self.notes, clues, self.known, fact) for fact, clues in self._provable()):
            return step
        fact, clues = next(self._provable())
        return suppose_at_length(self.notes, clues, self.known, fact)

    def _bits(self, step: Step) -> float:
        """What a step rules out. One that only tidies the notes counts for a little."""
        return TIDYING + math.log2(self.codes.bit_count() / self._left_by(step.facts).bit_count())

    def _provable(self) -> Iterator[tuple[Fact, list[Clue]]]:
        """What follows from no row, then from one, and so on: the strongest first, with its clues."""
        unproved = self.true - self.known
        for size in range(len(self.rows) + 1):
            provable: list[tuple[Fact, list[Clue]]] = []
            for numbers, codes in choices_of_rows(self.rows, size, self.codes):
                if facts := self.sets.true_of(codes, among=unproved):
                    clues = [clue for clue in self.clues if set(numbers).issuperset(clue.rows)]
                    provable += [(fact, clues) for fact in facts]
            unproved -= {fact for fact, _ in provable}
            yield from sorted(provable, key=lambda each: (self._left_by({each[0]}).bit_count(), each[0]))

    def _left_by(self, facts: Iterable[Fact]) -> Codes:
        return self.codes & self.sets.of_facts(facts)
