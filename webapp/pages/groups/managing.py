"""A group's settings: the door, the code and the members for its owner, and the way out for everyone."""

from flask import Blueprint, Response, abort, make_response, render_template, request, url_for

from webapp.names import BadNameError
from webapp.pages.groups import access
from webapp.storage.groups import group_members, groups
from webapp.storage.groups.groups import GroupError
from webapp.web import forms, visitor
from webapp.web.once import answer, once

blueprint = Blueprint("settings", __name__, url_prefix=access.PREFIX)


@blueprint.get("/settings")
def show(key: str, reason: str | None = None) -> Response:
    visit = access.as_member(key)
    if not visit.is_owner:
        return make_response(render_template("groups/membership.html", group=visit.group, seat=visit.seat))
    html = render_template(
        "groups/settings.html",
        group=visit.group,
        members=group_members.by_name(visit.group),
        is_guest=visit.is_guest,
        title=request.form.get("title", visit.group.title),
        reason=reason,
    )
    return make_response(html, 422 if reason else 200)


@blueprint.post("/title")
def retitle(key: str) -> Response:
    try:
        with access.owners_change(key, then=".show") as (visit, receipt):
            visit.group.title = groups.read_title(request.form.get("title", ""))
            receipt.notice = "The title is changed."
    except BadNameError as refusal:
        return show(key, str(refusal))
    return answer(receipt)


@blueprint.post("/door")
def move_door(key: str) -> Response:
    with access.owners_change(key, then=".show") as (visit, receipt):
        visit.group.door_is_open = forms.is_on(request.form.get("open"))
    return answer(receipt)


@blueprint.post("/code")
def change_code(key: str) -> Response:
    with access.owners_change(key) as (visit, receipt):
        groups.change_code(visit.group, visitor.now())
        receipt.notice = "Here is the new code. Everyone who has joined stays in."
    return answer(receipt)


@blueprint.get("/members/<number:member_id>")
def show_member(key: str, member_id: int, reason: str | None = None) -> Response:
    visit = access.as_owner(key)
    member = visit.member(member_id)
    name = request.form.get("name", member.name)
    html = render_template(
        "groups/member.html", group=visit.group, seat=visit.seat, member=member, name=name, reason=reason
    )
    return make_response(html, 422 if reason else 200)


@blueprint.post("/members/<number:member_id>")
def rename(key: str, member_id: int) -> Response:
    try:
        with access.owners_change(key, then=".show") as (visit, receipt):
            member = visit.member(member_id)
            group_members.rename(visit.group, member, request.form.get("name", ""))
            receipt.notice = "The name is changed."
    except BadNameError as refusal:
        return show_member(key, member_id, str(refusal))
    return answer(receipt)


@blueprint.post("/members/<number:member_id>/remove")
def remove(key: str, member_id: int) -> Response:
    with access.owners_change(key, then=".show") as (visit, receipt):
        group_members.leave(visit.member(member_id))
        receipt.notice = "They are out of the group."
    return answer(receipt)


@blueprint.post("/members/<number:member_id>/hand-on")
def hand_on(key: str, member_id: int) -> Response:
    try:
        with access.owners_change(key) as (visit, receipt):
            groups.hand_on(visit.group, visit.member(member_id))
            receipt.address, receipt.notice = url_for("groups.index"), "The group has its new owner."
    except GroupError as refusal:
        abort(409, str(refusal))
    return answer(receipt)


@blueprint.post("/leave")
def leave(key: str) -> Response:
    with once() as receipt:
        visit = access.lock(key, visitor.lock_player())
        visit.check_inside()
        if visit.seat:
            group_members.leave(visit.seat)
        receipt.address, receipt.notice = url_for("groups.index"), "You have left the group."
    return answer(receipt)


@blueprint.post("/delete")
def delete(key: str) -> Response:
    with access.owners_change(key) as (visit, receipt):
        groups.remove(visit.group)
        receipt.address, receipt.notice = url_for("groups.index"), "The group is deleted."
    return answer(receipt)
