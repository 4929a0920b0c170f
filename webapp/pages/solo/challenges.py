"""/challenge: set a code, or pick a finished game, and hand it out by link."""

from typing import Any, Self

from flask import Blueprint, Response, abort, make_response, render_template, request, url_for

from webapp.language import PluralMessage, _
from webapp.pages.solo import moves
from webapp.rules import RuleError
from webapp.storage.database.paging import Page
from webapp.storage.games import games, visibility
from webapp.storage.games.games import Setup
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.players.models import Player
from webapp.storage.solo import challenges
from webapp.storage.solo.models import Challenge
from webapp.web import forms, htmx, paging, visitor
from webapp.web.modes import Mode
from webapp.web.notices import Notice
from webapp.web.once import answer, once
from webapp.wording.games import board_name

blueprint = Blueprint("challenges", __name__, url_prefix="/challenge")


class Attempt(Mode, kinds=(Kind.CHALLENGE,)):
    folder = "solo/challenges"

    def __init__(self, challenge: Challenge) -> None:
        level, rules, self._challenge = challenge.level, challenge.rules, challenge
        address = url_for("challenges.board", key=challenge.key)
        title = _("{level} challenge", level=board_name(level, rules))
        super().__init__(level, rules, challenges.slot(challenge.id), address, title)
        self.description = PluralMessage(
            "Somebody has hidden a code for you: {pegs} digits, {count} guess, one attempt.",
            "Somebody has hidden a code for you: {pegs} digits, {count} guesses, one attempt.",
            pegs=rules.pegs,
            count=rules.turns,
        )

    @classmethod
    def for_game(cls, record: GameRecord) -> Self:
        assert record.challenge
        return cls(record.challenge)

    @property
    def label(self) -> str:
        return _("Challenge")

    def setup(self) -> Setup:
        found = self._challenge
        return Setup(self.slot, Kind.CHALLENGE, self.rules, self.level, found.secret, challenge_id=found.id)

    def surroundings(self, player: Player | None, record: GameRecord | None) -> dict[str, Any]:
        challenge = self._challenge
        maker = challenge.maker.name if challenge.maker else None
        return {"maker": maker} | (_boards(challenge, player) if record and record.score else {})


@blueprint.route("", methods=["GET", "POST"])
def new() -> Response:
    try:
        level, rules = forms.read_rules(request.args)
    except RuleError as error:
        return custom(str(error))
    reason = None
    if request.method == "POST":
        try:
            drawn = request.form.get("action") == "random"
            secret = rules.random_code() if drawn else rules.read_code(request.form.get("secret", ""))
            with once() as receipt:
                challenge = challenges.from_code(visitor.lock_player(), level, rules, secret, visitor.now())
                receipt.address = url_for(".board", key=challenge.key)
            return answer(receipt)
        except RuleError as error:
            reason = str(error)
    viewer = visitor.viewer()
    return forms.render(
        "solo/challenges/_maker.html" if htmx.wants_fragment() else "solo/challenges/new.html",
        level=level,
        rules=rules,
        reason=reason,
        made=challenges.made_by(viewer, paging.page_number()) if viewer else Page(),
    )


@blueprint.get("/custom")
def custom(reason: str | None = None) -> Response:
    return forms.render("solo/challenges/custom.html", reason)


@blueprint.post("/from/<key:key>")
def from_game(key: str) -> Response:
    try:
        with visitor.acting() as player:
            record = games.find(key)
            if record is None or record.player_id != player.id or record.score is None:
                abort(403, _("Only a game that you have finished can become your challenge."))
            challenge = challenges.from_game(record, visitor.now())
    except RuleError as error:
        abort(403, str(error))
    if htmx.wants_fragment():
        return Response(status=204)  # The script has already shared its link.
    return htmx.go_to(url_for(".board", key=challenge.key))


@blueprint.get("/<key:key>")
def board(key: str) -> Response:
    viewer = visitor.viewer()
    challenge = _load_for(viewer, key)
    if viewer is None or viewer.id != challenge.maker_id:
        return moves.show(Attempt(challenge))
    page = render_template("solo/challenges/made.html", challenge=challenge, **_boards(challenge, viewer))
    return make_response(page)


@blueprint.post("/<key:key>")
def move(key: str) -> Response:
    def load(player: Player) -> Attempt:
        challenge = _load_for(player, key)
        if player.id == challenge.maker_id:
            abort(403, _("You made this challenge, so you know its code. Send the link to someone else."))
        return Attempt(challenge)

    return moves.make(load)


@blueprint.post("/<key:key>/delete")
def delete(key: str) -> Response:
    with once() as receipt:
        challenge = _load(key)
        if challenge.maker_id != visitor.lock_player().id:
            abort(403, _("Only its maker can delete a challenge."))
        challenge.deleted_at = visitor.now()
        receipt.address, receipt.notice = url_for(".new"), Notice.CHALLENGE_DELETED.name
    return answer(receipt)


def _boards(challenge: Challenge, viewer: Player | None) -> dict[str, Any]:
    which = GameRecord.challenge_id == challenge.id
    found = visibility.boards(which, viewer, visitor.now(), paging.page_number())
    return {"boards": found, "viewer": viewer}


def _load_for(player: Player | None, key: str) -> Challenge:
    """A deleted challenge stays for those who have begun it."""
    challenge = _load(key)
    if challenge.deleted_at and not games.in_slot(player, challenges.slot(challenge.id)):
        abort(404, _("This challenge has been deleted."))
    return challenge


def _load(key: str) -> Challenge:
    return challenges.find(key) or abort(404, _("There is no such challenge. The link may be incomplete."))
