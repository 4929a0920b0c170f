"""Each player's totals over the last 30 days, stored so that an index can rank them.

They go out of date when a player's standing changes, and when their oldest game leaves the period. Both show
in `Standing.recent_from`. Those players are recounted when the totals are needed, not as a game ends.
"""

from datetime import datetime, timedelta

from sqlalchemy import Integer, Text, bindparam, delete, func, insert, select, update

from webapp.rules import Level
from webapp.storage.database import writing
from webapp.storage.database.base import UtcDateTime
from webapp.storage.database.statements import run
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.players import standings
from webapp.storage.players.models import RecentStanding, Standing

PERIOD = timedelta(days=30)
PLAYERS_AT_ONCE = 200  # A guess waits for one such transaction at most.

_level, _since = bindparam("level", type_=Text), bindparam("since", type_=UtcDateTime)
_players = bindparam("players", type_=Integer, expanding=True)
_OUT_OF_DATE = (
    select(Standing.player_id)
    .where(Standing.level_key == _level, Standing.recent_from < _since)
    .limit(PLAYERS_AT_ONCE)
)
_IS_CHOSEN = (Standing.level_key == _level) & Standing.player_id.in_(_players)
_IS_RECENT = (
    (GameRecord.player_id == Standing.player_id)
    & (GameRecord.finished_at >= _since)
    & (GameRecord.kind == Kind.RATED)
    & (GameRecord.level_key == Standing.level_key)
)

_score, _games = GameRecord.score, func.count()
_total, _luck = func.sum(_score), func.coalesce(func.sum(GameRecord.luck), 0)
_SUMS = {
    "player_id": Standing.player_id,
    "level_key": Standing.level_key,
    "games": _games,
    "wins": _games.filter(_score <= GameRecord.turns),
    "total": _total,
    "squares": func.sum(_score * _score),
    "analysed": func.count(GameRecord.luck),
    **standings.derived(_games, _total, _luck),
}
_sums = select(*_SUMS.values()).where(_IS_CHOSEN, _IS_RECENT)
_oldest = select(func.min(GameRecord.finished_at)).where(_IS_RECENT).scalar_subquery()
_RECOUNT = (
    delete(RecentStanding).where(RecentStanding.level_key == _level, RecentStanding.player_id.in_(_players)),
    insert(RecentStanding).from_select(list(_SUMS), _sums.group_by(Standing.player_id, Standing.level_key)),
    update(Standing).where(_IS_CHOSEN).values(recent_from=_oldest),
)


def recount_some(level: Level, now: datetime) -> bool:
    """In a transaction of its own. False if every total was right already."""
    values = {"level": level.key, "since": now - PERIOD}
    if run(_OUT_OF_DATE, values).first() is None:
        return False
    with writing():
        players = run(_OUT_OF_DATE.with_for_update(skip_locked=True), values).scalars().all()
        for statement in _RECOUNT:
            run(statement, values | {"players": players})
    return bool(players)
