"""From one screen to two by invitation, and back. Only whoever holds a seat can give it away."""

from flask import Response, abort, flash, make_response, render_template, request, url_for

from webapp.language import _
from webapp.match import other
from webapp.names import BadNameError
from webapp.pages.joining import inviting
from webapp.pages.matches import access, blueprint, seating
from webapp.pages.matches.access import MatchAccess
from webapp.pages.matches.views import MatchView
from webapp.storage.matches import match_seats, matches
from webapp.storage.matches.models import MatchRecord, SeatRecord
from webapp.storage.players import players
from webapp.storage.players.models import Browser
from webapp.web import forms, visitor
from webapp.web.once import answer, once


class _NoSeatError(Exception):
    pass


@blueprint.post("/<key:key>/invite")
def invite(key: str) -> Response:
    """The form names the seat that stays here. An invitation that has run out is replaced."""
    with visitor.acting_browser() as browser:
        seated = access.lock_own(key)
        if seated.record.finished_at is None and (not seated.record.is_apart or _is_inviting(seated)):
            matches.invite(seated.record, browser, seated.posted_seat(), visitor.now())
    return access.go_to_match(key)


@blueprint.post("/<key:key>/take-back")
def take_back(key: str) -> Response:
    """Withdraw an invitation that nobody has accepted."""
    with visitor.acting_browser() as browser:
        seated = access.lock_own(key)
        if _is_inviting(seated):
            matches.bring_together(seated.record, browser.id)
    return access.go_to_match(key)


@blueprint.post("/<key:key>/hand-over")
def hand_over(key: str) -> Response:
    """Give one's seat to the other's device."""
    if not access.load_visible(key).own:  # A doubled tap.
        return access.go_to_match(key)
    with visitor.acting_browser():
        record, own = access.lock_own(key)
        if record.is_on_two_screens and record.finished_at is None:
            matches.bring_together(record, record.seats[other(own[0])].browser_id)
    return access.go_to_match(key)


@blueprint.post("/<key:key>/join")
def join(key: str) -> Response:
    """Accept without a code: a rematch, or one's own seat from a device where one is signed in."""
    with visitor.acting_browser() as browser:
        accept_own_seat(browser, access.lock_own(key))
    return access.go_to_match(key)


def accept_own_seat(browser: Browser, seated: MatchAccess) -> None:
    record, own = seated
    if record.awaited_seat in own:
        matches.accept(record, record.seats[own[0]], browser, visitor.now())


@inviting.opens(matches.INVITATION_KIND)
def invitation(key: str) -> Response:
    """Opening it only shows it. The first to accept takes the seat."""
    if request.method != "POST":
        return _show_invitation(key)
    try:
        with once() as receipt:
            _take_free_seat(key)
            receipt.address = url_for("hotseat.show", key=key)
    except _NoSeatError:
        return _show_invitation(key)
    except BadNameError as error:
        return _show_invitation(key, str(error))
    return answer(receipt)


def _take_free_seat(key: str) -> None:
    if playing := visitor.viewer():
        players.lock_player(playing.id)  # They may take a name, and a player is locked before a match.
    browser, record = visitor.locked_browser(), matches.lock(key)
    if record is None or (seat := _free_seat(record)) is None or _is_played_in(record, browser):
        raise _NoSeatError
    if seat.stand_in:
        host = record.seats[other(seat.seat)]
        name = seating.typed_name(0) if "name" in request.form else _known_name(host)
        match_seats.fill(seat, seating.on_own_screen(browser, name, seat.stand_in, host.name))
    matches.accept(record, seat, browser, visitor.now())


def _show_invitation(key: str, reason: str = "") -> Response:
    record = matches.find(key) or abort(404, _("This match was abandoned. Ask for a new invitation."))
    seat, browser = _free_seat(record), players.find_browser(visitor.browser_key())
    if _is_played_in(record, browser) or (seat is None and access.own_seats(record, browser)):
        if seat:
            flash(_("That is your own invitation. Your friend opens it on their device."))
        return access.go_to_match(key)
    match = MatchView(record)
    if seat is None:
        status = 409 if request.method == "POST" else 200
        return make_response(render_template("matches/taken.html", match=match), status)
    host = record.seats[other(seat.seat)]
    return forms.render(
        "matches/invitation.html",
        match=match,
        host=match.seats[host.seat],
        known_name=_known_name(host),
        typed=request.form.get("name", ""),
        reason=reason,
    )


def _known_name(host: SeatRecord) -> str | None:
    """A player with a name joins under it, without typing."""
    playing = visitor.viewer()
    return playing.name if playing and playing is not host.player else None


def _free_seat(record: MatchRecord) -> SeatRecord | None:
    """A rematch's awaited seat is not free: it has its browser already."""
    seat = None if record.awaited_seat is None else record.seats[record.awaited_seat]
    return seat if seat and seat.browser_id is None else None


def _is_inviting(seated: MatchAccess) -> bool:
    seat = _free_seat(seated.record)
    return seat is not None and seat.seat not in seated.own


def _is_played_in(record: MatchRecord, browser: Browser | None) -> bool:
    return browser is not None and any(seat.browser_id == browser.id for seat in record.seats)
