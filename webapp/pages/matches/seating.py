"""The names on a form, as the people in a match's seats."""

from flask import Response, flash, request

from webapp.language import _
from webapp.match import SEATS, Seat
from webapp.names import BadNameError, name_key, read_name
from webapp.pages.matches import access, blueprint
from webapp.storage.matches import match_seats
from webapp.storage.matches.models import MatchRecord, SeatRecord, stand_in_name
from webapp.storage.players import guests, players
from webapp.storage.players.models import Browser, Player
from webapp.web import visitor


def typed_name(seat: Seat) -> str | None:
    """None, if it was left blank."""
    typed = "".join(request.form.getlist("name")[seat : seat + 1])
    return read_name(typed) if typed.strip() else None


def at_one_screen(browser: Browser) -> list[SeatRecord]:
    names = [typed_name(seat) for seat in SEATS]
    _refuse_equal_names(*(name or stand_in_name(number) for number, name in enumerate(names, start=1)))
    return [
        match_seats.named(browser, name, visitor.now()) if name else SeatRecord(stand_in=number)
        for number, name in enumerate(names, start=1)
    ]


def on_own_screen(
    browser: Browser, name: str | None, stand_in: int = 1, opponent: str | None = None
) -> SeatRecord:
    playing = _lock_playing_as(name)
    if name is None:
        return SeatRecord(stand_in=stand_in, likely_player=None if playing.name else playing)
    _refuse_equal_names(name, opponent or "")
    return match_seats.named(browser, name, visitor.now())


def against_rival(browser: Browser, name: str | None) -> SeatRecord:
    """Without a name it is whoever is playing, even a guest, since results against rivals need none."""
    player = _lock_playing_as(name)
    if name and name_key(name) != player.name_key:
        signed_in = {each.name_key: each for each in visitor.roster().players}
        player = signed_in.get(name_key(name)) or players.create(browser, visitor.now(), name)
        _switch_to(browser, player)
    seat = SeatRecord(player=player)
    match_seats.move_to(seat, browser)
    return seat


@blueprint.post("/<key:key>/vouch")
def vouch(key: str) -> Response:
    """A guest says that they are the player whose name they typed."""
    with visitor.acting_browser():
        seated = access.lock_own(key)
        match_seats.vouch(seated.record.seats[seated.posted_seat()])
    return access.go_to_match(key)


def switch_to_first_player(browser: Browser, record: MatchRecord) -> bool:
    """After a match at one screen, switch to its first player, unless that displaces a name or any games."""
    if record.is_apart or record.finished_at is None:
        return False
    signed_in, playing = visitor.roster().players, visitor.viewer()
    first = next((seat.player for seat in record.seats if seat.player in signed_in), None)
    if first is None or (playing and (playing.name or guests.has_belongings(playing))):
        return False
    _switch_to(browser, first)
    return True


def _switch_to(browser: Browser, player: Player) -> None:
    players.switch_to(browser, player)
    flash(_("You are playing as {name} now. To switch, use the menu.", name=player.name))


def _lock_playing_as(name: str | None) -> Player:
    """On a screen of one's own, a guest takes the typed name if it is free, and their games come along."""
    playing = visitor.lock_player()
    if name and playing.name is None and not players.find_by_name(name):
        players.rename(playing, name)
    return playing


def _refuse_equal_names(first: str, second: str) -> None:
    if name_key(first) == name_key(second):
        raise BadNameError(_("The two names must differ."))
