"""Starting a match: from the form, as a rematch, or on real paper."""

import re

from flask import Response, abort, make_response, render_template, request, url_for
from werkzeug.datastructures import MultiDict

from webapp.match import SEATS, Format, MatchTerms
from webapp.match.terms import ROUNDS, WRONG_REPLY_POINTS
from webapp.names import BadNameError
from webapp.pages.matches import access, lists, screens, seating
from webapp.pages.matches.access import MatchAccess, blueprint
from webapp.rules import Level, RuleError, feedback
from webapp.storage.database.base import KEY_PATTERN, new_key
from webapp.storage.games import games
from webapp.storage.matches import match_lists, matches
from webapp.storage.matches.models import STAND_INS, SeatRecord
from webapp.storage.players.models import Browser
from webapp.web import forms, limits, visitor
from webapp.web.once import answer, once


@blueprint.route("", methods=["GET", "POST"])
@limits.per_post(limits.NAMES)
def index() -> Response:
    if request.method != "POST":
        return _form(request.args)
    key = _new_match_key()
    try:
        with once() as receipt:
            if not matches.find(key):
                _start(visitor.locked_browser(), key)
            receipt.address = url_for(".show", key=key)
    except (RuleError, BadNameError) as error:
        return _form(request.form, str(error))
    return answer(receipt)


@blueprint.post("/<key:key>/rematch")
def rematch(key: str) -> Response:
    """On two screens, the first to ask makes it, and the second accepts."""
    with visitor.acting_browser() as browser:
        record, own = access.lock_own(key)
        if record.finished_at is None:
            abort(409, "Finish this match before its rematch.")
        if any(seat.name is None for seat in record.seats):
            abort(409, "One of the players has been deleted, so there is no rematch. Start a new match.")
        following = record.rematch_key or _new_match_key()
        if offered := matches.lock(following):
            screens.accept_own_seat(browser, MatchAccess(offered, access.own_seats(offered, browser)))
        else:
            matches.rematch(record, browser, own[0], following, visitor.now())
    return access.go_to_match(following)


@blueprint.get("/print")
def blank_sheets() -> str:
    level = forms.read_level(request.args)
    secret = level.rules.symbols[: level.rules.pegs]
    guess = "11222"[: level.rules.pegs] if level.rules.repeats else "1526"
    example = {"secret": secret, "guess": guess, "reply": feedback(secret, guess)}
    return render_template("matches/print.html", level=level, example=example, penalty=WRONG_REPLY_POINTS)


def _start(browser: Browser, key: str) -> None:
    level, terms = _read_terms()
    match forms.whole_number(request.form.get("screens", "1")):
        case 1:
            matches.start(browser, key, level, terms, seating.at_one_screen(browser), visitor.now())
        case 2:
            first, second = SEATS
            host = seating.on_own_screen(browser, first, seating.read_chosen_name(first), opponent=None)
            seats = [host, SeatRecord(guest_name=STAND_INS[second])]
            record = matches.start(browser, key, level, terms, seats, visitor.now())
            matches.invite(record, browser, first, visitor.now())
        case _:
            raise RuleError("A match is played on one screen or on two.")


def _form(fields: MultiDict[str, str], reason: str = "") -> Response:
    playing = visitor.viewer()
    named = [each for each in visitor.roster().players if each.name]
    html = render_template(
        "matches/index.html",
        fields=fields,
        reason=reason,
        named=sorted(named, key=lambda each: each is not playing),
        has_unnamed_games=playing is not None and playing.name is None and games.has_any(playing),
        rounds=ROUNDS,
        stand_ins=STAND_INS,
        defaults=MatchTerms(),
        sizes=forms.rules_fields(None, MatchTerms().rules) | fields.to_dict(),
        open_matches=lists.in_this_browser(match_lists.open_in, "open"),
        past_matches=lists.in_this_browser(match_lists.finished_in, "page"),
    )
    return make_response(html, 422 if reason else 200)


def _new_match_key() -> str:
    """The form brings the new match's key, so that a form sent twice starts one match."""
    posted = request.form.get("match", "")
    return posted if re.fullmatch(KEY_PATTERN, posted) else new_key()


def _read_terms() -> tuple[Level | None, MatchTerms]:
    fields, defaults = request.form, MatchTerms()
    level, rules = forms.read_rules(fields)
    try:
        chosen = Format(fields.get("format", defaults.format).strip().lower())
    except ValueError:
        raise RuleError("The format is Classic or Duel.") from None
    rounds = forms.whole_number(fields.get("rounds", str(defaults.rounds))) or 0
    return level, MatchTerms(rules, chosen, rounds, forms.is_on(fields.get("by_hand")))
