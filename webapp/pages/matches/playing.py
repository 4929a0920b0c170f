"""The path of a move in a match: parse, load, play, save, draw. A poll takes the last step alone, or none."""

from flask import Response, flash, make_response, render_template, request, url_for
from werkzeug.exceptions import Forbidden, NotFound

from webapp.match import Match
from webapp.pages.matches import access, moves, seating, stages
from webapp.pages.matches.access import Visit
from webapp.rules import Feedback, OutOfDateError, RuleError
from webapp.storage.matches import matches
from webapp.web import htmx, polling, returning, visitor
from webapp.web.remarks import Remark, tapped_pegs, typed_guess

_OUT_OF_DATE = "This sheet was out of date, so nothing was played. Here is the match as it stands."


def show(key: str) -> Response:
    if request.method == "POST":
        return _move(key)
    if not polling.is_poll():
        return _draw(access.load_visible(key), stages.Wish.asked())
    if pulse := matches.pulse(key):
        polling.stop_if_unchanged(stages.version_of(pulse))
    try:
        return _draw(access.load_visible(key))
    except (Forbidden, NotFound):
        return access.go_to_match(key)  # A whole page says why, and polls no more.


def _move(key: str) -> Response:
    try:
        with visitor.acting_browser():
            visit = access.lock_own(key)
            if visit.record.awaited_seat is not None:
                raise OutOfDateError
            before = visit.record.match
            if moved := moves.play_once(before, visit.own):
                matches.save(visit.record, moved, visitor.now())
    except RuleError as refusal:
        return _draw(access.load_visible(key), stages.Wish.asked(), Remark(422, str(refusal), typed_guess()))
    except moves.DoubtfulCodeError as doubt:
        return _draw(access.load_visible(key), stages.Wish(doubt=doubt), Remark(422))
    except moves.AlreadyHiddenError:
        if htmx.wants_fragment():
            return _draw(access.load_visible(key), stages.Wish(hid_twice=True))
        return htmx.go_to(url_for(".show", key=key, hid_twice=1))
    except OutOfDateError:
        return _bring_up_to_date(key)
    has_new_player = moved is not None and moved.over and seating.switch_to_first_player(visit.record)
    if has_new_player or not htmx.wants_fragment():
        return access.go_to_match(key)
    return _draw(visit, match=moved or before)


def _bring_up_to_date(key: str) -> Response:
    if "secret" in request.form and htmx.wants_fragment():
        # A new page, or the refused code would stay in the row for the other player to peek at.
        flash(_OUT_OF_DATE)
        return access.go_to_match(key)
    return _draw(access.load_visible(key), remark=Remark(409, _OUT_OF_DATE))


def _draw(
    visit: Visit, wish: stages.Wish | None = None, remark: Remark | None = None, match: Match | None = None
) -> Response:
    """`match` spares a second replay."""
    remark = remark or Remark()
    if not htmx.wants_fragment():
        returning.remember(url_for(".show", key=visit.record.key))
    scene = stages.Scene.of(visit, match or visit.record.match, wish or stages.Wish())
    html = render_template(
        "matches/_match.html" if htmx.wants_fragment() else "matches/page.html",
        match=scene.match,
        scene=scene,
        remark=remark,
        refused_pegs=tapped_pegs() if remark.status == 422 else dict.fromkeys(Feedback._fields),
        is_fragment=htmx.wants_fragment(),
    )
    return make_response(html, remark.status)
