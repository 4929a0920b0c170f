"""Who may see a match, and who may move in it. Every route that names a match asks here."""

from typing import NamedTuple

from flask import Response, abort, request, url_for

from webapp.language import _
from webapp.match import Seat
from webapp.storage.matches import match_seats, matches
from webapp.storage.matches.models import MatchRecord
from webapp.storage.players import players
from webapp.storage.players.models import Browser
from webapp.web import forms, htmx, visitor


class MatchAccess(NamedTuple):
    """A match, and the seats in it that this browser plays."""

    record: MatchRecord
    own: tuple[Seat, ...]  # Both seats at one screen, one on two, and none for an onlooker.

    def posted_seat(self) -> Seat:
        """The seat that a form names, which it need not do on two screens."""
        named = forms.whole_number(request.form.get("seat", str(self.own[0])))
        if named is None or named not in self.own:
            abort(403, _("That seat is not yours."))
        return named

    def code_on_show(self) -> Seat | None:
        """The seat whose hidden code this browser may see: its own, if it was typed on this screen alone."""
        return self.own[0] if len(self.own) == 1 and self.record.hid_in_private(self.own[0]) else None

    def code_to_change(self) -> Seat | None:
        """Whose code this browser may change. At one screen, that ends when the maker passes it on."""
        match, maker = self.record.match, self.code_on_show()
        if len(self.own) > 1 and match.moves and match.round.handing_over:
            maker = match.moves[-1].seat
        return maker if maker is not None and match.round.may_replace(maker) else None


def load_visible(key: str) -> MatchAccess:
    """Anybody with the link may see a finished match; only those who sit at it, an open one."""
    record, browser = _found(matches.find(key)), players.find_browser(visitor.browser_key())
    has_sat_at_it = browser and match_seats.tied_to(record, browser, visitor.roster().players)
    own = own_seats(record, browser)
    if not (own or has_sat_at_it or record.finished_at):
        abort(403, _("This match is still being played. Only its two players can see it."))
    return MatchAccess(record, own)


def lock_own(key: str) -> MatchAccess:
    """Inside `visitor.acting_browser()`."""
    record = _found(matches.lock(key))
    if not (own := own_seats(record, visitor.locked_browser())):
        abort(403, _("This match is being played on another device, so you cannot move in it here."))
    return MatchAccess(record, own)


def own_seats(record: MatchRecord, browser: Browser | None) -> tuple[Seat, ...]:
    """Any player signed in here counts, except against a rival, where only the current player does."""
    here = visitor.roster()
    may_sit = [each for each in here.players if each is here.playing or not record.rival]
    return match_seats.held_by(record, browser, may_sit) if browser else ()


def go_to_match(key: str) -> Response:
    return htmx.go_to(url_for("hotseat.show", key=key))


def _found(record: MatchRecord | None) -> MatchRecord:
    return record or abort(404, _("There is no such match. It may have been abandoned."))
