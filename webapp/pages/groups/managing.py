"""A group's settings: the door, the code and the members for its owner, and a member's own name."""

from flask import Response, abort, request, url_for

from webapp.names import BadNameError
from webapp.pages.groups import blueprint
from webapp.pages.groups.access import as_member, as_owner, locked, owners_change
from webapp.storage.groups import group_members, groups, ownership, seat_requests
from webapp.storage.groups.groups import GroupError
from webapp.storage.groups.models import SeatRequest
from webapp.storage.learn import path
from webapp.web import forms, visitor
from webapp.web.notices import Notice
from webapp.web.once import answer, once


@blueprint.get("/settings")
def settings(key: str, reason: str | None = None) -> Response:
    access = as_member(key)
    members = group_members.by_name(access.group) if access.is_owner else ()
    return forms.render(
        "groups/settings.html" if access.is_owner else "groups/membership.html",
        **access.context(),
        members=members,
        stages_done=path.stages_done(member.player_id for member in members if member.player_id),
        reason=reason,
    )


@blueprint.post("/title")
def retitle(key: str) -> Response:
    try:
        with owners_change(key, then=".settings") as (access, receipt):
            access.group.title = groups.read_title(request.form.get("title", ""))
            groups.reload_screens(access.group)
            receipt.notice = Notice.TITLE_CHANGED.name
    except BadNameError as refusal:
        return settings(key, str(refusal))
    return answer(receipt)


@blueprint.post("/door")
def move_door(key: str) -> Response:
    with owners_change(key, then=".settings") as (access, receipt):
        access.group.door_is_open = forms.is_on(request.form.get("open"))
    return answer(receipt)


@blueprint.post("/code")
def change_code(key: str) -> Response:
    with owners_change(key) as (access, receipt):
        groups.change_code(access.group, visitor.now())
        seat_requests.refuse(SeatRequest.group_id == access.group.id)  # They came with the old code.
        receipt.notice = Notice.CODE_CHANGED.name
    return answer(receipt)


@blueprint.get("/members/<number:member_id>")
def show_member(key: str, member_id: int, reason: str | None = None) -> Response:
    access = as_owner(key)
    member = access.find_member(member_id)
    return forms.render("groups/member.html", **access.context(), member=member, reason=reason)


@blueprint.post("/members/<number:member_id>")
def rename(key: str, member_id: int) -> Response:
    """The owner changes any name, and a member their own."""
    try:
        with once() as receipt:
            access = locked(key, visitor.lock_player())
            if not (access.member and access.member.id == member_id):
                access.check_owner()
            group_members.rename(access.group, access.find_member(member_id), request.form.get("name", ""))
            receipt.address, receipt.notice = url_for(".settings", key=key), Notice.MEMBER_RENAMED.name
    except BadNameError as refusal:
        return (
            show_member(key, member_id, str(refusal))
            if as_member(key).is_owner
            else settings(key, str(refusal))
        )
    return answer(receipt)


@blueprint.post("/members/<number:member_id>/remove")
def remove(key: str, member_id: int) -> Response:
    with owners_change(key, then=".settings") as (access, receipt):
        access.find_member(member_id).is_gone = True
        receipt.notice = Notice.MEMBER_REMOVED.name
    return answer(receipt)


@blueprint.post("/members/<number:member_id>/erase")
def erase(key: str, member_id: int) -> Response:
    with owners_change(key, then=".settings") as (access, receipt):
        group_members.erase(access.find_member(member_id))
        receipt.notice = Notice.MEMBER_ERASED.name
    return answer(receipt)


@blueprint.post("/members/<number:member_id>/hand-on")
def hand_on(key: str, member_id: int) -> Response:
    try:
        with owners_change(key) as (access, receipt):
            ownership.hand_on(access.group, access.find_member(member_id))
            receipt.address, receipt.notice = url_for("groups.index"), Notice.GROUP_HANDED_ON.name
    except GroupError as refusal:
        abort(409, str(refusal))
    return answer(receipt)


@blueprint.post("/leave")
def leave(key: str) -> Response:
    with once() as receipt:
        access = locked(key, visitor.lock_player())
        access.check_inside()
        if access.member:
            access.member.is_gone = True
        receipt.address, receipt.notice = url_for("groups.index"), Notice.GROUP_LEFT.name
    return answer(receipt)


@blueprint.post("/delete")
def delete(key: str) -> Response:
    with owners_change(key) as (access, receipt):
        steps = groups.remove(access.group)
        receipt.address, receipt.notice = url_for("groups.index"), Notice.GROUP_DELETED.name
    groups.clear_away(steps)
    return answer(receipt)
