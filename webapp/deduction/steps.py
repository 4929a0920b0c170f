"""A step, and every step that could come next."""

import itertools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from webapp.deduction.cases import Case
from webapp.deduction.codes import Codes, code_sets_for
from webapp.deduction.questions import StepQuestion, questions
from webapp.deduction.strikes import Strike, strikes
from webapp.rules import Row, Rules


class Outcome(NamedTuple):
    """A case, and what strikes it out unless it stays."""

    case: Case
    strike: Strike | None = None


class SplitCase(NamedTuple):
    """The answers to a step's question, for one case that it takes in hand."""

    in_hand: Case
    outcomes: tuple[Outcome, ...]


class Step(NamedTuple):
    question: StepQuestion | None  # None if a row rules out every code by itself.
    splits: tuple[SplitCase, ...]  # One, or two if the question is about a row.
    waiting: tuple[Case, ...] = ()  # The other cases that stayed in earlier steps.
    followed: Case | None = None  # On the way to a guess, the one case that the next step takes up.

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return tuple(outcome for split in self.splits for outcome in split.outcomes)

    @property
    def staying(self) -> tuple[Case, ...]:
        return tuple(case for case, strike in self.outcomes if not strike)

    @property
    def left(self) -> tuple[Case, ...]:
        return (*self.staying, *self.waiting)

    @property
    def size(self) -> int:
        return len(self.outcomes) + len(self.waiting)

    @property
    def rows(self) -> tuple[int, ...]:
        """The row that it asks about, and those that strike."""
        asked = {self.question.row} if self.question and self.question.row else set()
        return tuple(sorted(asked | {strike.row for _, strike in self.outcomes if strike}))


class Option(NamedTuple):
    """A question that could be asked, with its answers by case in hand, and those of them that stay."""

    question: StepQuestion
    answers: dict[Case, list[Case]]
    staying: list[Case]


def most_cases(rules: Rules) -> int:
    """In one step. A gap alone can take any digit."""
    return max(rules.digits, 6 if rules.digits <= 6 and rules.pegs <= 4 else 10)


class Splitter:
    """Splits cases and holds them against some rows. A search meets a case often, so it remembers each."""

    def __init__(self, rules: Rules, rows: Mapping[int, Row]) -> None:
        self.rules, self.rows, self.sets = rules, rows, code_sets_for(rules)
        self.fitting_row = {number: self.sets.of_row(row) for number, row in rows.items()}
        self.fitting = self.sets.common(self.fitting_row.values())
        self._codes: dict[Case, Codes] = {}
        self._stays: dict[Case, bool] = {}
        self._options: dict[Case, list[Option]] = {}

    def codes(self, case: Case) -> Codes:
        if case not in self._codes:
            self._codes[case] = self.sets.of_case(case)
        return self._codes[case]

    def stays(self, case: Case) -> bool:
        if case not in self._stays:
            self._stays[case] = not any(self._strikes(case))
        return self._stays[case]

    def outcome(self, case: Case) -> Outcome:
        return Outcome(case, min(self._strikes(case), key=lambda strike: strike.difficulty, default=None))

    def options(self, case: Case) -> list[Option]:
        if case not in self._options:
            self._options[case] = list(self._find_options(case))
        return self._options[case]

    def options_for_both(self, first: Case, second: Case) -> Iterator[Option]:
        """The questions about a row that split both cases."""
        about_rows = {option.question[:2]: option for option in self.options(second) if option.question.row}
        for question, answers, staying in self.options(first):
            if (other := about_rows.get(question[:2])) and bool(question.needed) == bool(
                other.question.needed
            ):
                if question != other.question:  # They have earned different pegs, so it asks for them all.
                    question = question._replace(earned=0, needed=question.earned + question.needed)
                yield Option(question, answers | other.answers, staying + other.staying)

    def step(self, option: Option, waiting: tuple[Case, ...] = ()) -> Step:
        splits = (
            SplitCase(case, tuple(map(self.outcome, answers))) for case, answers in option.answers.items()
        )
        return Step(option.question, tuple(splits), waiting)

    def _find_options(self, case: Case) -> Iterator[Option]:
        most = most_cases(self.rules)
        for question, all_answers in questions(self.rules, self.rows, case):
            answers = list(itertools.islice(all_answers, most + 1))
            if len(answers) <= most and answers != [case] and self._splits_cleanly(case, answers):
                yield Option(question, {case: answers}, list(filter(self.stays, answers)))

    def _splits_cleanly(self, case: Case, answers: list[Case]) -> bool:
        """An answer that clashes with the case could be neither struck by a row nor dropped unseen.

        And two answers that share a code which fits would lead to it twice.
        """
        outside = ~self.codes(case)
        is_clash = any(not codes or codes & outside for codes in map(self.codes, answers))
        return not is_clash and sum(map(self.count_fitting, answers)) == self.count_fitting(case)

    def count_fitting(self, case: Case) -> int:
        return (self.codes(case) & self.fitting).bit_count()

    def _strikes(self, case: Case) -> Iterator[Strike]:
        codes = self.codes(case)
        for number, row in self.rows.items():
            if not codes & self.fitting_row[number]:  # Only for speed.
                yield from strikes(self.rules, case, number, row)
