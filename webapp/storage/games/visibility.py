"""Who may see a solo game. A match and a group each decide for their own."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import joinedload

from webapp.language import Message
from webapp.storage.database import paging
from webapp.storage.database.paging import Page
from webapp.storage.games import games
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.players.models import Player
from webapp.storage.solo import challenges, daily
from webapp.storage.solo.models import Challenge

BOARDS_A_PAGE = 24
DAILY_IN_PLAY = Message("This daily code is still in play. Finish it yourself to see how others did.")


def why_hidden(record: GameRecord, viewer: Player | None, now: datetime) -> Message | None:
    """Why `viewer` may not see this game, or None if they may."""
    if record.kind == Kind.ROUND:
        return Message("This game belongs to a group, and is shown only on the group's pages.")
    if viewer and viewer.id == record.player_id:
        return None
    if record.score is None:
        return Message("This game is still being played.")
    if record.day:
        day = daily.day(record.day)
        return DAILY_IN_PLAY if day.in_play(now) and not has_finished(viewer, day.slot) else None
    if record.challenge and _may_still_play(viewer, record.challenge):
        return Message(
            "This game's code is a challenge. Only its maker and those who have finished it can see it."
        )
    return None


def _may_still_play(viewer: Player | None, challenge: Challenge) -> bool:
    """A deleted challenge lets nobody new in, so it keeps its code only from those who have begun it."""
    if viewer and viewer.id == challenge.maker_id:
        return False
    attempt = games.in_slot(viewer, challenges.slot(challenge.id))
    return attempt.score is None if attempt else challenge.deleted_at is None


def boards(which: ColumnElement[bool], viewer: Player | None, now: datetime, number: int) -> Page[GameRecord]:
    """A page of the finished games of one code that `viewer` may see: their own, then the best first."""
    query = select(GameRecord).where(which, GameRecord.score.is_not(None))
    is_another_players = GameRecord.player_id != (viewer.id if viewer else 0)
    query = query.order_by(is_another_players, GameRecord.score, GameRecord.id)
    page = paging.of_query(query.options(joinedload(GameRecord.player)), number, BOARDS_A_PAGE)
    return replace(page, items=[record for record in page.items if not why_hidden(record, viewer, now)])


def has_finished(viewer: Player | None, slot: str) -> bool:
    attempt = games.in_slot(viewer, slot)
    return attempt is not None and attempt.score is not None
