"""The path of a guess on a solo board: parse, load, play, save, draw. Every solo page goes through it."""

import re
from typing import Any

from flask import Response, flash, get_template_attribute, make_response, render_template, request

from webapp.rules import Position, RuleError
from webapp.storage.database.base import KEY_PATTERN, new_key
from webapp.storage.games import games
from webapp.storage.games.models import GameRecord
from webapp.storage.players.models import Player
from webapp.web import days, forms, htmx, returning, visitor
from webapp.web.modes import Mode
from webapp.web.remarks import OutOfDateError, Remark, typed_guess


def serve(mode: Mode) -> Response:
    return _move(mode) if request.method == "POST" else _show(mode, Remark())


def _show(mode: Mode, remark: Remark) -> Response:
    player = visitor.viewer()
    record = games.in_slot(mode.breaker(player), mode.slot)
    return _draw(mode, player, record, remark, whole=remark.status == 409)


def _move(mode: Mode) -> Response:
    action = request.form.get("action", "guess")
    try:
        with visitor.acting() as player:
            breaker = mode.lock_breaker(player)
            record = games.in_slot(breaker, mode.slot)
            if action == "guess":
                record = _guess(mode, breaker, record)
            else:
                record = _leave(mode, breaker, record, confirmed=action == "resign")
    except RuleError as refusal:
        return _show(mode, Remark(422, str(refusal), typed_guess()))
    except OutOfDateError:
        reason = "This board was out of date, so that cost no turn. Here is the game as it stands."
        return _show(mode, Remark(409, reason, typed_guess()))

    if action != "guess" and record and record.score is None:
        return _draw(mode, player, record, Remark(), confirming=True)
    if not htmx.wants_fragment():
        return htmx.go_to(mode.url)
    return _draw(mode, player, record, Remark(), whole=action != "guess")


def _guess(mode: Mode, player: Player, record: GameRecord | None) -> GameRecord:
    key, turn = request.form.get("game", ""), forms.whole_number(request.form.get("turn"))
    typed = request.form.get("guess", "")
    if record is None:
        # The blank board brings the new game's key, so a first guess sent twice starts one game.
        if turn != 1 or not re.fullmatch(KEY_PATTERN, key) or games.find(key):
            raise OutOfDateError
        record = games.start(player, mode.setup(), key, typed, visitor.now())
    else:
        game = record.game
        if key != record.key or not turn:
            raise OutOfDateError
        if turn == len(game.guesses) and game.guesses[-1] == game.rules.read_code(typed):
            return record  # The same post again: it was counted the first time.
        if turn != len(game.guesses) + 1 or game.position.over:
            raise OutOfDateError
        games.save(record, game.play(typed), visitor.now(), days.zone())
    if not mode.one_attempt and player.last_slot != mode.slot:
        player.last_slot = mode.slot
    return record


def _leave(mode: Mode, player: Player, record: GameRecord | None, confirmed: bool) -> GameRecord | None:
    """Clear the board for a new game. An open game stays until its resignation is confirmed."""
    key = request.form.get("game", "")
    if record is None:
        left = games.find(key) if confirmed and re.fullmatch(KEY_PATTERN, key) else None
        if left and left.player_id == player.id and left.resigned:
            _tell_code(left)  # The same post again, whose first answer may have been lost.
        return None
    game = record.game
    if key != record.key:
        raise OutOfDateError
    if not game.position.over:
        if not mode.can_resign:
            raise RuleError("This game cannot be resigned.")
        if not confirmed:
            return record
        if forms.whole_number(request.form.get("turn")) != len(game.guesses) + 1:
            raise OutOfDateError
        games.save(record, game.resign(), visitor.now(), days.zone())
        if not mode.one_attempt:
            _tell_code(record)
    if mode.one_attempt:
        return record
    record.slot = None
    return None


def _tell_code(resigned: GameRecord) -> None:
    flash(get_template_attribute("solo/_parts.html", "resigned")(resigned.secret, resigned.key), "board")


def _draw(
    mode: Mode,
    player: Player | None,
    record: GameRecord | None,
    remark: Remark,
    whole: bool = False,
    confirming: bool = False,
) -> Response:
    """The page; for htmx the board alone, unless what surrounds it has changed too."""
    position = record.game.position if record else Position(mode.rules)
    key = record.key if record else _blank_key(remark)
    is_board_alone = htmx.wants_fragment() and not (whole or position.over)
    # The board hands this on from guess to guess, which saves each a query.
    is_told = is_board_alone and "newcomer" in request.form
    newcomer = forms.is_on(request.form["newcomer"]) if is_told else games.is_newcomer(player)
    fields = {"game": key, "turn": len(position.history) + 1, "newcomer": int(newcomer)}
    context: dict[str, Any] = {
        "mode": mode,
        "position": position,
        "record": record,
        "game_key": key,
        "fields": fields if record else fields | mode.promises(),
        "newcomer": newcomer,
        "named_id": _named_id(player),
        "remark": remark,
        "confirming": confirming,
    }
    if confirming or not (is_board_alone and position.history):
        context |= mode.surroundings(player, position)
    if is_board_alone:
        return make_response(render_template("solo/_board.html", **context), remark.status)
    returning.remember(mode.url)
    if htmx.wants_fragment():
        html = render_template("solo/_game.html", **context)
        return htmx.retargeted(html, "#game", "outerMorph", remark.status)
    return make_response(render_template("solo/page.html", **context), remark.status)


def _blank_key(remark: Remark) -> str:
    """A refused first guess leaves the same blank board, with its notes."""
    posted = request.form.get("game", "")
    return posted if remark.status == 422 and re.fullmatch(KEY_PATTERN, posted) else new_key()


def _named_id(player: Player | None) -> str:
    return str(player.id) if player and player.name else ""
