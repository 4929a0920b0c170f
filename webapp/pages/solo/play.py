"""/: the board, on a named level or a custom one, rated or for practice."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, Response, make_response, render_template, request, url_for

from webapp.pages.players.figures import Figures
from webapp.pages.solo import moves
from webapp.rules import Level, Position, RuleError, Rules
from webapp.storage.games import Setup
from webapp.storage.models import Kind, Player
from webapp.web import forms, visitor
from webapp.web.titles import board_name

blueprint = Blueprint("play", __name__)


@blueprint.route("/", methods=["GET", "POST"])
def board() -> Response:
    try:
        setup = _read_setup(_chosen())
    except RuleError as error:
        return make_response(
            render_template("solo/play/custom.html", reason=str(error), fields=request.args), 422
        )

    def surroundings(player: Player | None, _position: Position) -> dict[str, Any]:
        return {"figures": Figures.of(player, setup.level) if player and setup.level else None}

    title = board_name(setup.level, setup.rules, setup.kind)
    table = moves.Table(setup, slot_url(setup.slot), title, "solo/play/_table.html", surroundings)
    return moves.move(table) if request.method == "POST" else moves.show(table)


@blueprint.get("/custom")
def custom() -> str:
    return render_template("solo/play/custom.html", fields=request.args, reason=None)


@blueprint.get("/how-to-play")
def how_to_play() -> str:
    return render_template("solo/play/how_to_play.html")


@blueprint.app_template_global("play_url")
def url(level: Level | None, rules: Rules, practice: bool = False) -> str:
    return slot_url(slot_of(level, rules, practice))


def slot_url(slot: str) -> str:
    return f"{url_for('play.board')}?{slot}"


def slot_of(level: Level | None, rules: Rules, practice: bool) -> str:
    """These boards' slots are their query strings. Stored games depend on the exact spelling."""
    return urlencode(forms.rules_fields(level, rules) | ({"practice": "yes"} if practice and level else {}))


def _chosen() -> Mapping[str, str]:
    """The board that the address names, or else the one last played on."""
    if "level" in request.args or "practice" in request.args:
        return request.args
    player = visitor.viewer()
    return dict(parse_qsl(player.last_slot)) if player and player.last_slot else {}


def _read_setup(fields: Mapping[str, str]) -> Setup:
    level, rules = forms.read_rules(fields)
    practice = level is None or forms.is_on(fields.get("practice"))
    return Setup(slot_of(level, rules, practice), Kind.PRACTICE if practice else Kind.RATED, rules, level)
