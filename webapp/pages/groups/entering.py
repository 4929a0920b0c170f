"""Joining a group: under a new name, or by asking the owner for one's old name on another device."""

from flask import Response, flash, request, url_for

from webapp.language import Message, _
from webapp.names import BadNameError, name_key
from webapp.pages.groups import blueprint
from webapp.pages.groups.access import GroupAccess, as_anyone, as_owner, locked, owners_change
from webapp.pages.joining import inviting
from webapp.storage.groups import group_members, groups, seat_requests
from webapp.storage.groups.group_members import NameInUseError
from webapp.storage.groups.groups import GroupError
from webapp.storage.groups.models import RequestState
from webapp.storage.players import guests
from webapp.storage.players.models import Player
from webapp.web import forms, returning, visitor
from webapp.web.notices import Notice
from webapp.web.once import answer, once


@inviting.opens(groups.INVITATION_KIND)
def door(key: str) -> Response:
    if request.method == "GET":
        return _draw_door(key)
    action, name = request.form.get("action"), request.form.get("name", "")
    try:
        with once() as receipt:
            player = visitor.lock_player()
            access = locked(key, player)
            receipt.address = access.home
            if action == "someone-else":
                _make_way(player, _known_name(access))
                receipt.address = request.script_root + request.path
            elif access.member is None:
                _enter(access, player, name, is_returning=action == "ask")
                if access.is_owner and (round_ := access.round_to_play):
                    receipt.address = url_for("group.board", key=key, number=round_.number)
    except NameInUseError as refusal:
        return _draw_door(key, str(refusal), refusal.holder_name)
    except (BadNameError, GroupError) as refusal:
        return _draw_door(key, str(refusal))
    return answer(receipt)


@blueprint.route("/join", methods=["GET", "POST"])
def own_door(key: str) -> Response:
    """The owner needs no code to play too."""
    as_owner(key)
    return door(key)


@blueprint.post("/requests/<number:player_id>")
def judge_request(key: str, player_id: int) -> Response:
    """The owner accepts or refuses somebody who asks for a member's name."""
    with owners_change(key) as (access, receipt):
        receipt.address = returning.on_this_site(request.form.get("back")) or access.home
        asked = seat_requests.by_player(access.group, player_id)
        # The asker may have picked another name since the owner's screen was drawn.
        wanted = (RequestState.WAITING, forms.whole_number(request.form.get("member")))
        if asked is None or (asked.state, asked.member_id) != wanted:
            receipt.notice = Notice.NO_LONGER_ASKING.name
        elif request.form.get("action") == "let-in":
            receipt.notice = Notice.MEMBER_LET_IN.name
            seat_requests.let_in(access.group, asked)
        else:
            asked.state = RequestState.REFUSED
    return answer(receipt)


def _enter(access: GroupAccess, player: Player, name: str, is_returning: bool) -> None:
    group, made_way = access.group, None
    # Whoever had another name here is probably the next pupil on a shared device, so gets a new player.
    is_known = access.is_owner or name_key(name) == player.name_key
    if not is_known or group_members.has_name(group, player):
        former = group_members.former_name(group, player)
        if former is not None and name_key(former) != name_key(name):
            made_way, player = player, _make_way(player, former or None)
    if not is_returning:
        group_members.join(group, player, name, visitor.now())
    elif member := group_members.called(group, name):
        seat_requests.ask(group, member, player)
    else:
        raise GroupError(Message("Nobody in this group has that name any more."))
    if made_way and made_way.name:
        flash(_("You start afresh, as a guest. To be {name} again, use the menu.", name=made_way.name))


def _make_way(player: Player, known_as: str | None) -> Player:
    """Switch to a new guest. Earlier guests get a nickname, so that the menu can tell them apart."""
    for other in visitor.roster().players:
        if other is not player and not (other.name or other.nickname):
            other.nickname = group_members.latest_name(other)
    if player.name is None:
        group_members.set_aside(player)
    return guests.make_way(visitor.locked_browser(), player, known_as, visitor.now())


def _known_name(access: GroupAccess) -> str | None:
    """What whoever last used this device is called."""
    if access.member:
        return access.member.name
    return (access.player.name or group_members.latest_name(access.player)) if access.player else None


def _draw_door(key: str, reason: str | None = None, taken_name: str | None = None) -> Response:
    access = as_anyone(key)
    # Names are listed only while the door is open, when anyone with the code could join and see them anyway.
    is_picking = "again" in request.args and access.group.door_is_open
    members = group_members.by_name(access.group) if is_picking else ()
    known_name = _known_name(access)
    return forms.render(
        "groups/door.html",
        group=access.group,
        you=access.member,
        is_owner=access.is_owner,
        known_name=None if request.endpoint == "group.own_door" else known_name,
        name=request.form.get("name", known_name or ""),
        names=[member.name for member in members if not member.is_gone],
        reason=reason,
        taken_name=taken_name,
    )
