"""/games/<key>: a past game, as a board."""

from flask import Blueprint, Response, abort, make_response, render_template, url_for

from webapp.language import _
from webapp.pages.solo.sharing import Sharing
from webapp.storage.games import games, visibility
from webapp.storage.games.models import GameRecord, Kind
from webapp.web import htmx, returning, visitor
from webapp.web.modes import Mode

blueprint = Blueprint("games", __name__)


@blueprint.get("/games/<key:key>")
def show(key: str) -> Response:
    record = load_visible(key)
    mode = Mode.of(record)
    if record.score is None:
        return htmx.go_to(mode.url)
    page = render_template(
        "games/page.html",
        record=record,
        owner=record.player,
        challenge=record.challenge if record.challenge and not record.challenge.deleted_at else None,
        sharing=Sharing.of(record, mode),
        mode=mode,
        position=record.game.position,
        is_own=record.player is visitor.viewer(),
    )
    return make_response(page)


def load_visible(key: str) -> GameRecord:
    """The game, if the visitor may see it. Its owner may while it is still open."""
    record = games.find(key)
    if record is None:
        abort(404, _("There is no such game. Its player may have deleted their games."))
    reason = visibility.why_hidden(record, visitor.viewer(), visitor.now())
    if reason == visibility.DAILY_IN_PLAY:
        returning.refuse(403, reason, _("Play Daily #{day}", day=str(record.day)), Mode.of(record).url)
    if reason and record.challenge and record.kind in {Kind.RATED, Kind.PRACTICE}:
        # Its link may have been shared before it became a challenge.
        abort(htmx.go_to(url_for("challenges.board", key=record.challenge.key)))
    return abort(403, reason) if reason else record
