"""What puzzles and mistakes share: a position to answer, with help a step at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from flask import Response, request

from webapp.deduction import Explanation, can_explain, explain
from webapp.deduction.facts import Says
from webapp.deduction.fitting import broken_rows
from webapp.deduction.steps import Step
from webapp.review import Contradiction, find_contradiction
from webapp.rules import Code, Position, Row, feedback
from webapp.web import forms, returning, waiting
from webapp.web.remarks import Remark
from webapp.wording.learning import how_close


@dataclass(frozen=True)
class Help:
    """An explanation, of which so many steps have been asked for."""

    explanation: Explanation
    number: int

    @property
    def step(self) -> Step | None:
        return self.explanation.steps[self.number - 1] if self.number else None

    @property
    def is_all(self) -> bool:
        return self.number == len(self.explanation.steps)

    @property
    def marks(self) -> dict[tuple[str, int], bool]:
        """For the notes grid."""
        known = self.explanation.known_after(self.number)
        return {(fact.digit, fact.number): fact.says is Says.THERE for fact in known if fact.is_about_a_place}


@dataclass(frozen=True)
class WrongCode:
    code: Code
    verdict: str
    contradiction: Contradiction


@dataclass(frozen=True)
class TriedCode:
    """The one move of an exercise."""

    text: str


def read_move(form: Mapping[str, str]) -> TriedCode:
    return TriedCode(form.get("guess", ""))


def find_fault(position: Position, code: Code) -> WrongCode | None:
    if contradiction := find_contradiction(position.history, code):
        verdict = how_close(len(position.history), broken_rows(position.history, code))
        return WrongCode(code, verdict, contradiction)
    return None


def solved_with(position: Position, code: Code) -> Position:
    return Position(position.rules, (*position.history, Row(code, feedback(code, code))), uncovered=code)


def draw(
    fragment: str,
    title: str,
    address: str,
    position: Position,
    remark: Remark,
    *,
    is_open: bool,
    wrong: WrongCode | None = None,
    marked_row: int | None = None,
    **context: Any,
) -> Response:
    """`is_open` while the position awaits a code. Only the step that was asked for reaches the page."""
    returning.remember(address)
    can_help = is_open and bool(position.history) and can_explain(position.rules)
    given = _help_asked_for(position) if can_help else None
    marked_row = wrong.contradiction.row if wrong else marked_row
    return waiting.render(
        "learn/exercise.html",
        fragment,
        remark.status,
        title=title,
        position=position,
        remark=remark,
        is_open=is_open,
        wrong=wrong,
        with_cover=position.uncovered is not None,
        highlight=(marked_row,) if marked_row else given.step.rows if given and given.step else (),
        help=given,
        offers_help=can_help and not (given and given.is_all),
        address=lambda step=None: f"{address}?step={step}" if step else address,
        **context,
    )


def _help_asked_for(position: Position) -> Help | None:
    if not (asked := forms.whole_number(request.args.get("step"))):
        return None
    explanation = explain(position.rules, position.history)
    return Help(explanation, min(asked, len(explanation.steps)))
