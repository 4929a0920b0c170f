"""The way in: a name is taken, or asked for again on another device."""

from flask import Blueprint, Response, make_response, render_template, request, url_for

from webapp.names import BadNameError
from webapp.pages.groups import access
from webapp.pages.groups.access import Visit
from webapp.pages.joining import inviting
from webapp.storage.groups import group_members, groups
from webapp.storage.groups.group_members import NameInUseError
from webapp.storage.groups.groups import GroupError
from webapp.storage.players.models import Player
from webapp.web import forms, htmx, visitor
from webapp.web.once import answer

blueprint = Blueprint("door", __name__, url_prefix=access.PREFIX)


@inviting.opens(groups.INVITATION_KIND)
def door(key: str) -> Response:
    if request.method == "GET":
        return _draw_door(key)
    action, name = request.form.get("action"), request.form.get("name", "")
    try:
        with visitor.acting() as player:
            visit = access.lock(key, player)
            if action == "vacate":
                if visit.seat and visit.seat.id == forms.whole_number(request.form.get("seat")):
                    group_members.vacate(visit.seat)
                return htmx.go_to(request.script_root + request.path)
            if visit.seat is None:
                _take_seat(visit, player, name, is_returning=action == "ask")
    except NameInUseError as refusal:
        return _draw_door(key, str(refusal), refusal.holder_name)
    except (BadNameError, GroupError) as refusal:
        return _draw_door(key, str(refusal))
    visit = access.as_anyone(key)
    if visit.seat and (round_ := visit.round_to_play):
        return htmx.go_to(url_for("groups.round.board", key=key, number=round_.number))
    return htmx.go_to(visit.home)


@blueprint.route("/join", methods=["GET", "POST"])
def own_door(key: str) -> Response:
    """The owner needs no code to play too."""
    access.as_owner(key)
    return door(key)


@blueprint.post("/requests/<number:player_id>")
def judge_request(key: str, player_id: int) -> Response:
    """The owner's word on somebody who asks for a member's seat."""
    with access.owners_change(key) as (visit, receipt):
        asked = group_members.request_by(visit.group, player_id)
        # The asker may have picked another name since the owner's screen was drawn.
        if asked is None or asked.member_id != forms.whole_number(request.form.get("member")):
            receipt.notice = "They are no longer asking for that name."
        elif request.form.get("action") == "let-in":
            receipt.notice = "They are back in."
            group_members.let_in(visit.group, asked)
        else:
            group_members.drop_request(visit.group, player_id)
    return answer(receipt)


def _take_seat(visit: Visit, player: Player, name: str, is_returning: bool) -> None:
    if not is_returning:
        group_members.join(visit.group, player, name, visitor.now())
    elif member := group_members.called(visit.group, name):
        group_members.ask_for(visit.group, member, player)
    else:
        raise GroupError("Nobody in this group has that name any more.")


def _draw_door(key: str, reason: str | None = None, taken_name: str | None = None) -> Response:
    visit = access.as_anyone(key)
    # Through an open door anyone with the code could join and read the names. A closed one shows none.
    is_picking = "again" in request.args and visit.group.door_is_open
    html = render_template(
        "groups/door.html",
        group=visit.group,
        seat=visit.seat,
        is_owner=visit.is_owner,
        is_guest=visit.is_guest,
        name=request.form.get("name", (visit.player and visit.player.name) or ""),
        names=[member.name for member in group_members.by_name(visit.group)] if is_picking else None,
        reason=reason,
        taken_name=taken_name,
    )
    return make_response(html, 422 if reason else 200)
