"""Solo games of every kind: finding, starting and saving them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Any

from sqlalchemy import bindparam, select

from webapp.deduction import Fitting
from webapp.rules import Code, Game, Level, Rules
from webapp.storage.database import db, paging
from webapp.storage.database.statements import update_row
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.groups import member_totals
from webapp.storage.players import standings
from webapp.storage.players.models import Player
from webapp.storage.solo import daily

_GAMES_AT_ONCE = 200

# What most requests ask is built once, since building a query costs more than running it.
_BY_KEY = select(GameRecord).filter_by(key=bindparam("key"))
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
    zone: str | None = None
    challenge_id: int | None = None


def in_slot(player: Player | None, slot: str) -> GameRecord | None:
    return db.session.scalar(_IN_SLOT, {"player_id": player.id, "slot": slot}) if player else None


def find(key: str) -> GameRecord | None:
    return db.session.scalar(_BY_KEY, {"key": key})


def start(player: Player, setup: Setup, key: str, guess: str, now: datetime) -> GameRecord:
    """A game exists from its first guess. Raises IntegrityError if its key is taken."""
    game = Game(setup.rules, setup.secret or setup.rules.random_code()).play(guess)
    record = GameRecord(
        key=key,
        player_id=player.id,
        slot=setup.slot,
        kind=setup.kind,
        level_key=setup.level.key if setup.level else None,
        rules=setup.rules,
        secret=game.secret,
        day=setup.day,
        zone=setup.zone,
        challenge_id=setup.challenge_id,
        started_at=now,
        **_columns(setup.kind, game, now),
    )
    db.session.add(record)
    db.session.flush()
    _count_if_over(record, now, None)
    return record


def save(record: GameRecord, game: Game, now: datetime, zone: tzinfo | None = None) -> None:
    """Store a move in an open game. The caller holds the player's lock. `zone` is where they are."""
    update_row(record, **_columns(record.kind, game, now))
    _count_if_over(record, now, zone)


def _columns(kind: str, game: Game, now: datetime) -> dict[str, Any]:
    position = game.position
    columns: dict[str, Any] = {"guesses": " ".join(game.guesses), "resigned": game.resigned}
    if kind == Kind.ROUND:  # With each guess, since the round's end stops a whole class's games at once.
        columns["fitting"] = Fitting.of([position.history]).fitting
    return columns | ({"score": position.score, "finished_at": now} if position.over else {})


def _count_if_over(record: GameRecord, now: datetime, zone: tzinfo | None) -> None:
    if record.score is None:
        return
    if record.kind == Kind.RATED:
        standings.count_game(record)
    elif record.kind == Kind.ROUND:
        member_totals.count_games(record, [(record.player_id, record.score, record.guesses, record.fitting)])
    elif record.day and not daily.day(record.day).counts(now, record.zone, zone):
        record.kind = Kind.ARCHIVE


def finished_by(player: Player, number: int, size: int) -> paging.Page[GameRecord]:
    """Newest first."""
    query = select(GameRecord).where(GameRecord.player_id == player.id, GameRecord.finished_at.is_not(None))
    newest_first = query.order_by(GameRecord.finished_at.desc(), GameRecord.id.desc())
    return paging.of_query(newest_first, number, size)


def open_for(player: Player) -> Sequence[GameRecord]:
    query = select(GameRecord).filter_by(player_id=player.id, finished_at=None)
    return db.session.scalars(query.order_by(GameRecord.id.desc())).all()


def all_by(player: Player) -> Iterator[GameRecord]:
    """Oldest first, a few at a time. No transaction stays open while a slow download waits."""
    ids = db.session.scalars(
        select(GameRecord.id).filter_by(player_id=player.id).order_by(GameRecord.id)
    ).all()
    for start in range(0, len(ids), _GAMES_AT_ONCE):
        query = select(GameRecord).where(GameRecord.id.in_(ids[start : start + _GAMES_AT_ONCE]))
        records = db.session.scalars(query.order_by(GameRecord.id)).all()
        db.session.commit()
        yield from records
