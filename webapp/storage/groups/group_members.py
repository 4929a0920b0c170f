"""A group's members. A name keeps its results for good: a new name is a new member, with nothing."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete, exists, func, select, update

from webapp.language import Message
from webapp.names import BadNameError, name_key, read_name
from webapp.storage.database import db
from webapp.storage.database.base import new_key
from webapp.storage.games.models import GameRecord
from webapp.storage.groups import groups, seat_requests
from webapp.storage.groups.groups import GroupError
from webapp.storage.groups.models import Group, Member, MemberTotals, RequestState, SeatRequest
from webapp.storage.players.models import Player

MOST_MEMBERS = 250  # Those who are gone count too, while their results are kept.

# A member who left without playing, or was erased, is hidden. Their row is kept only for `former_name`.
IS_LISTED = ~Member.is_gone | exists().where(GameRecord.player_id == Member.breaker_id).correlate(Member)


class NameInUseError(BadNameError):
    def __init__(self, holder: Member) -> None:
        super().__init__(Message("Someone in this group is already called {name}.", name=holder.name))
        self.holder_name = holder.name


def former_name(group: Group, player: Player) -> str | None:
    """What a player who is not in the group was called here: "" if that name has been erased."""
    request = seat_requests.by_player(group, player.id)
    if request and request.state == RequestState.REPLACED:
        return request.member.name
    query = select(Member.name).filter_by(group_id=group.id, player_id=player.id)
    return db.session.scalar(query.order_by(Member.is_gone, Member.id.desc()).limit(1))


def has_name(group: Group, player: Player) -> bool:
    """Even one that is set aside."""
    query = select(Member.id).filter_by(group_id=group.id, player_id=player.id, is_gone=False)
    return db.session.scalar(query) is not None


def latest_name(player: Player) -> str | None:
    """What the player is called in the group that they joined last."""
    query = select(Member.name).filter_by(player_id=player.id, is_gone=False)
    return db.session.scalar(query.order_by(Member.id.desc()).limit(1))


def find(group: Group, member_id: int) -> Member | None:
    query = select(Member).filter_by(group_id=group.id, id=member_id)
    return db.session.scalar(query.where(Member.name != ""))


def called(group: Group, name: str) -> Member | None:
    return db.session.scalar(select(Member).filter_by(group_id=group.id, name_key=name_key(name)))


def by_name(group: Group) -> Sequence[Member]:
    query = select(Member).where(Member.group_id == group.id, IS_LISTED)
    return sorted(db.session.scalars(query), key=lambda member: member.name_key)


def join(group: Group, player: Player, text: str, now: datetime) -> None:
    """A player who rejoins under their old name gets their results back, so cannot replay a round."""
    name = read_name(text)
    may_enter = group.door_is_open or player.id == group.owner_id
    member = called(group, name)
    if member and member.player_id == player.id and may_enter and not member.is_set_aside:
        member.is_gone = False
    else:
        _free_name(group, name)
        if not may_enter:
            raise GroupError(Message("The door is closed to new members, and nobody here has that name."))
        _make_room(group)
        member = Member(group_id=group.id, player_id=player.id, breaker=Player(created_at=now))
    member.name, member.name_key = name, name_key(name)
    db.session.add(member)
    seat_requests.drop(group, player.id)


def rename(group: Group, member: Member, text: str) -> None:
    name = read_name(text)
    if name_key(name) != member.name_key:
        _free_name(group, name)
    member.name, member.name_key, member.reload_revision = name, name_key(name), group.revision


def set_aside(guest: Player) -> None:
    """Their results stay. In a group of their own so does their name, since nobody else could let them in."""
    owned = select(Group.id).filter_by(owner_id=guest.id)
    theirs = update(Member).where(Member.player_id == guest.id, Member.group_id.not_in(owned))
    db.session.execute(theirs.values(is_set_aside=True))


def erase(member: Member) -> None:
    db.session.execute(delete(GameRecord).filter_by(player_id=member.breaker_id))
    db.session.execute(delete(MemberTotals).filter_by(breaker_id=member.breaker_id))
    seat_requests.refuse(SeatRequest.member_id == member.id)
    member.name, member.name_key, member.is_gone = "", new_key(), True
    db.session.flush()


def _free_name(group: Group, name: str) -> None:
    if holder := called(group, name):
        if db.session.scalar(select(IS_LISTED).where(Member.id == holder.id)):
            raise NameInUseError(holder)
        erase(holder)


def _make_room(group: Group) -> None:
    count = select(func.count()).where(Member.group_id == group.id)
    if db.session.scalars(count).one() >= MOST_MEMBERS:
        groups.erase_members((Member.group_id == group.id) & ~IS_LISTED)
        if db.session.scalars(count).one() >= MOST_MEMBERS:
            raise GroupError(Message("This group is full: it has room for {most} names.", most=MOST_MEMBERS))
