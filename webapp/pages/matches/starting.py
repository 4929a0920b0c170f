"""Starting a match: from the form, as a rematch, or on real paper."""

import re
from collections.abc import Mapping

from flask import Response, abort, make_response, render_template, request, url_for
from werkzeug.datastructures import MultiDict

from webapp.jobs.process import worker
from webapp.language import _
from webapp.match import SEATS, Format, MatchTerms
from webapp.match.terms import ROUNDS, WRONG_REPLY_POINTS
from webapp.names import BadNameError
from webapp.pages.matches import access, blueprint, lists, screens, seating
from webapp.pages.matches.access import MatchAccess
from webapp.rules import Level, Position, RuleError, Rules, feedback
from webapp.solvers import pace
from webapp.solvers.rivals import RIVALS, Rival
from webapp.storage.database.base import KEY_PATTERN, new_key
from webapp.storage.matches import match_lists, match_records, matches
from webapp.storage.matches.models import SeatRecord
from webapp.storage.players import guests, players
from webapp.storage.players.models import Browser
from webapp.web import forms, htmx, limits, visitor
from webapp.web.once import answer, once


@blueprint.get("")
def index() -> Response:
    return _form(request.args)


@blueprint.post("")
@limits.per_post(limits.NAMES)
def start() -> Response:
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
            abort(409, _("Finish this match before its rematch."))
        if any(seat.name is None for seat in record.seats):
            abort(409, _("One of the players has been deleted, so there is no rematch. Start a new match."))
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
    return render_template(
        "matches/print.html",
        level=level,
        blank=Position(level.rules),
        example=example,
        penalty=WRONG_REPLY_POINTS,
    )


def _start(browser: Browser, key: str) -> None:
    form, first = request.form, SEATS[0]
    level, terms = _read_terms(form)
    screen_count = forms.whole_number(form.get("screens", "1"))
    if rival := _read_rival(form.get("rival", ""), terms.rules):
        seats = [seating.against_rival(browser, seating.typed_name(first)), SeatRecord(rival_key=rival.key)]
    elif screen_count == 1:
        seats = seating.at_one_screen(browser)
    elif screen_count == 2:
        seats = [seating.on_own_screen(browser, seating.typed_name(first)), SeatRecord(stand_in=2)]
    else:
        raise RuleError(_("A match is played on one screen or on two."))
    ticked = form.getlist("ticks")
    for number, seat in enumerate(seats, start=1):
        # Against a rival, either box means the one person.
        seat.has_ticks = bool(ticked and not seat.rival_key) if rival else str(number) in ticked
    record = matches.start(browser, key, level, terms, seats, visitor.now())
    if screen_count == 2 and not rival:
        matches.invite(record, browser, first, visitor.now())


def _form(given: MultiDict[str, str], reason: str = "") -> Response:
    """For htmx, only what follows from the options: the line that states them, and the rivals."""
    playing, browser = visitor.viewer(), players.find_browser(visitor.browser_key())
    fields = _last_choice(browser) | given.to_dict()
    try:
        (level, terms), fault = _read_terms(fields), ""
    except RuleError as error:
        level, terms, fault = None, MatchTerms(), str(error)
    options: dict[str, object] = {
        "level": level,
        "terms": terms,
        "fault": fault,
        "ticks": given.getlist("ticks"),
        "rivals": _rivals_for(terms.rules),
        "averages": {key: pace.average(rival, level) for key, rival in RIVALS.items()} if level else {},
        "beaten": match_records.rivals_beaten_by(playing) if playing else (),
    }
    if htmx.wants_fragment() and not reason:
        return make_response(render_template("matches/_rivals.html", **options, is_fragment=True))
    here = sorted(visitor.roster().players, key=lambda each: each is not playing)
    named = [each.name for each in here if each.name]
    return forms.render(
        "matches/index.html",
        **options,
        fields=fields,
        reason=reason,
        # The first name plays a rival, so it must not be somebody else's unasked.
        names=given.getlist("name") or ([] if playing and not playing.name else named),
        named=named,
        has_unnamed_games=playing is not None and playing.name is None and guests.has_belongings(playing),
        rounds=ROUNDS,
        open_matches=lists.in_browser(browser, "open", is_open=True),
        past_matches=lists.in_browser(browser, "page", is_open=False),
    )


def _last_choice(browser: Browser | None) -> dict[str, str]:
    """The form's fields for the match that was last started here."""
    latest = browser and match_lists.last_started_in(browser)
    level, terms = (latest.level, latest.terms) if latest else (forms.read_level({}), MatchTerms())
    by_hand = "yes" if terms.by_hand else "no"
    board = forms.rules_fields(None, terms.rules) | forms.rules_fields(level, terms.rules)
    return board | {"format": terms.format, "rounds": str(terms.rounds), "by_hand": by_hand}


def _new_match_key() -> str:
    """The form brings the new match's key, so that a form sent twice starts one match."""
    posted = request.form.get("match", "")
    return posted if re.fullmatch(KEY_PATTERN, posted) else new_key()


def _read_terms(fields: Mapping[str, str]) -> tuple[Level | None, MatchTerms]:
    defaults, (level, rules) = MatchTerms(), forms.read_rules(fields)
    try:
        chosen = Format(fields.get("format", defaults.format).strip().lower())
    except ValueError:
        raise RuleError(_("The format is Classic or Duel.")) from None
    rounds = forms.whole_number(fields.get("rounds", str(defaults.rounds))) or 0
    return level, MatchTerms(rules, chosen, rounds, forms.is_on(fields.get("by_hand")))


def _rivals_for(rules: Rules) -> list[Rival]:
    able = (rival for rival in RIVALS.values() if rival.can_play(rules))
    return [rival for rival in able if not (worker.lacks_numba and rival.needs_numba(rules))]


def _read_rival(text: str, rules: Rules) -> Rival | None:
    if not (key := text.strip().lower()):
        return None
    if key not in RIVALS:
        raise RuleError(_("There is no such rival. Choose one from the list."))
    if (rival := RIVALS[key]) not in _rivals_for(rules):
        raise RuleError(_("{name} cannot play on this board here. Choose another rival.", name=rival.name))
    return rival
