"""The way of a move on any solo board: read the form, load under the lock, apply, and draw."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from flask import Response, flash, get_template_attribute, make_response, render_template, request

from webapp.language import Message
from webapp.pages.solo.endings import Ending
from webapp.rules import OutOfDateError, Position, RuleError
from webapp.storage.database.base import KEY_PATTERN, new_key
from webapp.storage.games import games
from webapp.storage.games.models import GameRecord
from webapp.storage.games.moves import Guess, Leave, Resign, SoloMove, apply
from webapp.storage.players.models import Player
from webapp.web import days, forms, htmx, returning, visitor
from webapp.web.modes import Mode
from webapp.web.remarks import Remark, typed_guess

_NO_REMARK = Remark()
_OUT_OF_DATE = Message("This board was out of date, so that cost no turn. Here is the game as it stands.")


def show(mode: Mode, remark: Remark = _NO_REMARK) -> Response:
    player = visitor.viewer()
    record = games.in_slot(mode.breaker(player), mode.slot)
    return _draw(mode, player, record, remark, is_whole=remark.status == 409)


def make(load_mode: Callable[[Player], Mode]) -> Response:
    """Make the posted move. `load_mode` is called under the player's lock, and may abort."""
    move = read_move(request.form)
    try:
        with visitor.acting() as player:
            mode = load_mode(player)
            if move is None:
                raise OutOfDateError
            record = apply(move, mode.breaker(player) or player, mode.setup(), visitor.now(), days.zone())
    except RuleError as refusal:
        return show(mode, Remark(422, str(refusal), typed_guess()))
    except OutOfDateError:
        return show(mode, Remark(409, str(_OUT_OF_DATE), typed_guess()))

    is_open = record is not None and record.score is None
    if isinstance(move, Leave) and is_open:
        return _draw(mode, player, record, confirming=True)
    if isinstance(move, Resign) and record is None:
        _tell_code(move, player)
    if not htmx.wants_fragment():
        return htmx.go_to(mode.url)
    if isinstance(move, Guess) and record and is_open and move.turn > 1 and not mode.has_hints:
        return _draw_new_row(player, record.game.position)
    return _draw(mode, player, record, is_whole=not isinstance(move, Guess))


def read_move(form: Mapping[str, str]) -> SoloMove | None:
    """None if it names no game."""
    key, turn = form.get("game", ""), forms.whole_number(form.get("turn")) or 0
    if not re.fullmatch(KEY_PATTERN, key):
        return None
    match form.get("action", "guess"):
        case "guess":
            return Guess(key, turn, form.get("guess", ""))
        case "resign":
            return Resign(key, turn)
    return Leave(key)


def _tell_code(move: Resign, player: Player) -> None:
    """Also when the post comes again, since its first answer may have been lost."""
    left = games.find(move.game_key)
    if left and left.player_id == player.id and left.resigned:
        flash(get_template_attribute("solo/_parts.html", "resigned")(left.secret, left.key), "board")


def _draw_new_row(player: Player, position: Position) -> Response:
    """In the middle of a game, nothing else on the page changes."""
    html = get_template_attribute("solo/_parts.html", "new_row")(position, player.is_newcomer)
    return Response(str(html), headers={"HX-Reswap": "none"})


def _draw(
    mode: Mode,
    player: Player | None,
    record: GameRecord | None,
    remark: Remark = _NO_REMARK,
    is_whole: bool = False,
    confirming: bool = False,
) -> Response:
    """The page; for htmx the board alone, unless what surrounds it has changed too."""
    position = record.game.position if record else Position(mode.rules)
    key = record.key if record else _blank_key(remark)
    is_board_alone = htmx.wants_fragment() and not (is_whole or position.over)
    context: dict[str, Any] = {
        "mode": mode,
        "position": position,
        "game_key": key,
        "fields": {"game": key} | ({} if record else mode.first_guess_fields()),
        "newcomer": player is None or player.is_newcomer,
        "is_named": player is not None and player.name is not None,
        "remark": remark,
        "confirming": confirming,
    }
    if confirming or not (is_board_alone and position.history):
        context |= mode.surroundings(player, record)
    if player and record and position.over and mode.can_share:
        context["ending"] = Ending.of(record, mode, player)
    if is_board_alone:
        return make_response(render_template("solo/_board.html", **context), remark.status)
    returning.remember(mode.url)
    if htmx.wants_fragment():
        html = render_template("solo/_game.html", **context)
        return htmx.retargeted(html, "#game", "outerMorph", remark.status)
    return make_response(render_template("solo/page.html", **context), remark.status)


def _blank_key(remark: Remark) -> str:
    """A refused first guess leaves the same blank board, with its notes."""
    return request.form["game"] if remark.status == 422 else new_key()
