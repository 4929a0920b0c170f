"""/games/<key>: a past game, as a board."""

from flask import Blueprint, Response, abort, make_response, render_template, request

from webapp.storage import games, visibility
from webapp.storage.models import GameRecord
from webapp.web import htmx, visitor
from webapp.web.titles import board_url

blueprint = Blueprint("games", __name__)


@blueprint.get("/games/<key:key>")
def show(key: str) -> Response:
    record = load_visible(key)
    if record.score is None:
        return htmx.go_to(board_url(record))
    # A daily code or a challenge is shared as something to play, not as a board that gives it away.
    link = request.host_url[:-1] + (board_url(record) if record.day or record.challenge else request.path)
    page = render_template("games/page.html", record=record, position=record.game.position, share_link=link)
    return make_response(page)


def load_visible(key: str) -> GameRecord:
    """The game, if the visitor may see it. Its owner may while it is still open."""
    record = games.find(key)
    if record is None:
        abort(404, "There is no such game. Its player may have deleted their games.")
    if reason := visibility.why_hidden(record, visitor.viewer(), visitor.now()):
        abort(403, reason)
    return record
