"""The path of a move in a match: load under the lock, read the move, play and save it, draw."""

from flask import Response, flash, make_response, render_template, request, url_for
from werkzeug.exceptions import Forbidden, NotFound

from webapp.language import _
from webapp.pages.matches import access, blueprint, moves, seating
from webapp.pages.matches.access import MatchAccess
from webapp.pages.matches.page import DoubtfulCode, MatchPage, PageOptions
from webapp.rules import Feedback, OutOfDateError, RuleError
from webapp.storage.matches import matches
from webapp.web import forms, htmx, polling, returning, visitor
from webapp.web.remarks import Remark, tapped_pegs, typed_guess


@blueprint.get("/<key:key>")
def show(key: str) -> Response:
    if not polling.is_poll():
        return draw(access.load_visible(key), PageOptions.read(request.args))
    polling.stop_if_unchanged(matches.revision_of(key))
    try:
        return draw(access.load_visible(key), PageOptions.read(request.args))
    except (Forbidden, NotFound):
        return access.go_to_match(key)  # A full page load shows the error, and stops the polling.


@blueprint.post("/<key:key>")
def move(key: str) -> Response:
    with visitor.acting_browser() as browser:
        seated = access.lock_own(key)
        was_open = seated.record.finished_at is None
        options, remark = _play_posted(seated)
        has_switched = was_open and seating.switch_to_first_player(browser, seated.record)
    if remark.status == 409 and "secret" in request.form and htmx.wants_fragment():
        # A new page, or the refused code would stay in the row for the other player to peek at.
        flash(remark.reason)
        return access.go_to_match(key)
    if has_switched or (remark.status == 200 and not htmx.wants_fragment()):
        return htmx.go_to(url_for(".show", key=key, hid_twice=1 if options.hid_twice else None))
    return draw(seated, options, remark)


def _play_posted(seated: MatchAccess) -> tuple[PageOptions, Remark]:
    """Make the move that the form holds. Returns what the page is to say, if the move was not made."""
    record, own = seated
    match, seen = record.match, forms.whole_number(request.form.get("moves"))
    if seen is None or seen > len(match.moves) or record.awaited_seat is not None:
        return PageOptions(), _out_of_date()
    try:
        posted = moves.read_move(request.form, seated)
        if moves.is_new(posted, match, seen, own):
            if (doubt := DoubtfulCode.of(posted, match)) and not forms.is_on(request.form.get("sure")):
                return PageOptions(doubt=doubt), Remark(422)
            matches.play(record, posted, visitor.now())
    except moves.AlreadyHiddenError:
        return PageOptions(hid_twice=True), Remark()
    except OutOfDateError:
        return PageOptions(), _out_of_date()
    except RuleError as refusal:
        if any(each.seat in own for each in match.moves[seen:]):
            return PageOptions(), _out_of_date()
        return PageOptions.read(request.form), Remark(422, str(refusal), typed_guess())
    return PageOptions(), Remark()


def _out_of_date() -> Remark:
    return Remark(
        409, _("This sheet was out of date, so nothing was played. Here is the match as it stands.")
    )


def draw(seated: MatchAccess, options: PageOptions, remark: Remark | None = None) -> Response:
    page, remark = MatchPage(seated, options, visitor.now()), remark or Remark()
    if not htmx.wants_fragment():
        returning.remember(url_for(".show", key=page.match.key))
    html = render_template(
        "matches/_match.html" if htmx.wants_fragment() else "matches/page.html",
        match=page.match,
        page=page,
        remark=remark,
        refused_pegs=tapped_pegs() if remark.status == 422 else dict.fromkeys(Feedback._fields),
        is_fragment=htmx.wants_fragment(),
    )
    return make_response(html, remark.status)
