"""/hints: help with the visitor's open practice game on one board. No other kind of game gets any."""

from dataclasses import replace
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, request, url_for

from webapp.jobs import tasks
from webapp.jobs.answers import Delay, NotReadyError
from webapp.language import _
from webapp.pages.solo import play
from webapp.rules import Position, RuleError
from webapp.storage.games import games
from webapp.web import forms, htmx, visitor, waiting
from webapp.web.helping import Help
from webapp.web.modes import Mode

blueprint = Blueprint("hints", __name__, url_prefix="/hints")


@blueprint.get("")
def show() -> Response:
    """The codes left, and a step of help. Without JavaScript, this is a page of its own."""
    try:
        mode = play.Practice(*forms.read_rules(request.args))
    except RuleError as error:
        abort(400, str(error))
    record = games.in_slot(visitor.viewer(), mode.slot)
    position, key = (record.game.position, record.key) if record else (Position(mode.rules), "")
    if "turn" in request.args and (position.over or not _is_asked_about(position, key)):
        return htmx.go_to(mode.url)  # The game has moved on in another tab.
    if position.over:
        abort(409, _("This game is over, so it needs no help."))
    help_, count, delay = _help(mode, position, key).towards_a_guess(), None, None
    if position.history and not (help_.number and htmx.wants_fragment()):
        try:
            count = waiting.ask(mode.rules, tasks.codes_left, mode.rules, position.history).count
        except NotReadyError as late:
            delay = late.delay
    return waiting.render(
        "solo/hints/page.html",
        "solo/hints/_bar.html",
        mode=mode,
        position=position,
        help=help_,
        count=count,
        delay=help_.delay or delay,
    )


@blueprint.app_template_global()
def help_on_the_board(mode: Mode, position: Position, key: str) -> Help:
    """Drawing a board computes no help. If the address names a step, the panel fetches it afterwards."""
    help_ = _help(mode, position, key)
    is_open = help_.number and _is_asked_about(position, key)
    return replace(help_, delay=Delay.WORKING) if is_open else replace(help_, number=0)


def _help(mode: Mode, position: Position, key: str) -> Help:
    moment = _moment(position, key)
    url = f"{url_for('hints.show')}?{urlencode(forms.rules_fields(mode.level, mode.rules) | moment)}"
    is_asked = "step" in request.args and _is_asked_about(position, key)
    return Help.asked_for(position, url, f"{mode.url}&{urlencode(moment)}" if is_asked else mode.url)


def _moment(position: Position, key: str) -> dict[str, str]:
    """The fields that name a game and its turn. Before the first guess, all games are alike."""
    return {"turn": str(len(position.history) + 1)} | ({"game": key} if position.history else {})


def _is_asked_about(position: Position, key: str) -> bool:
    return all(request.args.get(name) == value for name, value in _moment(position, key).items())
