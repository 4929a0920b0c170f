"""A group's front page: the room's view for its owner, and a waiting screen for a member."""

from typing import Any

from flask import Response, make_response, render_template, request, url_for

from webapp.language import Message, _
from webapp.pages.groups import blueprint
from webapp.pages.groups.access import GroupAccess, as_anyone, as_owner, owners_change
from webapp.pages.groups.tiles import RoundView
from webapp.rules import STANDARD, Code, RuleError, Rules
from webapp.storage.groups import group_rounds, groups
from webapp.storage.groups.groups import GroupError
from webapp.storage.groups.models import GroupRound
from webapp.web import forms, htmx, links, paging, polling, returning, visitor
from webapp.web.notices import Notice
from webapp.web.once import answer
from webapp.wording.games import rules_in_a_line

TILES_FOR_THE_ROOM = 40
TILES_FOR_A_MEMBER = 12


@blueprint.get("")
def home(key: str) -> Response:
    access = as_anyone(key)
    access.answer_poll()
    if access.is_owner:
        return _draw_room(access)
    if asked := access.seat_request():
        return make_response(render_template("groups/asking.html", **access.context(), asked=asked))
    access.check_inside()
    if round_ := access.round_to_play:
        return htmx.go_to(url_for("group.board", key=key, number=round_.number))
    returning.remember(access.home)
    context = _watching(access, access.latest_round)
    return make_response(render_template("groups/round.html", **context, is_front_page=True))


@blueprint.get("/news")
def news(key: str) -> Response:
    """What a page polls if it shows no round. The owner is told who asks to come back in."""
    access = as_anyone(key)
    is_same_round = access.latest_round and access.latest_round.number == request.args.get("after", type=int)
    if is_same_round and polling.is_poll() and access.member and not access.is_owner:
        return Response(status=204)  # A review stays when its round ends, until the next one starts.
    access.answer_poll()
    if not polling.is_poll():
        return htmx.go_to(access.home)
    return make_response(render_template("groups/_news.html", **access.context()))


@blueprint.get("/rounds/<number:number>")
def show_round(key: str, number: int) -> str:
    access = as_anyone(key)
    latest = access.latest_round
    access.answer_poll(
        shows_guesses=bool(access.member and latest and latest.is_open and latest.number == number)
    )
    access.check_inside()
    template = "groups/_live.html" if polling.is_poll() else "groups/round.html"
    return render_template(template, **_watching(access, access.round(number)), is_front_page=False)


@blueprint.post("/rounds/<number:number>/start")
def start_round(key: str, number: int) -> Response:
    try:
        with owners_change(key) as (access, receipt):
            latest = access.latest_round
            if latest and (latest.is_open or latest.number >= number):
                receipt.notice = Notice.ROUND_ALREADY_STARTED.name
            else:
                level, rules = forms.read_rules(request.form)
                next_number = latest.number + 1 if latest else 1
                group_rounds.start(access.group, next_number, level, rules, _typed_code(rules), visitor.now())
    except (RuleError, GroupError) as refusal:
        return _draw_room(as_owner(key), str(refusal))
    return answer(receipt)


@blueprint.post("/rounds/<number:number>/end")
def end_round(key: str, number: int) -> Response:
    with owners_change(key) as (access, receipt):
        if (round_ := access.round(number)).is_open:
            group_rounds.end(access.group, round_, visitor.now())
    return answer(receipt)


def _typed_code(rules: Rules) -> Code | None:
    text = request.form.get("secret", "")
    try:
        return rules.read_code(text) if text.strip() else None
    except RuleError as error:
        # The usual message quotes a digit of the code, and this screen may be on a projector.
        raise RuleError(
            Message("That code does not fit this board. {rules}.", rules=rules_in_a_line(rules))
        ) from error


def _watching(access: GroupAccess, round_: GroupRound | None) -> dict[str, Any]:
    """The context of `_live.html`."""
    if round_ is None:
        return access.context() | {"view": None}
    page = paging.page_number()
    first, size = (None, TILES_FOR_THE_ROOM) if access.is_owner else (access.member, TILES_FOR_A_MEMBER)
    view = RoundView(access.group, round_, first, page, size)
    address = url_for(".show_round", key=access.group.key, number=round_.number, page=page)
    return access.context(shows_guesses=view.is_open) | {"view": view, "poll_address": address}


def _draw_room(access: GroupAccess, reason: str | None = None) -> Response:
    """A poll redraws only the tiles, so that a code being typed beside them stays."""
    group = access.group
    invitation = groups.invitation(group, visitor.now())
    way_in = f"{invitation.code if invitation else ''}-{'open' if group.door_is_open else 'closed'}"
    if polling.is_poll() and request.args.get("way-in") != way_in:
        return htmx.go_to(access.home)
    live: dict[str, Any] = _watching(access, access.latest_round) | {
        "poll_address": f"{access.home}?way-in={way_in}&page={paging.page_number()}",
        "joined": () if access.latest_round else group_rounds.attempts(group, None),
    }
    if polling.is_poll():
        return make_response(render_template("groups/_live.html", **live))
    returning.remember(access.home)
    view = live["view"]
    level, rules = (view.level, view.rules) if view else (STANDARD, STANDARD.rules)
    last_chosen = forms.rules_fields(None, rules) | forms.rules_fields(level, rules)
    return forms.render(
        "groups/room.html",
        **live,
        link=invitation and links.to_invitation(invitation),
        share_text=_("Join {title} on Codebreaker:", title=group.title),
        may_play=access.round_to_play is not None,
        is_guest=access.is_guest,
        chosen={name: request.form.get(name, value) for name, value in last_chosen.items()},
        was_typed=bool(request.form.get("secret")),
        reason=reason,
    )
