"""/: the board, on a named level or a custom one, rated or for practice."""

from collections.abc import Mapping
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, Response, abort, render_template, request, url_for

from webapp.language import _
from webapp.pages.players.figures import Figures
from webapp.pages.solo import moves
from webapp.rules import Level, RuleError, Rules
from webapp.storage.games.games import Setup
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.players.models import Player
from webapp.web import forms, visitor
from webapp.web.modes import Mode
from webapp.wording.games import board_name

blueprint = Blueprint("play", __name__)


class _FreePlay(Mode):
    """A code drawn at random, and another whenever the player likes."""

    def __init__(self, level: Level | None, rules: Rules) -> None:
        name, practice = board_name(level, rules), not self.is_rated
        title = _("{level} practice", level=name) if practice and level else name
        super().__init__(level, rules, slot_of(level, rules, practice), url(level, rules, practice), title)

    @classmethod
    def for_game(cls, record: GameRecord) -> Self:
        return cls(record.level, record.rules)

    def setup(self) -> Setup:
        return Setup(self.slot, self.kind, self.rules, self.level)


class Rated(_FreePlay, kinds=(Kind.RATED,)):
    folder, is_rated = "solo/rated", True

    def surroundings(self, player: Player | None, record: GameRecord | None) -> dict[str, Any]:
        if record and record.score:
            return {}  # The ending has the figures.
        return {"figures": Figures.of(player, self.level) if player and self.level else None}


class Practice(_FreePlay, kinds=(Kind.PRACTICE,)):
    folder, has_hints = "solo/practice", True


@blueprint.get("/")
def board() -> Response:
    return moves.show(_load(visitor.viewer()))


@blueprint.post("/")
def move() -> Response:
    return moves.make(_load)


@blueprint.get("/custom")
def custom(reason: str | None = None) -> Response:
    return forms.render("solo/custom.html", reason)


@blueprint.get("/how-to-play")
def how_to_play() -> str:
    try:
        level, rules = forms.read_rules(request.args)
    except RuleError as error:
        abort(400, str(error))
    return render_template("solo/how_to_play.html", level=level, rules=rules)


@blueprint.app_template_global("play_url")
def url(level: Level | None, rules: Rules, practice: bool = False) -> str:
    return f"{url_for('play.board')}?{slot_of(level, rules, practice)}"


def slot_of(level: Level | None, rules: Rules, practice: bool) -> str:
    """These boards' slots are their query strings. Stored games depend on the exact spelling."""
    return urlencode(forms.rules_fields(level, rules) | ({"practice": "yes"} if practice and level else {}))


def _load(player: Player | None) -> Mode:
    """The board that the address names, or else the one last played on."""
    fields: Mapping[str, str] = request.args
    if "level" not in fields and "practice" not in fields:
        fields = dict(parse_qsl(player.last_slot)) if player and player.last_slot else {}
    try:
        level, rules = forms.read_rules(fields)
    except RuleError as error:
        abort(custom(str(error)))
    return (Practice if level is None or forms.is_on(fields.get("practice")) else Rated)(level, rules)
