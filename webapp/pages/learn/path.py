"""/learn/path/<stage>: a stage's idea, and then its tasks, one at a time."""

from dataclasses import dataclass, replace
from random import SystemRandom
from typing import Literal

from flask import Response, abort, render_template, request, url_for
from werkzeug.datastructures import MultiDict

from webapp.language import _
from webapp.pages.learn import blueprint
from webapp.path.attempts import StageAttempt
from webapp.path.stages import STAGES, Stage
from webapp.path.tasks import SolvePuzzle, TaskOutcome
from webapp.review import find_contradiction
from webapp.rules import OutOfDateError, RuleError
from webapp.storage.learn import path
from webapp.storage.learn.models import StageRecord
from webapp.web import forms, htmx, visitor, waiting
from webapp.web.helping import Help
from webapp.web.remarks import Remark, typed_guess


@dataclass(frozen=True)
class PathMove:
    action: Literal["answer", "help", "next"]
    deal_key: str  # With the turn, it says what the page showed.
    turn: int | None
    answer: str


def read_move(form: MultiDict[str, str]) -> PathMove:
    given = [value for name in ("guess", "answer", "black", "white") for value in form.getlist(name)]
    action = form.get("action")
    return PathMove(
        "next" if action == "next" else "help" if action == "help" else "answer",
        form.get("deal", ""),
        forms.whole_number(form.get("turn")),
        " ".join(given),
    )


@blueprint.get("/path/<key>", endpoint="stage")
def introduce(key: str) -> str:
    stage = _stage(key)
    attempt = path.attempt_in(path.find(visitor.viewer(), stage))
    is_under_way = attempt is not None and not attempt.stars
    return render_template("learn/path/idea.html", stage=stage, is_under_way=is_under_way)


@blueprint.post("/path/<key>")
def begin(key: str) -> Response:
    attempt = StageAttempt.begin(_stage(key), SystemRandom())
    with visitor.acting() as player:
        path.save(player, path.find(player, attempt.stage), attempt, is_new_deal=True)
    return htmx.go_to(url_for(".task", key=key))


@blueprint.get("/path/<key>/task", endpoint="task")
def show(key: str) -> Response:
    return _draw(key, path.find(visitor.viewer(), _stage(key)), Remark())


@blueprint.post("/path/<key>/task")
def make_move(key: str) -> Response:
    stage, move, remark = _stage(key), read_move(request.form), Remark()
    with visitor.acting() as player:
        record = path.find(player, stage)
        if record and (attempt := path.attempt_in(record)):
            try:
                moved = _apply(attempt, move, is_same_deal=move.deal_key == record.deal_key)
                path.save(player, record, moved, is_new_deal=moved.deal is not attempt.deal)
            except RuleError as refusal:
                remark = Remark(422, str(refusal), typed_guess())
            except OutOfDateError:
                remark = Remark(409, _("That page was out of date, so nothing was counted."))
    if remark.reason or htmx.wants_fragment():
        return _draw(key, record, remark, move)
    return htmx.go_to(url_for(".task", key=key, step=1 if move.action == "help" else None))


def _apply(attempt: StageAttempt, move: PathMove, is_same_deal: bool) -> StageAttempt:
    """A move that was sent twice changes nothing the second time."""
    is_open, turn = attempt.outcome.is_open, len(attempt.answers) + 1
    if move.action == "next":
        return attempt.go_on(SystemRandom()) if is_same_deal and not (is_open or attempt.stars) else attempt
    if is_same_deal and is_open and move.turn == turn:
        return attempt.take_help() if move.action == "help" else attempt.answer(move.answer)
    is_resent = is_same_deal and move.action == "answer" and move.turn == turn - 1
    if is_resent and attempt.task.read(attempt.deal, attempt.answers[:-1], move.answer) == attempt.answers:
        return attempt
    raise OutOfDateError


def _draw(key: str, record: StageRecord | None, remark: Remark, move: PathMove | None = None) -> Response:
    """The templates get the position and the offered codes, but not the deal, which holds the secret."""
    if record is None or (attempt := path.attempt_in(record)) is None:
        return htmx.go_to(url_for(".stage", key=key))
    position, outcome = attempt.position, attempt.outcome
    answer = attempt.answers[-1] if attempt.answers else None
    if outcome is TaskOutcome.MENDING and answer and not remark.reason:
        remark = Remark(422 if move else 200, typed=answer)  # With 422, the board keeps the draft.
    rows, address = position.history, url_for(".task", key=key)
    return waiting.render(
        "learn/path/page.html",
        f"learn/path/_{attempt.task.kind}.html",
        remark.status,
        stage=attempt.stage,
        task=attempt.task,
        position=position,
        offered=attempt.deal.offered,
        choices=attempt.task.choices(attempt.deal),
        answer=answer,
        outcome=outcome,
        misfit=find_contradiction(rows[:-1], rows[-1].guess) if rows else None,
        tasks_done=attempt.tasks_done,
        stars=attempt.stars,
        remark=remark,
        help=_help(attempt, address, is_just_asked=move is not None and move.action == "help"),
        address=address,
        fields={"deal": record.deal_key, "turn": len(attempt.answers) + 1},
    )


def _help(attempt: StageAttempt, address: str, is_just_asked: bool) -> Help | None:
    """`?step=` is ignored until help has been asked for by a post, which counts against the stars."""
    if not (attempt.task.offers_help and attempt.outcome.is_open and attempt.position.history):
        return None
    help_ = Help.asked_for(attempt.position, address, target="#task")
    if is_just_asked or not attempt.has_help:
        help_ = replace(help_, number=int(attempt.has_help), is_put_aside=False)
    return help_.with_proof() if isinstance(attempt.task, SolvePuzzle) else help_.towards_a_guess()


def _stage(key: str) -> Stage:
    return STAGES.get(key) or abort(404, _("The path has no such stage."))
