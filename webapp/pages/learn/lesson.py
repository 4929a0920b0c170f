"""/learn/lesson: the tasks of webapp/wording/lesson.py, a screen each. Only its end is stored."""

from dataclasses import dataclass, field, replace
from typing import Any

from flask import Response, abort, render_template, request, url_for

from webapp.deduction import explain
from webapp.deduction.fitting import broken_rows
from webapp.pages.learn import exercises
from webapp.rules import STANDARD, Feedback, Position, Row
from webapp.storage.learn import learning
from webapp.web import forms, visitor
from webapp.web.remarks import Remark, tapped_pegs
from webapp.wording.lesson import RULE, TASKS, Choosing, Scoring, Task, Testing


@dataclass(frozen=True)
class _Marked:
    """A task as it stands after an answer, or before any."""

    kind: str
    position: Position
    is_right: bool = False
    remark: Remark = field(default_factory=Remark)
    context: dict[str, Any] = field(default_factory=dict)


def show_task(number: int) -> Response:
    if number > len(TASKS):
        abort(404, f"The lesson has only {len(TASKS)} tasks.")
    task, is_last = TASKS[number - 1], number == len(TASKS)
    marked = _mark(task)
    if marked.is_right and is_last:
        with visitor.acting() as player:
            learning.finish_lesson(player)
    return exercises.draw(
        f"learn/lesson/_{marked.kind}.html",
        "First lesson",
        marked.position,
        marked.remark,
        is_open=marked.kind == "finding" and not marked.is_right,
        task=task,
        number=number,
        count=len(TASKS),
        is_right=marked.is_right,
        previous=url_for(".lesson", number=number - 1) if number > 1 else None,
        following=url_for(".rule") if is_last else url_for(".lesson", number=number + 1),
        **marked.context,
    )


def show_rule() -> str:
    return render_template("learn/lesson/end.html", rule=RULE, level=STANDARD)


def _mark(task: Task) -> _Marked:
    match task:
        case Choosing():
            return _mark_choice(task)
        case Scoring():
            return _mark_pegs(task)
        case Testing():
            return _mark_row(task)
        case _:
            return _mark_code(task)


def _mark_choice(task: Choosing) -> _Marked:
    is_right = request.form.get("answer") == task.answer
    return _Marked("choosing", task.position, is_right, _nudge(is_right, task.nudge), {"with_cover": True})


def _mark_pegs(task: Scoring) -> _Marked:
    position, tapped = task.position, tapped_pegs()
    given = Feedback(tapped["black"] or 0, tapped["white"] or 0)
    if given == task.answer and position.unanswered:
        scored = Position(position.rules, (Row(position.unanswered, given),), position.uncovered)
        return _Marked("scoring", scored, is_right=True)
    return _Marked("scoring", position, False, _nudge(False, task.nudge(given)), {"given": given})


def _mark_row(task: Testing) -> _Marked:
    history, code = task.position.history, task.position.unanswered or ""
    chosen = forms.whole_number(request.form.get("answer"))
    chosen = chosen if chosen and chosen <= len(history) else None
    is_right = chosen in broken_rows(history, code)
    context = {"chosen": chosen, "marked_row": chosen}
    return _Marked("testing", task.position, is_right, _nudge(is_right, ""), context)


def _mark_code(task: Task) -> _Marked:
    position = task.position
    answer = exercises.read_answer(position)
    if not answer.right:
        return _Marked("finding", position, False, answer.remark, {"wrong": answer.wrong})
    if explain(position.rules, position.history).code:
        return _Marked("finding", exercises.solved_with(position, answer.right), is_right=True)
    return _Marked("finding", replace(position, unanswered=answer.right), is_right=True)


def _nudge(is_right: bool, words: str) -> Remark:
    return Remark(422, words) if request.method == "POST" and not is_right else Remark()
