"""A player's lesson, puzzles and mistakes. Whatever writes here holds the player's lock."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import joinedload

from webapp.deduction.puzzles import Puzzle
from webapp.review import Review
from webapp.rules import Position
from webapp.storage.database import db, insert_if_absent
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.learn.models import FinishedLesson, SolvedPuzzle, StudiedGame
from webapp.storage.players.models import Player

MISTAKES_KEPT = 20  # The latest. Older ones wait until these are mended.
COMES_BACK_AFTER = timedelta(minutes=30)


class Mistake(NamedTuple):
    game_key: str
    turn: int
    due_at: datetime


def has_finished_lesson(player: Player | None) -> bool:
    return player is not None and db.session.get(FinishedLesson, player.id) is not None


def finish_lesson(player: Player) -> None:
    insert_if_absent(FinishedLesson, player_id=player.id)


def has_solved(player: Player | None, puzzle: Puzzle) -> bool:
    return player is not None and db.session.get(SolvedPuzzle, (player.id, puzzle.number)) is not None


def solve(player: Player, puzzle: Puzzle) -> None:
    insert_if_absent(
        SolvedPuzzle, player_id=player.id, number=puzzle.number, difficulty=puzzle.difficulty.value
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
    worst = review.guesses[review.key_row - 1] if review.key_row else None
    insert_if_absent(
        StudiedGame,
        game_id=record.id,
        player_id=record.player_id,
        without_luck=review.sums.without_luck if review.sums else None,
        turn=review.key_row,
        habit=worst.habit.value if worst and worst.habit else None,
        shortfall=worst.shortfall if worst else 0,
        due_at=record.finished_at if worst else None,
    )


def is_studied(record: GameRecord) -> bool:
    return db.session.get(StudiedGame, record.id) is not None


def position_before(record: GameRecord, turn: int) -> Position:
    return Position(record.rules, record.game.position.history[: turn - 1])


def mistakes(player: Player) -> list[Mistake]:
    """Those not yet mended, the costliest first. A position that came up twice is there once."""
    found: dict[Position, Mistake] = {}
    for position, studied in sorted(_unmended(player), key=lambda each: -each[1].shortfall):
        assert studied.turn
        assert studied.due_at
        mistake = Mistake(studied.record.key, studied.turn, studied.due_at)
        if position not in found or mistake.due_at > found[position].due_at:
            found[position] = mistake
    return list(found.values())


def try_again(record: GameRecord, turn: int, is_sound: bool, now: datetime) -> None:
    """A miss comes back later. A sound guess mends it, but not straight after a miss has shown the answer."""
    own, position = db.session.get_one(StudiedGame, record.id), position_before(record, turn)
    if not is_sound and own.due_at is None:
        own.turn = turn  # A review offers every weak guess, mended or not.
    same = {studied for each, studied in _unmended(record.player) if each == position}
    for studied in same | ({own} if own.turn == turn else set()):
        if not is_sound:
            studied.due_at = now + COMES_BACK_AFTER
        elif studied.due_at and studied.due_at <= now:
            studied.due_at = None


def _unmended(player: Player) -> list[tuple[Position, StudiedGame]]:
    query = select(StudiedGame).where(StudiedGame.player_id == player.id, StudiedGame.due_at.is_not(None))
    latest = (
        query.order_by(StudiedGame.due_at.desc()).limit(MISTAKES_KEPT).options(joinedload(StudiedGame.record))
    )
    return [
        (position_before(each.record, each.turn), each) for each in db.session.scalars(latest) if each.turn
    ]
