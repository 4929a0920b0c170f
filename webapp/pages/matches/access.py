"""Who may see a match, and who may move in it. Every route that names a match asks here."""

from typing import NamedTuple

from flask import Response, abort, request, url_for

from webapp.match import Seat
from webapp.storage.matches import match_seats, matches
from webapp.storage.matches.models import MatchRecord
from webapp.storage.players import players
from webapp.web import forms, htmx, visitor


class Visit(NamedTuple):
    record: MatchRecord
    own: tuple[Seat, ...]  # Both seats at one screen, one on two, and none for an onlooker.

    def posted_seat(self) -> Seat:
        """The seat that a form names, which it need not do on two screens."""
        named = forms.whole_number(request.form.get("seat", str(self.own[0])))
        if named is None or named not in self.own:
            abort(403, "That seat is not yours.")
        return named


def load_visible(key: str) -> Visit:
    """Anybody with the link may see a finished match; only those who sit at it, an open one."""
    record = _found(matches.find(key))
    own = own_seats(record)
    if not own and record.finished_at is None and not _once_sat_at(record):
        abort(403, "This match is still being played. Only its two players can see it.")
    return Visit(record, own)


def lock_own(key: str) -> Visit:
    """Inside a transaction."""
    record = _found(matches.lock(key))
    if not (own := own_seats(record)):
        abort(403, "This match is being played on another device, so you cannot move in it here.")
    return Visit(record, own)


def own_seats(record: MatchRecord) -> tuple[Seat, ...]:
    browser = players.find_browser(visitor.browser_key())
    return match_seats.held_by(record, browser, visitor.roster().players) if browser else ()


def go_to_match(key: str) -> Response:
    return htmx.go_to(url_for("hotseat.show", key=key))


def _once_sat_at(record: MatchRecord) -> bool:
    browser = players.find_browser(visitor.browser_key())
    return browser is not None and bool(match_seats.tied_to(record, browser, visitor.roster().players))


def _found(record: MatchRecord | None) -> MatchRecord:
    if record is None:
        abort(404, "There is no such match. It may have been abandoned.")
    return record
