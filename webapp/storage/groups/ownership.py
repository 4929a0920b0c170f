"""A group passes to another player: to a member, or from a guest to whoever the guest turns out to be."""

from collections.abc import Container, Sequence

from sqlalchemy import exists, select, update

from webapp.language import Message
from webapp.storage.database import db
from webapp.storage.groups import group_members, groups, seat_requests
from webapp.storage.groups.groups import GroupError
from webapp.storage.groups.models import Group, GroupRound, Member
from webapp.storage.players.models import Player, SignIn


def hand_on(group: Group, heir: Member) -> None:
    can_come_back = Player.name.is_not(None) | exists().where(SignIn.player_id == Player.id)
    player_id = db.session.scalar(select(Player.id).where(Player.id == heir.player_id, can_come_back))
    if player_id is None or heir.is_gone or heir.is_set_aside:
        raise GroupError(Message("{name} is on no device just now. Let them back in first.", name=heir.name))
    if len(groups.owned_by(player_id)) >= groups.MOST_OWNED:
        raise GroupError(Message("{name} owns too many groups to take another.", name=heir.name))
    group.owner_id = player_id
    groups.reload_screens(group)


def held_by(guest: Player) -> Sequence[tuple[Group, str | None]]:
    """Each group that the guest owns or is in, with their name there."""
    is_theirs = (Member.group_id == Group.id) & (Member.player_id == guest.id) & ~Member.is_gone
    query = select(Group, Member.name).outerjoin(Member, is_theirs).where(groups.is_of(guest))
    return [(group, name) for group, name in db.session.execute(query.order_by(Group.id))]


def bring_along(guest: Player, player: Player, keys: Container[str]) -> None:
    """A player who has a name in one of these groups already keeps that one, and the guest keeps theirs."""
    for key in [group.key for group, _name in held_by(guest) if group.key in keys]:
        if (found := groups.lock(key, guest)) is None:
            continue
        group, member = found.group, found.member
        if group.owner_id == guest.id:
            group.owner_id = player.id
        if member and not group_members.has_name(group, player):
            member.player_id = player.id
            seat_requests.drop(group, player.id)
        typed = update(GroupRound).filter_by(group_id=group.id, maker_id=guest.id)
        db.session.execute(typed.values(maker_id=player.id))
