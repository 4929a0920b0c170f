"""/groups: your groups, and the form that makes one."""

from flask import Blueprint, Response, request, url_for

from webapp.names import BadNameError
from webapp.storage.database.paging import Page
from webapp.storage.groups import groups, seat_requests
from webapp.web import forms, paging, visitor
from webapp.web.once import answer, once

blueprint = Blueprint("groups", __name__, url_prefix="/groups")


@blueprint.get("")
def index(reason: str | None = None) -> Response:
    viewer = visitor.viewer()
    page = groups.page_of(viewer, paging.page_number()) if viewer else Page()
    waited_for = seat_requests.groups_waiting_for(viewer) if viewer else set()
    return forms.render("groups/index.html", page=page, viewer=viewer, waited_for=waited_for, reason=reason)


@blueprint.post("")
def create() -> Response:
    try:
        with once() as receipt:
            group = groups.create(visitor.lock_player(), request.form.get("title", ""), visitor.now())
            receipt.address = url_for("group.home", key=group.key)
    except (BadNameError, groups.GroupError) as refusal:
        return index(str(refusal))
    return answer(receipt)
