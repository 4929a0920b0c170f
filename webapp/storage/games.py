"""Solo games of every kind: finding, starting and saving them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import bindparam, select

from webapp.rules import Code, Game, Level, Rules
from webapp.storage import daily, paging, standings
from webapp.storage.database import db
from webapp.storage.models import GameRecord, Kind, Player

# What most requests ask is built once, since building a query costs more than running it.
_BY_KEY = select(GameRecord).filter_by(key=bindparam("key"))
_SCORES = (
    select(GameRecord.score, GameRecord.kind, GameRecord.level_key)
    .filter_by(player_id=bindparam("player_id"))
    .order_by(GameRecord.finished_at, GameRecord.id)
)
_IN_SLOT = select(GameRecord).filter_by(player_id=bindparam("player_id"), slot=bindparam("slot"))


@dataclass(frozen=True)
class Setup:
    """All that is settled about a game before its first guess."""

    slot: str
    kind: Kind
    rules: Rules
    level: Level | None
    secret: Code | None = field(default=None, repr=False)  # None: draw one.
    day: int | None = None
    challenge_id: int | None = None


def in_slot(player: Player | None, slot: str) -> GameRecord | None:
    return db.session.scalar(_IN_SLOT, {"player_id": player.id, "slot": slot}) if player else None


def find(key: str) -> GameRecord | None:
    return db.session.scalar(_BY_KEY, {"key": key})


def start(player: Player, setup: Setup, key: str, guess: str, now: datetime) -> GameRecord:
    """A game exists from its first guess."""
    game = Game(setup.rules, setup.secret or setup.rules.random_code()).play(guess)
    record = GameRecord(
        key=key,
        player_id=player.id,
        player=player,
        slot=setup.slot,
        kind=setup.kind,
        level_key=setup.level.key if setup.level else None,
        rules=setup.rules,
        secret=game.secret,
        day=setup.day,
        challenge_id=setup.challenge_id,
        started_at=now,
    )
    save(record, game, now)
    return record


def save(record: GameRecord, game: Game, now: datetime) -> None:
    """Store a move in an open game. The caller holds the player's lock."""
    record.guesses, record.resigned = " ".join(game.guesses), game.resigned
    db.session.add(record)
    if not game.position.over:
        return
    record.score, record.finished_at = game.position.score, now
    if record.kind == Kind.RATED:
        standings.count_game(record)
    elif record.day and not daily.day(record.day).in_play(now):
        record.kind = Kind.ARCHIVE


def rated_scores(player: Player, level: Level) -> Sequence[int]:
    """Oldest first."""
    # Filtered here, so that SQLite reads the player's games and not the whole level's.
    rows, wanted = db.session.execute(_SCORES, {"player_id": player.id}).all(), (Kind.RATED, level.key)
    return [score for score, kind, level_key in rows if score and (kind, level_key) == wanted]


def finished_by(player: Player, number: int, size: int) -> paging.Page[GameRecord]:
    """Newest first."""
    query = select(GameRecord).where(GameRecord.player_id == player.id, GameRecord.score.is_not(None))
    newest_first = query.order_by(GameRecord.finished_at.desc(), GameRecord.id.desc())
    return paging.of_query(newest_first, number, size)


def open_for(player: Player) -> Sequence[GameRecord]:
    query = select(GameRecord).filter_by(player_id=player.id, score=None)
    return db.session.scalars(query.order_by(GameRecord.id.desc())).all()


def all_by(player: Player) -> Sequence[GameRecord]:
    return db.session.scalars(select(GameRecord).filter_by(player_id=player.id).order_by(GameRecord.id)).all()
