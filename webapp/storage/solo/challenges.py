"""Codes handed out by link."""

from datetime import datetime

from sqlalchemy import func, select

from webapp.language import Message
from webapp.rules import Code, Level, RuleError, Rules
from webapp.storage.database import db, paging
from webapp.storage.database.base import new_key
from webapp.storage.games import games
from webapp.storage.games.models import GameRecord, Kind
from webapp.storage.players.models import Player
from webapp.storage.solo import daily
from webapp.storage.solo.models import Challenge

CHALLENGES_A_PAGE = 20

_IS_ATTEMPT = GameRecord.kind == Kind.CHALLENGE


def slot(challenge_id: int) -> str:
    return f"challenge:{challenge_id}"


def find(key: str) -> Challenge | None:
    return db.session.scalar(select(Challenge).filter_by(key=key))


def made_by(player: Player, number: int) -> paging.Page[tuple[Challenge, int]]:
    """Newest first, each with how many have finished it."""
    query = select(Challenge).filter_by(maker_id=player.id, deleted_at=None).order_by(Challenge.id.desc())
    page = paging.of_query(query, number, CHALLENGES_A_PAGE)
    counting = select(GameRecord.challenge_id, func.count(GameRecord.score).filter(_IS_ATTEMPT))
    listed = counting.where(GameRecord.challenge_id.in_(each.id for each in page.items))
    finished = dict(db.session.execute(listed.group_by(GameRecord.challenge_id)).all())
    return page.map(lambda challenge: (challenge, finished.get(challenge.id, 0)))


def from_code(maker: Player, level: Level | None, rules: Rules, secret: Code, now: datetime) -> Challenge:
    for day in daily.in_play(now):
        # Only if the maker has finished that day. To anyone else, a refusal would reveal the daily code.
        attempt = games.in_slot(maker, day.slot)
        if attempt and attempt.score and (rules.board, secret) == (attempt.rules.board, attempt.secret):
            raise RuleError(Message("That is a daily code which is still in play. Choose another."))
    return _create(new_key(), maker, level, rules, secret, now)


def key_for(record: GameRecord) -> str:
    """A game's challenge has the game's key, so its link can be handed out while it is being made."""
    return record.challenge.key if record.challenge else record.key


def from_game(record: GameRecord, now: datetime) -> Challenge:
    """The challenge for a finished game, which from here on is as hidden as the challenge's other boards."""
    if record.day:
        raise RuleError(
            Message("Everyone can play a daily code, so it cannot be a challenge. Share its link instead.")
        )
    if record.challenge is None:
        key = new_key() if find(record.key) else record.key  # A form can give a game any key.
        record.challenge = _create(key, record.player, record.level, record.rules, record.secret, now)
    elif record.kind != Kind.CHALLENGE:
        record.challenge.deleted_at = None
    elif record.challenge.deleted_at:
        raise RuleError(Message("This challenge has been deleted."))
    return record.challenge


def _create(
    key: str, maker: Player, level: Level | None, rules: Rules, secret: Code, now: datetime
) -> Challenge:
    level_key = level.key if level else None
    challenge = Challenge(
        key=key, maker=maker, level_key=level_key, rules=rules, secret=secret, created_at=now
    )
    db.session.add(challenge)
    return challenge
