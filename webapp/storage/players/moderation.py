"""Finding named players, for a host."""

import re

from sqlalchemy import func, select
from sqlalchemy.orm import load_only

from webapp.names import name_key
from webapp.storage.database import db
from webapp.storage.games.models import GameRecord
from webapp.storage.players import players
from webapp.storage.players.models import Player


def named_players(containing: str) -> list[tuple[Player, int]]:
    """Each with the number of their solo games, oldest first. It reads only what every format has."""
    games = select(func.count()).where(GameRecord.player_id == Player.id).scalar_subquery()
    query = select(Player, games).where(Player.name_key.contains(name_key(containing), autoescape=True))
    query = query.options(load_only(Player.name, Player.created_at)).order_by(Player.id)
    return [(player, count) for player, count in db.session.execute(query)]


def known_as(text: str) -> list[Player]:
    """Who a name or an id may mean. `id:7` is always the id, for when somebody is called 7."""
    number = re.fullmatch(r"(id:)?([0-9]{1,9})", text.strip())
    by_id = players.find(int(number[2])) if number else None
    by_name = None if number and number[1] else players.find_by_name(text)
    return [player for player in dict.fromkeys([by_name, by_id]) if player and player.name]
