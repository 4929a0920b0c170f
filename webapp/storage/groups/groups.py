"""Groups: making, finding and deleting them."""

import time
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Delete, bindparam, delete, func, select, update
from sqlalchemy.orm import aliased, joinedload

from webapp.language import Message
from webapp.names import read_name
from webapp.storage.database import db, paging, writing
from webapp.storage.database.base import new_key
from webapp.storage.database.paging import Page
from webapp.storage.groups.models import Group, GroupRound, Member, SeatRequest
from webapp.storage.joining import invitations
from webapp.storage.joining.models import Invitation
from webapp.storage.players.models import Player
from webapp.storage.solo.models import Challenge

MOST_OWNED = 30
LONGEST_TITLE = 60
GROUPS_A_PAGE = 30
INVITATION_KIND = "group"
_CLEARED_AT_ONCE = 4  # Members.

IS_IN_USE = ~Member.is_gone & ~Member.is_set_aside

_RAISE_REVISION = (
    update(Group)
    .filter_by(key=bindparam("group_key"))
    .values(revision=Group.revision + 1)
    .execution_options(synchronize_session=False)
)
_any_round, _any_member = aliased(GroupRound), aliased(Member)
_size = select(func.count(_any_member.id)).filter_by(group_id=Group.id).scalar_subquery()
_latest_number = select(func.max(_any_round.number)).filter_by(group_id=Group.id).scalar_subquery()
_WITH_MEMBER_AND_ROUND = (
    select(Group, Member, GroupRound, _size)
    .select_from(Group)
    .outerjoin(
        Member, (Member.group_id == Group.id) & (Member.player_id == bindparam("player_id")) & IS_IN_USE
    )
    .outerjoin(GroupRound, (GroupRound.group_id == Group.id) & (GroupRound.number == _latest_number))
    .where(Group.key == bindparam("key"))
    .options(joinedload(Member.breaker))
    .execution_options(populate_existing=True)
)


class GroupError(ValueError):
    """Something that a group refuses. Its Message is for the player."""


class GroupState(NamedTuple):
    """A group, one player's place in it, and its latest round, which is the only one that can be open."""

    group: Group
    member: Member | None
    latest_round: GroupRound | None
    size: int


class OwnsGroupsError(Exception):
    """A player cannot be deleted while a group depends on them."""


def find(key: str, player: Player | None) -> GroupState | None:
    row = db.session.execute(_WITH_MEMBER_AND_ROUND, {"key": key, "player_id": player and player.id}).first()
    return GroupState(*row) if row else None


def lock(key: str, player: Player) -> GroupState | None:
    """Whatever changes a group, or a game in it, holds this lock, after the acting player's.

    The UPDATE that raises the revision is the lock, so no write can forget it. The group is read after it.
    """
    db.session.execute(_RAISE_REVISION, {"group_key": key})
    return find(key, player)


def reload_screens(group: Group) -> None:
    """This write concerns everybody, so every open page of the group loads afresh."""
    group.reload_revision = group.revision


def create(owner: Player, title: str, now: datetime) -> Group:
    if len(owned_by(owner.id)) >= MOST_OWNED:
        raise GroupError(
            Message("You own {most} groups, which is the most. Delete one first.", most=MOST_OWNED)
        )
    group = Group(key=new_key(), title=read_title(title), owner_id=owner.id, created_at=now)
    db.session.add(group)
    invite(group, now)
    return group


def read_title(text: str) -> str:
    return read_name(text, longest=LONGEST_TITLE)


def owned_by(player_id: int) -> Sequence[Group]:
    return db.session.scalars(select(Group).filter_by(owner_id=player_id).order_by(Group.id)).all()


def is_of(player: Player) -> ColumnElement[bool]:
    """Whether the player owns a group or is in it."""
    joined = select(Member.group_id).where(Member.player_id == player.id, IS_IN_USE).correlate(None)
    return (Group.owner_id == player.id) | Group.id.in_(joined)


def page_of(player: Player, number: int) -> Page[Group]:
    query = select(Group).where(is_of(player)).order_by(Group.id.desc())
    return paging.of_query(query, number, GROUPS_A_PAGE)


def invitation(group: Group, now: datetime) -> Invitation | None:
    return invitations.current(INVITATION_KIND, group.key, now)


def invite(group: Group, now: datetime) -> None:
    """Renew the group's code, or give it one."""
    invitations.issue(INVITATION_KIND, group.key, now)


def change_code(group: Group, now: datetime) -> None:
    invitations.withdraw(INVITATION_KIND, group.key)
    invite(group, now)


def remove(group: Group) -> list[Delete]:
    """Returns the steps that clear away its games, which nobody can reach any more."""
    breakers = db.session.scalars(select(Member.breaker_id).filter_by(group_id=group.id)).all()
    codes = db.session.scalars(select(GroupRound.challenge_id).filter_by(group_id=group.id)).all()
    invitations.withdraw(INVITATION_KIND, group.key)
    db.session.execute(delete(Group).filter_by(id=group.id))
    batches = [
        breakers[start : start + _CLEARED_AT_ONCE] for start in range(0, len(breakers), _CLEARED_AT_ONCE)
    ]
    steps = [delete(Player).where(Player.id.in_(batch)) for batch in batches]
    return [*steps, delete(Challenge).where(Challenge.id.in_(codes))]


def clear_away(steps: list[Delete]) -> None:
    """Each in a transaction of its own, since a full group's 50,000 games would hold up every guess."""
    for step in steps:
        with writing():
            db.session.execute(step)
        time.sleep(0.002)  # Or this thread would take the lock again before one that is waiting for it.


def forget(player: Player, with_own_groups: bool) -> None:
    """Before a player is deleted: their names and results go from every group."""
    joined = select(Member.group_id).filter_by(player_id=player.id)
    asked = select(SeatRequest.group_id).filter_by(player_id=player.id)
    is_touched = (Group.owner_id == player.id) | Group.id.in_(joined.union(asked))
    keys = db.session.scalars(select(Group.key).where(is_touched).order_by(Group.id)).all()
    owned = [
        found.group for key in keys if (found := lock(key, player)) and found.group.owner_id == player.id
    ]
    if owned and not with_own_groups:
        raise OwnsGroupsError
    for step in [step for group in owned for step in remove(group)]:
        db.session.execute(step)
    erase_members(Member.player_id == player.id)


def erase_members(which: ColumnElement[bool]) -> None:
    """Foreign keys take the member, the games and the totals along with a breaker."""
    db.session.execute(delete(Player).where(Player.id.in_(select(Member.breaker_id).where(which))))
