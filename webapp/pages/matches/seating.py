"""The names on a form, as the people in a match's seats."""

from flask import Response, flash, request

from webapp.match import SEATS, Seat, other
from webapp.names import BadNameError, name_key, read_name
from webapp.pages.matches import access
from webapp.pages.matches.access import blueprint
from webapp.storage.games import games
from webapp.storage.matches import match_seats
from webapp.storage.matches.models import STAND_INS, MatchRecord, SeatRecord
from webapp.storage.players import players
from webapp.storage.players.models import Browser
from webapp.web import forms, visitor


def at_one_screen(browser: Browser) -> list[SeatRecord]:
    names = [read_chosen_name(seat) for seat in SEATS]
    _refuse_equal_names(*(name or stand_in for name, stand_in in zip(names, STAND_INS, strict=True)))
    if forms.is_on(request.form.get("adopt")) and not _name_the_guest(names[0]) and _is_guest_playing():
        raise BadNameError("The games played here so far can go only to a new name. Type one for player 1.")
    return [
        match_seats.named(browser, name, visitor.now()) if name else SeatRecord(guest_name=stand_in)
        for name, stand_in in zip(names, STAND_INS, strict=True)
    ]


def on_own_screen(browser: Browser, seat: Seat, name: str | None, opponent: str | None) -> SeatRecord:
    """Here the name is that of whoever is playing, so a guest takes it."""
    # After a rematch, either stand-in may be in either seat.
    stand_in = STAND_INS[other(seat) if opponent == STAND_INS[seat] else seat]
    if name is None:
        guest = visitor.lock_player()
        return SeatRecord(guest_name=stand_in, likely_player=None if guest.name else guest)
    _refuse_equal_names(name, opponent or "")
    if not players.find_by_name(name) and visitor.lock_player().name is None:
        _name_the_guest(name)
    return match_seats.named(browser, name, visitor.now())


def read_chosen_name(seat: Seat) -> str | None:
    """The name of the chosen player, or else the typed one. None, if it was left blank."""
    if chosen := forms.whole_number(request.form.get(f"player{seat + 1}")):
        for player in players.roster(visitor.browser_key()).players:
            if player.id == chosen and players.lock_player(chosen):
                return player.name
        raise BadNameError("That player is no longer signed in to this browser. Choose another.")
    typed = "".join(request.form.getlist("name")[seat : seat + 1])
    return read_name(typed) if typed.strip() else None


@blueprint.post("/<key:key>/vouch")
def vouch(key: str) -> Response:
    """A guest says that they are the player whose name they typed."""
    with visitor.acting_browser():
        seated = access.lock_own(key)
        match_seats.vouch(seated.record.seats[seated.posted_seat()])
    return access.go_to_match(key)


def switch_to_first_player(browser: Browser, record: MatchRecord) -> bool:
    """Once a match is over, its first player is the one playing here, unless somebody with games was."""
    if record.is_apart or record.finished_at is None:
        return False
    signed_in, playing = visitor.roster().players, visitor.viewer()
    first = next((seat.player for seat in record.seats if seat.player in signed_in), None)
    if first is None or (playing and (playing.name or games.has_any(playing))):
        return False
    players.switch_to(browser, first)
    flash(f"You are playing as {first.name} now. To switch, use the menu.")
    return True


def _refuse_equal_names(first: str, second: str) -> None:
    if name_key(first) == name_key(second):
        raise BadNameError("The two names must differ.")


def _is_guest_playing() -> bool:
    playing = players.playing_in(visitor.browser_key())
    return playing is not None and playing.name is None


def _name_the_guest(name: str | None) -> bool:
    """The guest who is playing takes a name that is new, and their games come along."""
    if name is None or not _is_guest_playing() or players.find_by_name(name):
        return False
    players.rename(visitor.lock_player(), name)
    return True
