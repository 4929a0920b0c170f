"""Ending a match early: abandoning one's own, and resigning or claiming one that is shared."""

from flask import Response, abort, flash, make_response, render_template, request, url_for

from webapp.match import Move
from webapp.pages.matches import access, stages
from webapp.pages.matches.views import MatchView
from webapp.storage.matches import matches
from webapp.web import htmx, visitor


def abandon(key: str) -> Response:
    if request.method != "POST":
        return _ask(key)
    with visitor.acting_browser():
        if matches.lock(key):  # A doubled tap finds it gone.
            record, _ = access.lock_own(key)
            if record.finished_at:
                flash("This match was finished already, so it stands.")
                return access.go_to_match(key)
            if not record.may_be_deleted:
                abort(409, "This match belongs to you both, so it cannot be deleted. You can resign it.")
            matches.abandon(record)
    flash("The match is abandoned. It counts for nothing.")
    return htmx.go_to(url_for(".index"))


def resign(key: str) -> Response:
    if request.method != "POST":
        return _ask(key)
    with visitor.acting_browser():
        visit = access.lock_own(key)
        if visit.record.finished_at is None:
            if not visit.record.is_shared:
                abort(409, "Nobody else has joined this match. You can abandon it.")
            matches.save(
                visit.record, visit.record.match.play(Move(visit.posted_seat(), "resign")), visitor.now()
            )
    return access.go_to_match(key)


def claim(key: str) -> Response:
    with visitor.acting_browser():
        visit = access.lock_own(key)
        match = visit.record.match
        if stages.may_claim(visit, match):
            matches.save(visit.record, match.play(Move(visit.own[0], "claim")), visitor.now())
        elif not match.over:
            flash("The match goes on. It can be claimed only after three days of waiting for a move.")
    return access.go_to_match(key)


def _ask(key: str) -> Response:
    """Whichever of the two this match allows."""
    record, own = access.load_visible(key)
    if record.finished_at or not own:
        return access.go_to_match(key)
    template = "matches/abandon.html" if record.may_be_deleted else "matches/resign.html"
    return make_response(render_template(template, match=MatchView.of(record, own)))
