"""A group's seats: joining, leaving, and being let back in."""

import secrets
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam, delete, exists, func, select

from webapp.names import BadNameError, name_key, read_name
from webapp.storage.database import db
from webapp.storage.games.models import GameRecord
from webapp.storage.groups import groups
from webapp.storage.groups.groups import GroupError
from webapp.storage.groups.models import Group, Member, SeatRequest
from webapp.storage.players.models import Player

MOST_MEMBERS = 250
_REQUEST_NUMBERS = range(100, 1000)

_SEAT = select(Member).filter_by(group_id=bindparam("group_id"), player_id=bindparam("player_id"))


class NameInUseError(BadNameError):
    def __init__(self, holder: Member) -> None:
        super().__init__(f"Someone in this group is already called {holder.name}.")
        self.holder_name = holder.name


def seat_of(group: Group, player: Player | None) -> Member | None:
    seat = _seat_even_if_left(group, player.id) if player else None
    return seat if seat and seat.name else None


def find(group: Group, member_id: int | None) -> Member | None:
    member = db.session.get(Member, member_id) if member_id else None
    return member if member and member.group_id == group.id and member.name else None


def called(group: Group, name: str) -> Member | None:
    return db.session.scalar(select(Member).filter_by(group_id=group.id, name_key=name_key(name)))


def all_in(group: Group) -> Sequence[Member]:
    """In the order of joining, so that nobody's tile moves when another comes in."""
    query = select(Member).where(Member.group_id == group.id, Member.name.is_not(None))
    return db.session.scalars(query.order_by(Member.id)).all()


def by_name(group: Group) -> list[Member]:
    return sorted(all_in(group), key=lambda member: member.name_key or "")


def join(group: Group, player: Player, text: str, now: datetime) -> None:
    name = _free_name(group, text)
    if not group.door_is_open and player.id != group.owner_id:
        raise GroupError("The door is closed to new members, and nobody here has that name.")
    taken = db.session.scalars(select(func.count(Member.name)).where(Member.group_id == group.id)).one()
    if taken >= MOST_MEMBERS:
        raise GroupError(f"This group is full: it has room for {MOST_MEMBERS} members.")
    member = _seat_even_if_left(group, player.id) or Member(
        group_id=group.id, player_id=player.id, breaker=Player(created_at=now)
    )
    member.name, member.name_key = name, name_key(name)
    db.session.add(member)
    drop_request(group, player.id)


def rename(group: Group, member: Member, text: str) -> None:
    name = _free_name(group, text, member)
    member.name, member.name_key = name, name_key(name)


def leave(member: Member) -> None:
    """Also for one who is removed."""
    db.session.execute(delete(SeatRequest).filter_by(member_id=member.id))
    has_played = db.session.scalar(select(exists().where(GameRecord.player_id == member.breaker_id)))
    if has_played and member.player_id:
        member.name = member.name_key = None
    else:
        groups.delete_seats(Member.id == member.id)


def vacate(member: Member) -> None:
    """The name and its results stay, for whomever the owner lets back in."""
    member.player_id = None


def requests_in(group: Group) -> Sequence[SeatRequest]:
    query = select(SeatRequest).filter_by(group_id=group.id)
    return db.session.scalars(query.order_by(SeatRequest.member_id, SeatRequest.number)).all()


def request_by(group: Group, player_id: int) -> SeatRequest | None:
    return db.session.get(SeatRequest, (group.id, player_id))


def ask_for(group: Group, member: Member, player: Player) -> None:
    """In place of any other seat that the player has asked for."""
    earlier = request_by(group, player.id)
    if earlier and earlier.member_id == member.id:
        return
    taken = {each.number for each in requests_in(group)}
    if len(taken) >= MOST_MEMBERS:
        raise GroupError("Too many are waiting to be let back in. Tell the group's owner.")
    drop_request(group, player.id)
    number = secrets.choice(sorted(set(_REQUEST_NUMBERS) - taken))
    db.session.add(SeatRequest(group_id=group.id, player_id=player.id, member=member, number=number))


def drop_request(group: Group, player_id: int) -> None:
    db.session.execute(delete(SeatRequest).filter_by(group_id=group.id, player_id=player_id))


def let_in(group: Group, asked: SeatRequest) -> None:
    """The seat changes hands. Its last holder is out, and so is anyone else who asked for it."""
    member, player_id = asked.member, asked.player_id
    db.session.execute(delete(SeatRequest).filter_by(member_id=member.id))
    groups.delete_seats((Member.group_id == group.id) & (Member.player_id == player_id))
    member.player_id = player_id


def _seat_even_if_left(group: Group, player_id: int) -> Member | None:
    return db.session.scalar(_SEAT, {"group_id": group.id, "player_id": player_id})


def _free_name(group: Group, text: str, for_member: Member | None = None) -> str:
    name = read_name(text)
    if (holder := called(group, name)) and holder is not for_member:
        raise NameInUseError(holder)
    return name
