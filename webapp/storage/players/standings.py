"""Running totals of rated games, written in the transaction that changes them, under the player's lock."""

from collections.abc import Sequence

from sqlalchemy import bindparam, select

from webapp.rules import Level
from webapp.scoring import GAMES_TO_RANK
from webapp.storage.database import db
from webapp.storage.games.models import GameRecord
from webapp.storage.players.models import LUCK_UNIT, Player, Standing, Tier

_OF_PLAYER = select(Standing).filter_by(player_id=bindparam("player_id"), level_key=bindparam("level_key"))


def find(player_id: int, level_key: str | None) -> Standing | None:
    return db.session.scalar(_OF_PLAYER, {"player_id": player_id, "level_key": level_key})


def scores(player: Player, level: Level) -> Sequence[int]:
    """Oldest first."""
    standing = find(player.id, level.key)
    return bytes.fromhex(standing.scores if standing else "")


def count_game(record: GameRecord) -> None:
    """Add a rated game that has just ended."""
    position = record.game.position
    standing = _standing_for(record)
    standing.games += 1
    standing.wins += position.won
    standing.total += position.score
    standing.squares += position.score**2
    standing.scores += bytes([position.score]).hex()
    _derive(standing, record.player)


def count_luck(record: GameRecord, luck: float) -> None:
    """Add the luck of a finished rated game, unless another process already has."""
    if record.luck is None:
        record.luck = round(luck * LUCK_UNIT)
        standing = _standing_for(record)
        standing.analysed += 1
        standing.luck += record.luck
        _derive(standing, record.player)


def relist(player: Player) -> None:
    """Show a player who has taken a name."""
    for standing in db.session.scalars(select(Standing).filter_by(player_id=player.id)):
        _derive(standing, player)


def _standing_for(record: GameRecord) -> Standing:
    identity = {"player_id": record.player_id, "level_key": record.level_key}
    return find(record.player_id, record.level_key) or Standing(
        **identity, games=0, wins=0, total=0, squares=0, analysed=0, luck=0, scores=""
    )


def _derive(standing: Standing, player: Player) -> None:
    if player.name is None:
        standing.tier = Tier.NAMELESS
    else:
        standing.tier = Tier.RANKED if standing.games >= GAMES_TO_RANK else Tier.TOO_FEW_GAMES
    # One division of whole numbers: equal fractions give equal floats, and so share a rank.
    standing.average = standing.total / standing.games
    standing.without_luck = (standing.total * LUCK_UNIT + standing.luck) / (standing.games * LUCK_UNIT)
    db.session.add(standing)
