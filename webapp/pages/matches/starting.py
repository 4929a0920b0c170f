"""Starting a match: from the form, as a rematch, or on real paper."""

import re
from datetime import datetime

from flask import Response, abort, make_response, render_template, request, url_for
from werkzeug.datastructures import MultiDict

from webapp.match import ROUNDS, SEATS, WRONG_REPLY_POINTS, Format, Terms
from webapp.names import BadNameError, name_key, read_name
from webapp.pages.matches import access, views
from webapp.rules import Level, RuleError, feedback
from webapp.storage import matches, players
from webapp.storage.database import writing
from webapp.storage.match_models import STAND_INS, SeatRecord
from webapp.storage.models import KEY_PATTERN, Browser, new_key
from webapp.web import forms, htmx, visitor

LISTED_OPEN = 50
LISTED_FINISHED = 10


def index() -> Response:
    if request.method == "GET":
        return _form(request.args)
    key = _new_match_key()
    try:
        level, terms = _read_terms()
        with writing():
            browser = visitor.lock_browser()
            if not matches.find(key):
                now = visitor.now()
                matches.start(browser, key, level, terms, _read_seats(browser, now), now)
    except (RuleError, BadNameError) as error:
        return _form(request.form, str(error))
    return htmx.go_to(url_for(".show", key=key))


def rematch(key: str) -> Response:
    """The same players and terms. The other player opens."""
    following = _new_match_key()
    with writing():
        browser, record = visitor.lock_browser(), access.lock_own(key)
        if record.finished_at is None:
            abort(409, "Finish this match before its rematch.")
        if not matches.find(following):
            seats = [matches.same_seat(seat) for seat in reversed(record.seats)]
            matches.start(browser, following, record.level, record.terms, seats, visitor.now())
    return htmx.go_to(url_for(".show", key=following))


def blank_sheets() -> str:
    level = forms.read_level(request.args)
    secret = level.rules.symbols[: level.rules.pegs]
    guess = "11222"[: level.rules.pegs] if level.rules.repeats else "1526"
    example = {"secret": secret, "guess": guess, "reply": feedback(secret, guess)}
    return render_template("matches/print.html", level=level, example=example, penalty=WRONG_REPLY_POINTS)


def _form(fields: MultiDict[str, str], reason: str = "") -> Response:
    browser, roster = players.find_browser(visitor.browser_key()), visitor.roster()
    named = sorted(
        (each for each in roster.players if each.name), key=lambda each: each is not roster.playing
    )
    html = render_template(
        "matches/index.html",
        fields=fields,
        reason=reason,
        named=named,
        has_guest=roster.playing is not None and roster.playing.name is None,
        rounds=ROUNDS,
        stand_ins=STAND_INS,
        defaults=Terms(),
        open_matches=[views.MatchView.of(each) for each in matches.open_in(browser, LISTED_OPEN)]
        if browser
        else [],
        past_matches=[views.MatchView.of(each) for each in matches.finished_in(browser, LISTED_FINISHED)]
        if browser
        else [],
    )
    return make_response(html, 422 if reason else 200)


def _new_match_key() -> str:
    """The form brings the new match's key, so that a form sent twice starts one match."""
    posted = request.form.get("match", "")
    return posted if re.fullmatch(KEY_PATTERN, posted) else new_key()


def _read_terms() -> tuple[Level | None, Terms]:
    fields, defaults = request.form, Terms()
    level, rules = forms.read_rules(fields)
    try:
        chosen = Format(fields.get("format", defaults.format).strip().lower())
    except ValueError:
        raise RuleError("The format is Classic or Duel.") from None
    rounds = forms.whole_number(fields.get("rounds", str(defaults.rounds))) or 0
    return level, Terms(rules, chosen, rounds, forms.is_on(fields.get("by_hand")))


def _read_seats(browser: Browser, now: datetime) -> list[SeatRecord]:
    names = [_read_name(seat) for seat in SEATS]
    shown = [name or stand_in for name, stand_in in zip(names, STAND_INS, strict=True)]
    if name_key(shown[0]) == name_key(shown[1]):
        raise BadNameError("The two names must differ.")
    if forms.is_on(request.form.get("adopt")):
        _name_the_guest(names[0])
    return [
        matches.seat_named(browser, name, now) if name else SeatRecord(guest_name=stand_in)
        for name, stand_in in zip(names, shown, strict=True)
    ]


def _read_name(seat: int) -> str | None:
    """The name of the chosen player, or else the typed one. None, if it was left blank."""
    if chosen := forms.whole_number(request.form.get(f"player{seat + 1}")):
        for player in players.roster(visitor.browser_key()).players:
            if player.id == chosen and players.lock_player(chosen):
                return player.name
        raise BadNameError("That player is no longer signed in to this browser. Choose another.")
    typed = "".join(request.form.getlist("name")[seat : seat + 1])
    return read_name(typed) if typed.strip() else None


def _name_the_guest(name: str | None) -> None:
    """The solo games played here without a name go to the first player, whose name must be new."""
    playing = players.playing_in(visitor.browser_key())
    if playing and playing.name is None:
        if name is None or players.find_by_name(name):
            raise BadNameError(
                "The games played here so far can go only to a new name. Type one for player 1."
            )
        players.rename(visitor.lock_player(), name)
