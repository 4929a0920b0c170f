"""What a player had done before a game ended. Later games change no answer, so its ending stays as it was."""

from typing import Any

from sqlalchemy import bindparam, select

from webapp.rules import STANDARD
from webapp.storage.database.statements import run
from webapp.storage.games.models import GameRecord, Kind

_ended = bindparam("ended", type_=GameRecord.finished_at.type)
_EARLIER = select(GameRecord.score, GameRecord.turns, GameRecord.level_key).where(
    GameRecord.player_id == bindparam("player"),
    GameRecord.finished_at <= _ended,
    (GameRecord.finished_at < _ended) | (GameRecord.id < bindparam("game")),
)
_A_WIN = _EARLIER.where(GameRecord.score <= GameRecord.turns).limit(1)
_A_GOOD_GAME = _EARLIER.where(
    GameRecord.level_key == STANDARD.key, GameRecord.score <= STANDARD.good_average
).limit(1)


def had_won(record: GameRecord) -> bool:
    return run(_A_WIN, _before(record)).first() is not None


def had_a_good_game(record: GameRecord) -> bool:
    """On Standard, in five or fewer."""
    return run(_A_GOOD_GAME, _before(record)).first() is not None


def were_resigned(record: GameRecord, count: int) -> bool:
    """Whether each of the last `count` rated games on its level was."""
    rated = _EARLIER.with_only_columns(GameRecord.resigned).filter_by(
        kind=Kind.RATED, level_key=record.level_key
    )
    latest = rated.order_by(GameRecord.finished_at.desc(), GameRecord.id.desc()).limit(count)
    return all(run(latest, _before(record)).scalars())


def results(record: GameRecord, most: int) -> list[tuple[int, int, str | None]]:
    """The score, the turns and the level's key of up to `most` games."""
    return [(score, turns, level) for score, turns, level in run(_EARLIER.limit(most), _before(record))]


def _before(record: GameRecord) -> dict[str, Any]:
    return {"player": record.player_id, "ended": record.finished_at, "game": record.id}
