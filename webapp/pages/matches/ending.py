"""Leaving a match: abandoning one's own, and resigning or claiming one that is shared."""

from flask import Response, abort, flash, make_response, render_template, url_for

from webapp.language import _
from webapp.match.moves import ClaimMatch, ResignMatch
from webapp.pages.matches import access, blueprint
from webapp.pages.matches.views import MatchView
from webapp.storage.matches import matches
from webapp.web import htmx, visitor


@blueprint.get("/<key:key>/screens")
@blueprint.get("/<key:key>/abandon")
@blueprint.get("/<key:key>/resign")
@blueprint.get("/<key:key>/leave")
def leave(key: str) -> Response:
    """Every way out that this match allows. An out-of-date post to /abandon or /resign is sent here too."""
    record, own = access.load_visible(key)
    if record.finished_at or not own:
        return access.go_to_match(key)
    return make_response(render_template("matches/leave.html", match=MatchView(record, own)))


@blueprint.post("/<key:key>/abandon")
def abandon(key: str) -> Response:
    with visitor.acting_browser():
        earlier = matches.lock_earlier(key)
        if matches.lock(key):  # A doubled tap finds it gone.
            record = access.lock_own(key).record
            if record.finished_at:
                flash(_("This match was finished already, so it stands."))
                return access.go_to_match(key)
            if not record.may_be_deleted:
                abort(409, _("This match belongs to you both, so it cannot be deleted. You can resign it."))
            matches.abandon(record, earlier)
    flash(_("The match is abandoned. It counts for nothing."))
    return htmx.go_to(url_for(".index"))


@blueprint.post("/<key:key>/resign")
def resign(key: str) -> Response:
    with visitor.acting_browser():
        seated = access.lock_own(key)
        if seated.record.finished_at is None:
            if not seated.record.is_shared:
                abort(409, _("Nobody else has joined this match. You can abandon it."))
            matches.play(seated.record, ResignMatch(seated.posted_seat()), visitor.now())
    return access.go_to_match(key)


@blueprint.post("/<key:key>/claim")
def claim(key: str) -> Response:
    with visitor.acting_browser():
        record, own = access.lock_own(key)
        if record.may_be_claimed(own[0], visitor.now()):
            matches.play(record, ClaimMatch(own[0]), visitor.now())
        elif record.finished_at is None:
            flash(_("The match goes on. It can be claimed only after three days of waiting for a move."))
    return access.go_to_match(key)
