"""Running totals of rated games, written in the transaction that changes them, under the player's lock.

Every game changes them twice (its score, then its luck),
so the database does the sums, in statements that are built once.
"""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Double, Row, bindparam, case, cast, func, insert, select, update

from webapp.scoring import GAMES_TO_RANK
from webapp.storage.database.statements import run
from webapp.storage.games.models import GameRecord
from webapp.storage.players.models import LUCK_UNIT, Player, Standing, Tier


def _tier_by_games(games: ColumnElement[int]) -> ColumnElement[Any]:
    return case((games >= GAMES_TO_RANK, int(Tier.RANKED)), else_=int(Tier.TOO_FEW_GAMES))


def derived(games: ColumnElement[int], total: ColumnElement[Any], luck: ColumnElement[Any]) -> dict[str, Any]:
    """The columns that a leaderboard sorts by, from the sums of a player who has a Standing."""
    return {
        "tier": case((Standing.tier == int(Tier.NAMELESS), Standing.tier), else_=_tier_by_games(games)),
        # One division of whole numbers: equal fractions give equal floats, and so share a rank.
        "average": cast(total, Double) / cast(games, Double),
        "without_luck": (cast(total, Double) * LUCK_UNIT + luck) / (cast(games, Double) * LUCK_UNIT),
    }


_NOTHING = {"games": 0, "wins": 0, "total": 0, "squares": 0, "analysed": 0, "luck": 0, "scores": ""}
_sums = {name: getattr(Standing, name) + bindparam(f"more_{name}") for name in _NOTHING}
_IS_THEIRS = (Standing.player_id == bindparam("player")) & (Standing.level_key == bindparam("level"))
_ADD = (
    update(Standing).where(_IS_THEIRS).values(_sums | derived(_sums["games"], _sums["total"], _sums["luck"]))
)
_FIND = select(Standing.__table__).where(_IS_THEIRS)

_ahead = select(Standing.average).where(
    Standing.level_key == bindparam("level"),
    Standing.tier == int(Tier.RANKED),
    Standing.average < bindparam("average"),
)
_COUNT_AHEAD = select(func.count()).select_from(_ahead.subquery())
_passed = _ahead.where(
    Standing.average >= bindparam("new_average"), Standing.player_id != bindparam("player")
)
_WAS_PASSED = select(_passed.exists())
_KEEP_RANK = (
    update(Standing).where(_IS_THEIRS).values(best_rank=bindparam("rank"), games_at_best_rank=Standing.games)
)


def find(player_id: int, level_key: str | None) -> Row[*tuple[Any, ...]] | None:
    return run(_FIND, {"player": player_id, "level": level_key}).first()


def levels_played(player: Player) -> list[str]:
    """Their keys, the most played first."""
    query = select(Standing.level_key).filter_by(player_id=player.id).order_by(Standing.games.desc())
    return list(run(query).scalars())


def count_game(record: GameRecord) -> None:
    """Add a rated game that has just ended."""
    position, player_id, level_key = record.game.position, record.player_id, record.level_key
    score, won = position.score, int(position.won)
    more = _more(
        player_id, level_key, games=1, wins=won, total=score, squares=score**2, scores=f"{score:02x}"
    )
    if not run(_ADD, more).rowcount:
        tier = Tier.NAMELESS if record.player.name is None else Tier.TOO_FEW_GAMES
        blank = {"tier": tier, "average": 0, "without_luck": 0, **_NOTHING}
        run(insert(Standing), {"player_id": player_id, "level_key": level_key, **blank})
        run(_ADD, more)
    standing = run(_FIND, more).one()
    if rank := _new_best_rank(standing, score):
        run(_KEEP_RANK, {"player": player_id, "level": level_key, "rank": rank})


def rank_of(level_key: str, average: float) -> int:
    """The place that a player's average has now, or would have with a name."""
    return int(run(_COUNT_AHEAD, {"level": level_key, "average": average}).scalar_one()) + 1


def _new_best_rank(standing: Row[*tuple[Any, ...]], score: int) -> int | None:
    """A player's first rank, which a guest would have too, or a better one won by passing somebody."""
    theirs = {"player": standing.player_id, "level": standing.level_key}
    if standing.games == GAMES_TO_RANK:
        return rank_of(standing.level_key, standing.average)
    if standing.tier != Tier.RANKED or score >= standing.average or standing.best_rank == 1:
        return None
    before = (standing.total - score) / (standing.games - 1)
    if not run(_WAS_PASSED, theirs | {"average": before, "new_average": standing.average}).scalar():
        return None  # Counting takes longer the lower the rank, so most endings are spared it.
    rank = rank_of(standing.level_key, standing.average)
    return rank if standing.best_rank is None or rank < standing.best_rank else None


def count_luck(games: Iterable[tuple[int, str, int]]) -> None:
    """Add the luck of finished rated games: each a player's id, a level's key, and the luck as stored."""
    run(_ADD, [_more(player_id, level_key, analysed=1, luck=luck) for player_id, level_key, luck in games])


def relist(player: Player) -> None:
    """Put a guest who has taken a name on the leaderboard."""
    run(
        update(Standing).filter_by(player_id=player.id).values(tier=_tier_by_games(Standing.games.expression))
    )


def _more(player_id: int, level_key: str | None, **more: int | str) -> dict[str, Any]:
    amounts = {f"more_{name}": amount for name, amount in (_NOTHING | more).items()}
    return {"player": player_id, "level": level_key, **amounts}
