"""Groups: making, finding, handing on and deleting them."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, bindparam, delete, func, select

from webapp.names import read_name
from webapp.storage.database import db, paging
from webapp.storage.database.base import new_key
from webapp.storage.database.paging import Page
from webapp.storage.groups.models import Group, Member, Round, SeatRequest
from webapp.storage.joining import invitations
from webapp.storage.joining.models import Invitation
from webapp.storage.players.models import Player
from webapp.storage.solo.models import Challenge

MOST_OWNED = 30
LONGEST_TITLE = 60
GROUPS_A_PAGE = 30
INVITATION_KIND = "group"

_BY_KEY = select(Group).filter_by(key=bindparam("key"))


class GroupError(ValueError):
    """Something that a group refuses. The message is a sentence for the player."""


def find(key: str) -> Group | None:
    return db.session.scalar(_BY_KEY, {"key": key})


def lock(key: str) -> Group | None:
    """Whatever changes a group, or a game in it, holds this lock, after the acting player's."""
    group = db.session.scalar(_BY_KEY.with_for_update(key_share=True), {"key": key})
    if group:
        group.version += 1
    return group


def create(owner: Player, title: str, now: datetime) -> Group:
    _check_room_to_own(owner.id, "You own")
    group = Group(key=new_key(), title=read_title(title), owner_id=owner.id, created_at=now)
    db.session.add(group)
    invite(group, now)
    return group


def read_title(text: str) -> str:
    return read_name(text, noun="title", longest=LONGEST_TITLE)


def owned_by(player: Player) -> Sequence[Group]:
    return db.session.scalars(select(Group).filter_by(owner_id=player.id).order_by(Group.id)).all()


def page_of(player: Player, number: int) -> Page[Group]:
    """Those that the player owns or is in, newest first."""
    joined = select(Member.group_id).where(Member.player_id == player.id, Member.name.is_not(None))
    query = select(Group).where((Group.owner_id == player.id) | Group.id.in_(joined))
    return paging.of_query(query.order_by(Group.id.desc()), number, GROUPS_A_PAGE)


def invitation(group: Group, now: datetime) -> Invitation | None:
    return invitations.current(INVITATION_KIND, group.key, now)


def invite(group: Group, now: datetime) -> None:
    """Renew the group's code, or give it one."""
    invitations.issue(INVITATION_KIND, group.key, now)


def change_code(group: Group, now: datetime) -> None:
    """Those who used the old code to ask for a seat are turned away with it."""
    invitations.withdraw(INVITATION_KIND, group.key)
    db.session.execute(delete(SeatRequest).filter_by(group_id=group.id))
    invite(group, now)


def hand_on(group: Group, heir: Member) -> None:
    if heir.player_id is None:
        raise GroupError(f"{heir.name} is on no device just now. Let them back in first.")
    _check_room_to_own(heir.player_id, f"{heir.name} owns")
    group.owner_id = heir.player_id


def remove(group: Group) -> None:
    invitations.withdraw(INVITATION_KIND, group.key)
    delete_seats(Member.group_id == group.id)
    codes = select(Round.challenge_id).filter_by(group_id=group.id)
    db.session.execute(delete(Challenge).where(Challenge.id.in_(codes)))
    db.session.delete(group)


def forget(player: Player) -> None:
    """Before a player is deleted: their groups go with them, and so do their seats in others."""
    seats = select(Member.group_id).filter_by(player_id=player.id)
    requests = select(SeatRequest.group_id).filter_by(player_id=player.id)
    is_theirs = (Group.owner_id == player.id) | Group.id.in_(seats.union(requests))
    for key in db.session.scalars(select(Group.key).where(is_theirs).order_by(Group.id)).all():
        if (group := lock(key)) and group.owner_id == player.id:
            remove(group)
    delete_seats(Member.player_id == player.id)


def delete_seats(which: ColumnElement[bool]) -> None:
    """Foreign keys take a breaker's seat and games along."""
    db.session.execute(delete(Player).where(Player.id.in_(select(Member.breaker_id).where(which))))


def _check_room_to_own(player_id: int, who_owns: str) -> None:
    owned = db.session.scalars(select(func.count()).where(Group.owner_id == player_id)).one()
    if owned >= MOST_OWNED:
        raise GroupError(f"{who_owns} {MOST_OWNED} groups, which is the most. One must be deleted first.")
