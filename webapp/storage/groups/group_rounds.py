"""A group's rounds, each a challenge with no link, and the members' games in them."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, func, select, update

from webapp.language import Message
from webapp.rules import Code, Level, Rules
from webapp.storage.database import db, paging
from webapp.storage.database.base import new_key
from webapp.storage.database.paging import Page
from webapp.storage.games import games
from webapp.storage.games.models import GameRecord
from webapp.storage.groups import groups, member_totals
from webapp.storage.groups.groups import GroupError
from webapp.storage.groups.models import Group, GroupRound, Member
from webapp.storage.players.models import Player
from webapp.storage.solo import challenges
from webapp.storage.solo.models import Challenge

MOST_ROUNDS = 200

_IS_OF_ROUND = (GameRecord.player_id == Member.breaker_id) & (GameRecord.slot == bindparam("slot"))
_ATTEMPTS = (
    select(Member.id, Member.name, Member.is_gone, Member.player_id)
    .add_columns(GameRecord.guesses, GameRecord.score, GameRecord.resigned, GameRecord.fitting)
    .outerjoin(GameRecord, _IS_OF_ROUND)
    .where(Member.group_id == bindparam("group_id"), ~Member.is_gone | GameRecord.id.is_not(None))
)
_AS_JOINED = _ATTEMPTS.order_by(Member.id)
_BEST_FIRST = _ATTEMPTS.order_by(GameRecord.score.nulls_last(), GameRecord.finished_at, Member.id)


class MemberGame(NamedTuple):
    """A member, and the stored figures of their game in one round. Those are None until they begin."""

    member_id: int
    name: str
    is_gone: bool
    player_id: int | None
    guesses: str | None
    score: int | None
    was_stopped: bool | None
    fitting: int | None


def find(group: Group, number: int) -> GroupRound | None:
    return db.session.get(GroupRound, (group.id, number))


def all_in(group: Group) -> Sequence[GroupRound]:
    return db.session.scalars(
        select(GroupRound).filter_by(group_id=group.id).order_by(GroupRound.number)
    ).all()


def page(group: Group, number: int, size: int) -> Page[GroupRound]:
    """Newest first."""
    query = select(GroupRound).filter_by(group_id=group.id).order_by(GroupRound.number.desc())
    return paging.of_query(query, number, size)


def boards(group: Group) -> Sequence[Challenge]:
    """A round's challenge for each level and custom board that the group has played, the latest first."""
    latest = select(func.max(Challenge.id)).join(GroupRound).where(GroupRound.group_id == group.id)
    of_each = latest.group_by(
        Challenge.level_key, Challenge.digits, Challenge.pegs, Challenge.turns, Challenge.repeats
    )
    query = select(Challenge).where(Challenge.id.in_(of_each.correlate(None)))
    return db.session.scalars(query.order_by(Challenge.id.desc())).all()


def start(
    group: Group, number: int, level: Level | None, rules: Rules, typed: Code | None, now: datetime
) -> None:
    if number > MOST_ROUNDS:
        raise GroupError(
            Message(
                "A group has at most {most} rounds. Download the results, and make a new group.",
                most=MOST_ROUNDS,
            )
        )
    challenge = Challenge(
        key=f"round:{new_key()}",  # No route takes a key of this shape.
        level_key=level.key if level else None,
        rules=rules,
        secret=typed or rules.random_code(),
        created_at=now,
    )
    maker_id = group.owner_id if typed else None
    db.session.add(GroupRound(group_id=group.id, number=number, challenge=challenge, maker_id=maker_id))
    groups.invite(group, now)
    groups.reload_screens(group)


def end(group: Group, round_: GroupRound, now: datetime) -> None:
    """A game that is still open is lost. The group's lock stands in for each breaker's."""
    round_.ended_at = now
    is_open = (GameRecord.challenge_id == round_.challenge_id) & GameRecord.score.is_(None)
    lost = (
        update(GameRecord).where(is_open).values(resigned=True, score=GameRecord.turns + 1, finished_at=now)
    )
    figures = (GameRecord.player_id, GameRecord.score, GameRecord.guesses, GameRecord.fitting)
    member_totals.count_games(round_.challenge, db.session.execute(lost.returning(*figures)).all())
    groups.reload_screens(group)


def game_of(round_: GroupRound, member: Member) -> GameRecord | None:
    return games.in_slot(member.breaker, challenges.slot(round_.challenge_id))


def of_game(record: GameRecord) -> tuple[str, GroupRound]:
    """With the key of its group."""
    round_ = db.session.scalars(select(GroupRound).filter_by(challenge_id=record.challenge_id)).one()
    return db.session.get_one(Group, round_.group_id).key, round_


def attempts(group: Group, round_: GroupRound | None) -> list[MemberGame]:
    """Every member, and whoever played it and is gone. Without a round, the members alone.

    Best first once it has ended. Until then in the order of joining, so that nobody's tile moves.
    """
    query = _BEST_FIRST if round_ and not round_.is_open else _AS_JOINED
    slot = challenges.slot(round_.challenge_id) if round_ else None
    return list(map(MemberGame._make, db.session.execute(query, {"group_id": group.id, "slot": slot})))


def open_games_of(player: Player) -> Sequence[GameRecord]:
    """In the groups that the player is in."""
    breakers = select(Member.breaker_id).filter_by(player_id=player.id, is_gone=False)
    query = select(GameRecord).where(GameRecord.player_id.in_(breakers), GameRecord.score.is_(None))
    return db.session.scalars(query).all()
