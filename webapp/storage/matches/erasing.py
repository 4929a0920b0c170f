"""What becomes of a player's matches when the player is deleted."""

from sqlalchemy import delete, select, update

from webapp.storage.database import db
from webapp.storage.matches import namesakes
from webapp.storage.matches.models import MatchRecord, SeatRecord
from webapp.storage.players.models import Player


def forget(player: Player) -> None:
    """Their matches stay, without the name, except those against a rival and those that had not begun."""
    is_seated = SeatRecord.player_id == player.id
    is_named_in = MatchRecord.id.in_(
        select(SeatRecord.match_id).where(is_seated | (SeatRecord.likely_player_id == player.id))
    )
    db.session.execute(update(MatchRecord).where(is_named_in).values(revision=MatchRecord.revision + 1))
    namesakes.forget_names_given_up(player)
    seated = select(SeatRecord.match_id).where(is_seated)
    is_only_offered = MatchRecord.awaited_seat.is_not(None) & (MatchRecord.moves == "")
    has_rival = MatchRecord.seats.any(SeatRecord.rival_key.is_not(None))
    db.session.execute(delete(MatchRecord).where(MatchRecord.id.in_(seated), is_only_offered | has_rival))
