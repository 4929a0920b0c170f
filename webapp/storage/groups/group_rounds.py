"""A group's rounds, each a challenge with no link, and the members' games in them."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam, select

from webapp.rules import Code, Level, Rules
from webapp.storage.database import db
from webapp.storage.database.base import new_key
from webapp.storage.games import games
from webapp.storage.games.models import GameRecord
from webapp.storage.groups import groups
from webapp.storage.groups.groups import GroupError
from webapp.storage.groups.models import Group, Member, Round
from webapp.storage.players.models import Player
from webapp.storage.solo import challenges
from webapp.storage.solo.models import Challenge

MOST_ROUNDS = 200

_NEWEST_FIRST = select(Round).filter_by(group_id=bindparam("group_id")).order_by(Round.number.desc())
_LATEST = _NEWEST_FIRST.limit(1)


def find(group: Group, number: int) -> Round | None:
    return db.session.get(Round, (group.id, number))


def latest(group: Group) -> Round | None:
    """The only one that can be open."""
    return db.session.scalar(_LATEST, {"group_id": group.id})


def newest_first(group: Group) -> Sequence[Round]:
    return db.session.scalars(_NEWEST_FIRST, {"group_id": group.id}).all()


def start(group: Group, level: Level | None, rules: Rules, typed: Code | None, now: datetime) -> None:
    number = last.number + 1 if (last := latest(group)) else 1
    if number > MOST_ROUNDS:
        raise GroupError(
            f"A group has at most {MOST_ROUNDS} rounds. Download the results, and make a new group."
        )
    challenge = Challenge(
        key=f"round:{new_key()}",  # No route takes a key of this shape.
        level_key=level.key if level else None,
        rules=rules,
        secret=typed or rules.random_code(),
        created_at=now,
    )
    maker_id = group.owner_id if typed else None
    db.session.add(Round(group_id=group.id, number=number, challenge=challenge, maker_id=maker_id))
    groups.invite(group, now)


def end(round_: Round, now: datetime) -> None:
    """A game that is still open is lost. The group's lock stands in for each breaker's."""
    round_.ended_at = now
    for record in games_in(round_).values():
        if record.score is None:
            games.save(record, record.game.resign(), now)


def game_of(round_: Round, member: Member) -> GameRecord | None:
    return games.in_slot(member.breaker, challenges.slot(round_.challenge_id))


def of_game(record: GameRecord) -> tuple[Group, Round]:
    round_ = db.session.scalars(select(Round).filter_by(challenge_id=record.challenge_id)).one()
    return db.session.get_one(Group, round_.group_id), round_


def games_in(round_: Round) -> dict[int, GameRecord]:
    """By the id of each member's breaker."""
    records = db.session.scalars(select(GameRecord).filter_by(challenge_id=round_.challenge_id))
    return {record.player_id: record for record in records}


def open_games_of(player: Player) -> Sequence[GameRecord]:
    """Those in the seats that the player holds."""
    breakers = select(Member.breaker_id).filter_by(player_id=player.id)
    query = select(GameRecord).where(GameRecord.player_id.in_(breakers), GameRecord.score.is_(None))
    return db.session.scalars(query).all()
