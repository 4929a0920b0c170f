"""The path of a guess on a solo board: parse, load, play, save, draw. Every solo page goes through it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flask import Response, flash, make_response, render_template, request

from webapp.rules import Level, Position, RuleError, spaced
from webapp.scoring import Tally
from webapp.storage import games, leaderboard
from webapp.storage.database import writing
from webapp.storage.games import Setup
from webapp.storage.models import KEY_PATTERN, GameRecord, Kind, Player, new_key
from webapp.web import forms, htmx, visitor
from webapp.web.remarks import OutOfDateError, Remark, typed_guess


@dataclass(frozen=True)
class Table:
    """A solo board and what a page lays around it."""

    setup: Setup
    url: str
    title: str
    template: str
    surroundings: Callable[[Player | None, Position], dict[str, Any]]


@dataclass(frozen=True)
class Board:
    """What a template gets of a solo game: no secret until the game is over."""

    position: Position
    key: str
    slot: str
    kind: str
    level: Level | None
    url: str
    one_attempt: bool
    player_id: str  # Empty for a guest.


def show(table: Table, remark: Remark | None = None) -> Response:
    player = visitor.viewer()
    remark = remark or Remark()
    return _draw(table, player, games.in_slot(player, table.setup.slot), remark, whole=remark.status == 409)


def move(table: Table) -> Response:
    action = request.form.get("action", "guess")
    try:
        with writing():
            player = visitor.lock_player()
            record = games.in_slot(player, table.setup.slot)
            if action == "guess":
                record = _guess(table.setup, player, record)
            else:
                record = _leave(table.setup, record, confirmed=action == "resign")
    except RuleError as refusal:
        return show(table, Remark(422, str(refusal), typed_guess()))
    except OutOfDateError:
        if request.form.get("player", "") != _named_id(viewer := visitor.viewer()):
            # A new page, with the right name on it and without the other player's row.
            name = viewer.name if viewer and viewer.name else "a guest"
            flash(f"This browser is now playing as {name}, so nothing was played.")
            return htmx.go_to(table.url)
        reason = "This board was out of date, so that cost no turn. Here is the game as it stands."
        return show(table, Remark(409, reason, typed_guess()))

    if action != "guess" and record and record.score is None:
        return _draw(table, player, record, Remark(), confirming=True)
    if not htmx.wants_fragment():
        return htmx.go_to(table.url)
    return _draw(table, player, record, Remark(), whole=action != "guess")


def _guess(setup: Setup, player: Player, record: GameRecord | None) -> GameRecord:
    key, turn = request.form.get("game", ""), forms.whole_number(request.form.get("turn"))
    typed = request.form.get("guess", "")
    if record is None:
        # The blank board brings the new game's key, so a first guess sent twice starts one game.
        same_player = request.form.get("player", "") == _named_id(player)
        if turn != 1 or not same_player or not re.fullmatch(KEY_PATTERN, key) or games.find(key):
            raise OutOfDateError
        record = games.start(player, setup, key, typed, visitor.now())
    else:
        game = record.game
        if key != record.key or not turn:
            raise OutOfDateError
        if turn == len(game.guesses) and game.guesses[-1] == game.rules.read_code(typed):
            return record  # The same post again: it was counted the first time.
        if turn != len(game.guesses) + 1 or game.position.over:
            raise OutOfDateError
        games.save(record, game.play(typed), visitor.now())
    if not setup.one_attempt and player.last_slot != setup.slot:
        player.last_slot = setup.slot
    return record


def _leave(setup: Setup, record: GameRecord | None, confirmed: bool) -> GameRecord | None:
    """Clear the board for a new game. An open game stays until its resignation is confirmed."""
    if record is None:
        return None
    game = record.game
    if request.form.get("game") != record.key:
        raise OutOfDateError
    if not game.position.over:
        if not confirmed:
            return record
        if forms.whole_number(request.form.get("turn")) != len(game.guesses) + 1:
            raise OutOfDateError
        games.save(record, game.resign(), visitor.now())
        if not setup.one_attempt:
            flash(f"You resigned. That code was {spaced(record.secret)}.", "board")
    if setup.one_attempt:
        return record
    record.slot = None
    return None


def _draw(
    table: Table,
    player: Player | None,
    record: GameRecord | None,
    remark: Remark,
    whole: bool = False,
    confirming: bool = False,
) -> Response:
    """The page; for htmx the board alone, unless what surrounds it has changed too."""
    setup = table.setup
    board = Board(
        position=record.game.position if record else Position(setup.rules),
        key=record.key if record else _blank_key(remark),
        slot=setup.slot,
        kind=record.kind if record else setup.kind,
        level=setup.level,
        url=table.url,
        one_attempt=setup.one_attempt,
        player_id=_named_id(player),
    )
    context: dict[str, Any] = {"board": board, "remark": remark, "confirming": confirming}
    if confirming and player and setup.level and setup.kind == Kind.RATED:
        entry = leaderboard.entry_of(player, setup.level)
        context["tally"] = entry.tally if entry else Tally()
    if htmx.wants_fragment() and not (whole or board.position.over):
        return make_response(render_template("solo/_board.html", **context), remark.status)

    context |= table.surroundings(player, board.position) | {"title": table.title}
    if htmx.wants_fragment():
        return htmx.retargeted(
            render_template(table.template, **context), "#table", "outerMorph", remark.status
        )
    return make_response(render_template("solo/page.html", table=table.template, **context), remark.status)


def _blank_key(remark: Remark) -> str:
    """A refused first guess leaves the same blank board, with its notes."""
    posted = request.form.get("game", "")
    return posted if remark.status == 422 and re.fullmatch(KEY_PATTERN, posted) else new_key()


def _named_id(player: Player | None) -> str:
    return str(player.id) if player and player.name else ""
