"""A group's front page: the room's view for its owner, and a waiting screen for a member."""

from typing import Any

from flask import Blueprint, Response, make_response, render_template, request, url_for

from webapp.pages.groups import access, tiles
from webapp.pages.groups.access import Visit
from webapp.pages.groups.tiles import RoundView
from webapp.rules import STANDARD, Code, RuleError, Rules
from webapp.storage.groups import group_members, group_rounds, groups
from webapp.storage.groups.groups import GroupError
from webapp.web import forms, htmx, links, polling, returning, visitor
from webapp.web.once import answer

blueprint = Blueprint("room", __name__, url_prefix=access.PREFIX)


@blueprint.get("")
def show(key: str) -> Response:
    visit = access.as_anyone(key)
    if visit.is_owner:
        return _draw_room(visit)
    if htmx.wants_fragment():  # A room's view, of a group that has been handed on.
        return htmx.go_to(visit.home)
    if asked := visit.seat_request:
        return make_response(render_template("groups/asking.html", **following(visit), asked=asked))
    visit.check_inside()
    if round_ := visit.round_to_play:
        return htmx.go_to(url_for("groups.round.board", key=key, number=round_.number))
    returning.remember(visit.home)
    view = RoundView.of(visit.group, visit.latest_round) if visit.latest_round else None
    return make_response(render_template("groups/waiting.html", **following(visit), view=view))


@blueprint.get("/news")
def news(key: str) -> Response:
    """What a member's screens poll. It says only that it is time to look at the front page again."""
    if group := groups.find(key):
        polling.stop_if_unchanged(Visit(group, visitor.viewer()).stage())
    return htmx.go_to(url_for(".show", key=key))


@blueprint.get("/rounds/<number:number>")
def show_round(key: str, number: int) -> Response:
    visit = access.as_anyone(key)
    if htmx.wants_fragment() and request.args.get("stage") != visit.stage():
        return htmx.go_to(visit.home)
    visit.check_inside()
    polling.stop_if_unchanged(str(visit.group.version))
    view = RoundView.of(visit.group, visit.round(number))
    template = "groups/_round_live.html" if htmx.wants_fragment() else "groups/round.html"
    return make_response(render_template(template, **following(visit), view=view))


@blueprint.post("/rounds/<number:number>/start")
def start_round(key: str, number: int) -> Response:
    try:
        with access.owners_change(key) as (visit, receipt):
            latest = visit.latest_round
            if latest and (latest.is_open or latest.number >= number):
                receipt.notice = f"Round {latest.number} had already been started."
            else:
                level, rules = forms.read_rules(request.form)
                group_rounds.start(visit.group, level, rules, _typed_code(rules), visitor.now())
    except (RuleError, GroupError) as refusal:
        return _draw_room(access.as_owner(key), str(refusal))
    return answer(receipt)


@blueprint.post("/rounds/<number:number>/end")
def end_round(key: str, number: int) -> Response:
    with access.owners_change(key) as (visit, receipt):
        if (round_ := visit.round(number)).is_open:
            group_rounds.end(round_, visitor.now())
    return answer(receipt)


def following(visit: Visit) -> dict[str, Any]:
    """What a page needs in order to move on with the group."""
    return {"group": visit.group, "seat": visit.seat, "is_owner": visit.is_owner, "stage": visit.stage()}


def _typed_code(rules: Rules) -> Code | None:
    text = request.form.get("secret", "")
    try:
        return rules.read_code(text) if text.strip() else None
    except RuleError as error:
        # The usual reasons name a digit, and the whole room may be reading.
        wanted = f"type {rules.pegs} digits from {rules.symbols_in_words}"
        repeats = "" if rules.repeats else ", all different"
        raise RuleError(f"That code does not fit this board: {wanted}{repeats}.") from error


def _draw_room(visit: Visit, reason: str | None = None) -> Response:
    """A poll redraws only the tiles, so a code being typed beside them stays. Other news loads a new page."""
    group, latest = visit.group, visit.latest_round
    invitation = groups.invitation(group, visitor.now())
    stage = polling.version_of(visit.stage(), group.door_is_open, invitation and invitation.code)
    if htmx.wants_fragment() and request.args.get("stage") != stage:
        return htmx.go_to(visit.home)
    polling.stop_if_unchanged(str(group.version))

    view = RoundView.of(group, latest) if latest else None
    live = following(visit) | {
        "stage": stage,
        "view": view,
        "tiles": view.tiles if view else tiles.lobby(group),
        "seat_requests": group_members.requests_in(group),
    }
    if htmx.wants_fragment():
        return make_response(render_template("groups/_room_live.html", **live))
    returning.remember(visit.home)
    level, rules = (view.level, view.rules) if view else (STANDARD, STANDARD.rules)
    last_chosen = forms.rules_fields(None, rules) | forms.rules_fields(level, rules)
    html = render_template(
        "groups/room.html",
        **live,
        link=invitation and links.to_invitation(invitation),
        may_play=visit.round_to_play is not None,
        is_guest=visit.is_guest,
        chosen={name: request.form.get(name, value) for name, value in last_chosen.items()},
        was_typed=bool(request.form.get("secret")),
        reason=reason,
    )
    return make_response(html, 422 if reason else 200)
