"""Asking for one's name on another device, and the owner's answer."""

import secrets
from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, select, update

from webapp.language import Message
from webapp.storage.database import db
from webapp.storage.groups.groups import GroupError
from webapp.storage.groups.models import Group, Member, RequestState, SeatRequest
from webapp.storage.players.models import Player

MOST_WAITING = 250
_NUMBERS = range(100, 1000)
_IS_WAITING = SeatRequest.state == RequestState.WAITING


def waiting_in(group: Group) -> Sequence[SeatRequest]:
    query = select(SeatRequest).where(SeatRequest.group_id == group.id, _IS_WAITING)
    return db.session.scalars(query.order_by(SeatRequest.member_id, SeatRequest.number)).all()


def groups_waiting_for(owner: Player) -> set[int]:
    """The ids of the owner's groups in which somebody waits."""
    query = select(Group.id).join(SeatRequest).where(Group.owner_id == owner.id, _IS_WAITING)
    return set(db.session.scalars(query))


def by_player(group: Group, player_id: int) -> SeatRequest | None:
    return db.session.get(SeatRequest, (group.id, player_id))


def ask(group: Group, member: Member, player: Player) -> None:
    """In place of any other name that the player has asked for."""
    waiting = waiting_in(group)
    if any(each.player_id == player.id and each.member is member for each in waiting):
        return
    if len(waiting) >= MOST_WAITING:
        raise GroupError(Message("Too many are waiting to be let back in. Tell the group's owner."))
    number = secrets.choice(sorted(set(_NUMBERS) - {each.number for each in waiting}))
    _store(member, player.id, RequestState.WAITING, number)


def let_in(group: Group, request: SeatRequest) -> None:
    """The name moves to the asker. Its last holder is out, and so is anyone else who asked for it."""
    member, player_id = request.member, request.player_id
    drop(group, player_id)
    refuse(SeatRequest.member_id == member.id)
    if member.player_id not in {None, player_id}:
        _store(member, member.player_id, RequestState.REPLACED)
    member.player_id, member.reload_revision = player_id, group.revision
    member.is_gone = member.is_set_aside = False


def refuse(which: ColumnElement[bool]) -> None:
    """The row stays, so that the asker's screen can say what happened."""
    db.session.execute(update(SeatRequest).where(which, _IS_WAITING).values(state=RequestState.REFUSED))


def drop(group: Group, player_id: int) -> None:
    db.session.execute(delete(SeatRequest).filter_by(group_id=group.id, player_id=player_id))


def _store(member: Member, player_id: int | None, state: RequestState, number: int = 0) -> None:
    identity = {"group_id": member.group_id, "player_id": player_id}
    db.session.merge(SeatRequest(**identity, member_id=member.id, number=number, state=state))
