"""A player's puzzles and mistakes. Whatever writes here holds the player's lock."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import joinedload

from webapp.deduction.puzzles import Puzzle
from webapp.review import Habit, Judgement, Review
from webapp.rules import Position
from webapp.storage.database import db, insert_if_absent
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.learn.models import Retry, SolvedPuzzle, StudiedGame
from webapp.storage.players.models import Player

MISTAKES_KEPT = 20  # Only the latest are offered. Older ones wait until these are mended.
COMES_BACK_AFTER = timedelta(minutes=30)


class DueRetry(NamedTuple):
    game_key: str
    turn: int
    due_at: datetime


def has_solved(player: Player | None, puzzle: Puzzle) -> bool:
    return player is not None and db.session.get(SolvedPuzzle, (player.id, puzzle.number)) is not None


def solve(player: Player, puzzle: Puzzle) -> None:
    insert_if_absent(
        SolvedPuzzle, player_id=player.id, number=puzzle.number, difficulty=puzzle.difficulty.value
    )


def copy_solved(guest: Player, player: Player) -> None:
    for each in db.session.scalars(select(SolvedPuzzle).filter_by(player_id=guest.id)).all():
        insert_if_absent(SolvedPuzzle, player_id=player.id, number=each.number, difficulty=each.difficulty)


def numbers_solved(player: Player | None) -> set[int]:
    return set(
        db.session.scalars(select(SolvedPuzzle.number).filter_by(player_id=player.id)) if player else ()
    )


def puzzles_solved(player: Player | None) -> Counter[str]:
    """By difficulty."""
    if player is None:
        return Counter()
    query = select(SolvedPuzzle.difficulty, func.count()).filter_by(player_id=player.id)
    return Counter(dict(db.session.execute(query.group_by(SolvedPuzzle.difficulty)).all()))


def recent_games(player: Player, most: int) -> Sequence[tuple[GameRecord, StudiedGame | None]]:
    """Finished games, newest first. A group's rounds stay on the group's pages."""
    query = (
        select(GameRecord, StudiedGame)
        .outerjoin(StudiedGame, StudiedGame.game_id == GameRecord.id)
        .where(GameRecord.player_id == player.id, GameRecord.finished_at.is_not(None))
        .where(GameRecord.kind != Kind.ROUND)
        .order_by(GameRecord.finished_at.desc(), GameRecord.id.desc())
    )
    return [(record, studied) for record, studied in db.session.execute(query.limit(most))]


def study(record: GameRecord, review: Review) -> None:
    ids = {"game_id": record.id, "player_id": record.player_id}
    worst = review.guesses[review.key_row - 1].shortfall if review.key_row else 0
    insert_if_absent(
        StudiedGame,
        **ids,
        without_luck=review.sums.without_luck if review.sums else None,
        habit=review.habit.value if review.habit else None,
        shortfall=1 if review.habit is Habit.RESIGNING else worst,  # 1 is the most that a guess can cost.
    )
    if review.key_row:
        insert_if_absent(Retry, **ids, turn=review.key_row, shortfall=worst, due_at=record.finished_at)


def position_before(record: GameRecord, turn: int) -> Position:
    return Position(record.rules, record.game.position.history[: turn - 1])


def retries(player: Player) -> list[DueRetry]:
    """Those not yet mended, the costliest first. A position that came up twice is there once."""
    found: dict[Position, DueRetry] = {}
    for position, retry in sorted(_unmended(player.id), key=lambda each: -each[1].shortfall):
        assert retry.due_at
        if position not in found or retry.due_at > found[position].due_at:
            found[position] = DueRetry(retry.record.key, retry.turn, retry.due_at)
    return list(found.values())


def try_again(record: GameRecord, turn: int, judged: Judgement, now: datetime) -> None:
    """A miss comes back later. A good guess mends it, but not straight after a miss has shown the answer."""
    own = db.session.get(Retry, (record.id, turn))
    if own is None:
        own = Retry(game_id=record.id, turn=turn, player_id=record.player_id, shortfall=judged.shortfall)
        db.session.add(own)
    position = position_before(record, turn)
    for retry in {own} | {retry for each, retry in _unmended(record.player_id) if each == position}:
        if not judged.is_acceptable:
            retry.due_at = now + COMES_BACK_AFTER
        elif retry.due_at and retry.due_at <= now:
            retry.due_at = None


def _unmended(player_id: int) -> list[tuple[Position, Retry]]:
    query = select(Retry).where(Retry.player_id == player_id, Retry.due_at.is_not(None))
    latest = query.order_by(Retry.due_at.desc()).limit(MISTAKES_KEPT).options(joinedload(Retry.record))
    return [(position_before(each.record, each.turn), each) for each in db.session.scalars(latest)]
