"""What puzzles and mistakes share: a position to answer, with help a step at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from flask import Response

from webapp.deduction import Explanation
from webapp.deduction.fitting import broken_rows
from webapp.review import Contradiction, find_contradiction
from webapp.rules import Code, Position, Row, feedback
from webapp.web import returning, waiting
from webapp.web.helping import Help
from webapp.web.remarks import Remark
from webapp.wording.learning import how_close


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
    solution: Explanation | None = None,
    **context: Any,
) -> Response:
    """`is_open` while the position awaits a code. Help shows the `solution`, or else leads to a guess."""
    returning.remember(address)
    help_ = None
    if solution:
        help_ = Help.asked_for(
            Position(solution.rules, solution.history), address, target="#exercise"
        ).showing(solution)
    elif is_open and position.history:
        help_ = Help.asked_for(position, address, target="#exercise").towards_a_guess()
    if help_ and not is_open and help_.is_put_aside:
        help_ = replace(help_, number=0)  # The posted answer was right, so help closes.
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
        highlight=(marked_row,) if marked_row else (),
        help=help_,
        address=address,
        **context,
    )
