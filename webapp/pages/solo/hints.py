"""/hints: help with the visitor's open practice game on one board. No other kind of game can be named."""

from flask import Blueprint, Response, abort, make_response, render_template, request, session

from webapp.jobs import tasks
from webapp.jobs.answers import NotReadyError
from webapp.pages.solo import play
from webapp.review import find_contradiction, give_hint
from webapp.rules import Position, RuleError
from webapp.storage import games
from webapp.web import forms, visitor, waiting
from webapp.wording import hints

blueprint = Blueprint("hints", __name__, url_prefix="/hints")
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(hint_words=hints))


@blueprint.get("")
def show() -> Response:
    """The codes left, and with `suggest` a guess too. Without JavaScript, this is a page of its own."""
    mode, position = _practice_game()
    rules = position.rules
    if position.over:
        abort(409, "This game is over, so it needs no hint. Its review tells the whole story.")
    suggest = forms.is_on(request.args.get("suggest"))
    left = hint = delay = None
    try:
        left = waiting.ask(rules, tasks.codes_left, rules, position.history)
        hint = waiting.ask(rules, give_hint, rules, position.history) if suggest else None
    except NotReadyError as late:
        delay = late.delay
    return waiting.render(
        "solo/hints/page.html",
        "solo/hints/_bar.html",
        mode=mode,
        position=position,
        suggest=suggest,
        left=left,
        hint=hint,
        delay=delay,
        checked=_check(position, request.args["guess"]) if "guess" in request.args else None,
    )


@blueprint.post("/warning")
def warning() -> Response:
    """Asked as soon as a row is full. It never stops a guess: one that cannot win may still be the best."""
    _, position = _practice_game()
    is_current = forms.whole_number(request.form.get("turn")) == len(position.history) + 1
    try:
        contradiction = find_contradiction(
            position.history, position.read_guess(request.form.get("guess", ""))
        )
    except RuleError:
        contradiction = None  # The board itself says why, if this guess is sent.
    if contradiction and is_current and session.get("warnings", True):
        return make_response(render_template("solo/hints/_warning.html", contradiction=contradiction))
    return make_response("", 204)


@blueprint.post("/warnings")
def switch_warnings() -> Response:
    session["warnings"] = forms.is_on(request.form.get("warnings"))
    return make_response("", 204)


def _practice_game() -> tuple[play.Practice, Position]:
    try:
        mode = play.Practice(*forms.read_rules(request.args))
    except RuleError as error:
        abort(400, str(error))
    record = games.in_slot(visitor.viewer(), mode.slot)
    return mode, record.game.position if record else Position(mode.rules)


def _check(position: Position, typed: str) -> str:
    try:
        guess = position.read_guess(typed)
    except RuleError as error:
        return str(error)
    contradiction = find_contradiction(position.history, guess)
    return hints.warning(contradiction) if contradiction else hints.all_clear(guess)
