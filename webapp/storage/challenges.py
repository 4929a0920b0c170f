"""Codes handed out by link."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select

from webapp.rules import Code, Level, RuleError, Rules
from webapp.storage import daily, games
from webapp.storage.database import db
from webapp.storage.models import Challenge, GameRecord, Player, new_key


def slot(challenge_id: int) -> str:
    return f"challenge:{challenge_id}"


def find(key: str) -> Challenge | None:
    return db.session.scalar(select(Challenge).filter_by(key=key))


def made_by(player: Player, most: int) -> Sequence[Challenge]:
    query = select(Challenge).filter_by(maker_id=player.id).order_by(Challenge.id.desc())
    return db.session.scalars(query.limit(most)).all()


def from_code(maker: Player, level: Level | None, rules: Rules, secret: Code, now: datetime) -> Challenge:
    for day in daily.in_play(now):
        # Only for a maker who knows the code: refusing anyone else would give it away.
        attempt = games.in_slot(maker, day.slot)
        if attempt and attempt.score and (rules.board, secret) == (attempt.rules.board, attempt.secret):
            raise _still_in_play()
    return _create(maker, level, rules, secret, now)


def from_game(record: GameRecord, now: datetime) -> Challenge:
    """The challenge for a finished game, which from here on is as hidden as the challenge's other boards."""
    if record.day and daily.day(record.day).in_play(now):
        raise _still_in_play()
    if record.challenge is None:
        record.challenge = _create(record.player, record.level, record.rules, record.secret, now)
    return record.challenge


def _create(maker: Player, level: Level | None, rules: Rules, secret: Code, now: datetime) -> Challenge:
    level_key = level.key if level else None
    challenge = Challenge(
        key=new_key(), maker=maker, level_key=level_key, rules=rules, secret=secret, created_at=now
    )
    db.session.add(challenge)
    return challenge


def _still_in_play() -> RuleError:
    return RuleError(
        "This daily code is still in play. It can become a challenge an hour after its day ends."
    )
