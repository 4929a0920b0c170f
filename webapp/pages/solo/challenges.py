"""/challenge: set a code, or pick a finished game, and hand it out by link."""

from typing import Any

from flask import Blueprint, Response, abort, make_response, render_template, request, url_for

from webapp.pages.solo import moves
from webapp.rules import Position, RuleError
from webapp.storage import challenges, games, visibility
from webapp.storage.database import writing
from webapp.storage.games import Setup
from webapp.storage.models import Challenge, GameRecord, Kind, Player
from webapp.web import forms, htmx, paging, visitor
from webapp.web.titles import board_name

LISTED_CHALLENGES = 20

blueprint = Blueprint("challenges", __name__, url_prefix="/challenge")


@blueprint.route("", methods=["GET", "POST"])
def new() -> Response:
    try:
        level, rules = forms.read_rules(request.args)
    except RuleError as error:
        abort(400, str(error))
    reason = None
    if request.method == "POST":
        try:
            drawn = request.form.get("action") == "random"
            secret = rules.random_code() if drawn else rules.read_code(request.form.get("secret", ""))
            with writing():
                challenge = challenges.from_code(visitor.lock_player(), level, rules, secret, visitor.now())
            return htmx.go_to(url_for(".board", key=challenge.key))
        except RuleError as error:
            reason = str(error)
    viewer = visitor.viewer()
    html = render_template(
        "solo/challenges/_maker.html" if htmx.wants_fragment() else "solo/challenges/new.html",
        level=level,
        rules=rules,
        reason=reason,
        made=challenges.made_by(viewer, LISTED_CHALLENGES) if viewer else [],
    )
    return make_response(html, 422 if reason else 200)


@blueprint.post("/from/<key:key>")
def from_game(key: str) -> Response:
    try:
        with writing():
            player, record = visitor.lock_player(), games.find(key)
            if record is None or record.player_id != player.id or record.score is None:
                abort(403, "Only a game that you have finished can become your challenge.")
            challenge = challenges.from_game(record, visitor.now())
    except RuleError as error:
        abort(403, str(error))
    return htmx.go_to(url_for(".board", key=challenge.key))


@blueprint.route("/<key:key>", methods=["GET", "POST"])
def board(key: str) -> Response:
    challenge = challenges.find(key)
    if challenge is None:
        abort(404, "There is no such challenge. The link may be incomplete.")
    viewer = visitor.viewer()
    if viewer is None or viewer.id != challenge.maker_id:
        return moves.move(_table(challenge)) if request.method == "POST" else moves.show(_table(challenge))
    if request.method == "POST":
        abort(403, "You made this challenge, so you know its code. Send the link to someone else.")
    page = render_template("solo/challenges/made.html", challenge=challenge, **_boards(challenge, viewer))
    return make_response(page)


def _boards(challenge: Challenge, viewer: Player | None) -> dict[str, Any]:
    which = GameRecord.challenge_id == challenge.id
    found = visibility.boards(which, viewer, visitor.now(), paging.page_number())
    return {"boards": found, "viewer": viewer}


def _table(challenge: Challenge) -> moves.Table:
    def surroundings(player: Player | None, position: Position) -> dict[str, Any]:
        context = {"maker": challenge.maker.name if challenge.maker else None, "link_key": challenge.key}
        return context | (_boards(challenge, player) if position.over else {})

    level, rules, slot = challenge.level, challenge.rules, challenges.slot(challenge.id)
    setup = Setup(slot, Kind.CHALLENGE, rules, level, challenge.secret, challenge_id=challenge.id)
    address, title = url_for(".board", key=challenge.key), board_name(level, rules, Kind.CHALLENGE)
    return moves.Table(setup, address, title, "solo/challenges/_table.html", surroundings)
