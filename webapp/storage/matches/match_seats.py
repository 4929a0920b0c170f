"""Who sits in a match's seats, and which browser plays each."""

from datetime import datetime

from sqlalchemy import update

from webapp.match import SEATS, Seat
from webapp.storage.database import db
from webapp.storage.matches.models import MatchRecord, SeatRecord
from webapp.storage.players import players
from webapp.storage.players.models import Browser, Player, SignIn


def named(browser: Browser, name: str, now: datetime) -> SeatRecord:
    """A seat for the player of that name, who is created if need be. Not signed in here, it is a guest's."""
    player = players.find_by_name(name) or players.create(browser, now, name)
    if is_signed_in(browser.id, player):
        return SeatRecord(player=player)
    return SeatRecord(guest_name=name, likely_player=player)


def again(seat: SeatRecord, is_apart: bool) -> SeatRecord:
    """A seat in a rematch for whoever has this one."""
    same = SeatRecord(rival_key=seat.rival_key, has_ticks=seat.has_ticks)
    fill(same, seat)
    if is_apart:
        same.browser_id, same.is_bound, same.is_lent = seat.browser_id, seat.is_bound, seat.is_lent
    return same


def fill(seat: SeatRecord, sitter: SeatRecord) -> None:
    seat.player, seat.likely_player = sitter.player, sitter.likely_player
    seat.guest_name, seat.stand_in = sitter.guest_name, sitter.stand_in


def move_to(seat: SeatRecord, browser: Browser) -> None:
    """From now on this browser plays the seat."""
    is_here = seat.player is not None and is_signed_in(browser.id, seat.player)
    seat.browser_id, seat.is_lent = browser.id, seat.player is not None and not is_here
    seat.is_bound = seat.is_bound or is_here


def vouch(seat: SeatRecord) -> None:
    """A guest claims the name that they typed. Its player gets the seat, but no result until signed in."""
    if seat.likely_player and not seat.is_nameless:
        fill(seat, SeatRecord(player=seat.likely_player))
        seat.is_lent = True


def pass_on(guest: Player, player: Player) -> None:
    """The guest has signed in as this player."""
    seats = update(SeatRecord).filter_by(likely_player_id=guest.id)
    db.session.execute(seats.values(likely_player_id=player.id))


def recognise(record: MatchRecord) -> None:
    """Give each guest's seat to its player, if they have signed in or taken a name meanwhile."""
    for seat in record.seats:
        if player := arrived(record, seat):
            fill(seat, SeatRecord(player=player))
            seat.is_bound = record.is_apart


def arrived(record: MatchRecord, seat: SeatRecord) -> Player | None:
    """The player whom a guest has turned out to be."""
    player = seat.likely_player
    if player is None or player.name is None or any(each.player is player for each in record.seats):
        return None
    return player if is_signed_in(_browser_of(record, seat), player) else None


def is_credited(record: MatchRecord, seat: SeatRecord) -> bool:
    """Whether the result counts for the player. At one screen they must still be signed in there."""
    return seat.player is not None and (seat.is_bound or is_signed_in(_browser_of(record, seat), seat.player))


def credited_player(record: MatchRecord, seat: SeatRecord) -> Player | None:
    """Whom the match has credited, or would if it ended now."""
    if record.finished_at:
        return seat.player if seat.result else None
    return seat.player if is_credited(record, seat) else arrived(record, seat)


def tied_to(record: MatchRecord, browser: Browser, signed_in: list[Player]) -> list[SeatRecord]:
    """The seats that are, or were, this browser's or its players' on two screens."""

    def is_tied(seat: SeatRecord) -> bool:
        if seat.browser_id == browser.id:
            return seat.player is None or seat.is_lent or seat.player in signed_in
        return seat.is_bound and seat.player in signed_in

    return list(filter(is_tied, record.seats))


def held_by(record: MatchRecord, browser: Browser, signed_in: list[Player]) -> tuple[Seat, ...]:
    """Both seats at one screen. On two, never more than one, even where both players are signed in."""
    if not record.is_apart:
        return SEATS if record.browser_id == browser.id else ()
    tied = tied_to(record, browser, signed_in)
    if played_here := [seat for seat in record.seats if seat.browser_id == browser.id]:
        tied = [seat for seat in tied if seat in played_here]
    return (tied[0].seat,) if len(tied) == 1 else ()


def is_signed_in(browser_id: int | None, player: Player) -> bool:
    return browser_id is not None and db.session.get(SignIn, (browser_id, player.id)) is not None


def _browser_of(record: MatchRecord, seat: SeatRecord) -> int | None:
    return seat.browser_id if record.is_apart else record.browser_id
