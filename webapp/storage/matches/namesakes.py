"""Guests who played a match under a player's name. That alone does not show that they were that player."""

from sqlalchemy import select

from webapp.names import name_key
from webapp.storage.database import db
from webapp.storage.matches.models import SeatRecord
from webapp.storage.players.models import Player


def forget_names_given_up(player: Player) -> None:
    """Erase the player's former names from the seats where a guest typed one."""
    for seat in db.session.scalars(select(SeatRecord).filter_by(likely_player_id=player.id)):
        if seat.guest_name and name_key(seat.guest_name) != player.name_key:
            seat.guest_name = seat.likely_player = None
    db.session.flush()
