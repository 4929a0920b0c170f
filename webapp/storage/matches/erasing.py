"""Taking a name out of matches, when its player is deleted, or renamed by the host."""

from sqlalchemy import delete, select, update

from webapp.names import name_key
from webapp.storage.database import db
from webapp.storage.matches.models import MatchRecord, SeatRecord
from webapp.storage.players.models import Player


def forget(player: Player) -> None:
    """Their matches stay, without the name, except those against a rival and those that had not begun."""
    is_seated = SeatRecord.player_id == player.id
    is_named_in = MatchRecord.id.in_(
        select(SeatRecord.match_id).where(is_seated | (SeatRecord.likely_player_id == player.id))
    )
    db.session.execute(update(MatchRecord).where(is_named_in).values(revision=MatchRecord.revision + 1))
    forget_names_given_up(player)
    seated = select(SeatRecord.match_id).where(is_seated)
    is_only_offered = MatchRecord.awaited_seat.is_not(None) & (MatchRecord.moves == "")
    has_rival = MatchRecord.seats.any(SeatRecord.rival_key.is_not(None))
    db.session.execute(delete(MatchRecord).where(MatchRecord.id.in_(seated), is_only_offered | has_rival))


def forget_names_given_up(player: Player) -> None:
    """Erase the player's former names from the seats where a guest typed one."""
    for seat in db.session.scalars(select(SeatRecord).filter_by(likely_player_id=player.id)):
        if seat.guest_name and name_key(seat.guest_name) != player.name_key:
            seat.guest_name = seat.likely_player = None
    db.session.flush()
