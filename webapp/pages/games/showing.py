"""/games/<key>: a past game, as a board."""

from flask import Blueprint, Response, abort, make_response, render_template, request, url_for

from webapp.storage import games, visibility
from webapp.storage.models import GameRecord
from webapp.web import htmx, visitor
from webapp.web.modes import Mode

blueprint = Blueprint("games", __name__)


@blueprint.get("/games/<key:key>")
def show(key: str) -> Response:
    record = load_visible(key)
    mode = Mode.of(record)
    if record.score is None:
        return htmx.go_to(mode.url)
    path = (
        url_for("challenges.board", key=record.challenge.key) if record.challenge else mode.shared_path(key)
    )
    page = render_template(
        "games/page.html",
        record=record,
        mode=mode,
        position=record.game.position,
        is_own=record.player is visitor.viewer(),
        share_link=request.host_url[:-1] + path,
    )
    return make_response(page)


def load_visible(key: str) -> GameRecord:
    """The game, if the visitor may see it. Its owner may while it is still open."""
    record = games.find(key)
    if record is None:
        abort(404, "There is no such game. Its player may have deleted their games.")
    if reason := visibility.why_hidden(record, visitor.viewer(), visitor.now()):
        abort(403, reason)
    return record
