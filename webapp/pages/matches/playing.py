"""The path of a move in a match: parse, load, play, save, draw."""

from contextlib import suppress

from flask import Response, flash, make_response, render_template, request, url_for

from webapp.match import Match, Move, Seat, other
from webapp.pages.matches import access, views
from webapp.rules import Feedback, RuleError, Rules
from webapp.storage import matches
from webapp.storage.database import writing
from webapp.storage.match_models import MatchRecord
from webapp.web import forms, htmx, visitor
from webapp.web.remarks import OutOfDateError, Remark, tapped_pegs, typed_guess


def show(key: str) -> Response:
    if request.method != "POST":
        return _draw(access.load_visible(key), Remark())
    try:
        with writing():
            record = access.lock_own(key)
            if moved := _play_once(record.match):
                matches.save(record, moved, visitor.now())
    except RuleError as refusal:
        return _draw(access.load_visible(key), Remark(422, str(refusal), typed_guess()))
    except OutOfDateError:
        reason = "This sheet was out of date, so nothing was played. Here is the match as it stands."
        if "secret" in request.form and htmx.wants_fragment():
            # A new page, or the refused code would stay in the row for the other player to peek at.
            flash(reason)
            return htmx.go_to(url_for(".show", key=key))
        return _draw(access.load_visible(key), Remark(409, reason))
    return _draw(record, Remark()) if htmx.wants_fragment() else htmx.go_to(url_for(".show", key=key))


def abandon(key: str) -> Response:
    if request.method != "POST":
        record = access.load_visible(key)
        if record.finished_at:
            return htmx.go_to(url_for(".show", key=key))
        return make_response(render_template("matches/abandon.html", match=views.MatchView.of(record)))
    with writing():
        if matches.lock(key):  # A doubled tap finds it gone.
            record = access.lock_own(key)
            if record.finished_at:
                flash("This match was finished already, so it stands.")
                return htmx.go_to(url_for(".show", key=key))
            matches.abandon(record)
    flash("The match is abandoned. It counts for nothing.")
    return htmx.go_to(url_for(".index"))


def _play_once(match: Match) -> Match | None:
    """The match after the posted move; None, if the same post was counted a moment ago.

    A form says how many moves it has seen, so it never acts in a later turn, such as the other player's.
    """
    seen = forms.whole_number(request.form.get("moves"))
    if seen == len(match.moves):
        return match.play(_read_move(match.terms.rules, match.next_seat))
    if seen == len(match.moves) - 1:
        with suppress(RuleError):
            last = match.moves[-1]
            again = _read_move(match.terms.rules, last.seat)
            # Any code passes for the same one, or the answer would tell the breaker whether it was.
            if again == last or again.verb == last.verb == "code":
                return None
    raise OutOfDateError


def _read_move(rules: Rules, seat: Seat) -> Move:
    fields = request.form
    match action := fields.get("action", "guess"):
        case "code" | "reveal":
            return Move(seat, action, (rules.read_code(fields.get("secret", "")),))
        case "random":
            return Move(seat, "code", (rules.random_code(),))
        case "guess":
            return Move(seat, action, (rules.read_code(fields.get("guess", "")),))
        case "reply":
            return Move(seat, action, tuple(map(str, _read_reply())))
        case "correct":
            breaker, row = (forms.whole_number(fields.get(name)) or 0 for name in ("sheet", "row"))
            return Move(other(breaker), action, tuple(map(str, (row, *_read_reply()))))
    return Move(seat, action)


def _read_reply() -> Feedback:
    """No pegs at all must be chosen too, so that a stray tap cannot reply for the maker."""
    given = [request.form.get(colour, "").strip() for colour in Feedback._fields]
    if not any(given):
        raise RuleError("Tap the black and white pegs first, or 0 if the guess draws none.")
    black, white = (forms.whole_number(text or "0") for text in given)
    if black is None or white is None:
        raise RuleError("Give the black and white pegs as whole numbers.")
    return Feedback(black, white)


def _draw(record: MatchRecord, remark: Remark) -> Response:
    shown = views.MatchView.of(record, access.own_seats(record))
    breaker, row = (forms.whole_number(request.values.get(name)) for name in ("sheet", "row"))
    is_settled = request.method == "POST" and remark.status != 422
    html = render_template(
        "matches/_match.html" if htmx.wants_fragment() else "matches/page.html",
        match=shown,
        remark=remark,
        refused_pegs=tapped_pegs() if remark.status == 422 else dict.fromkeys(Feedback._fields),
        correction=None if is_settled else shown.correction(breaker, row),
    )
    return make_response(html, remark.status)
