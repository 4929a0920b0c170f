"""Who is playing, and that a page acts for nobody but the player whom it shows.

A browser is known by a random cookie that does not depend on the secret key, so that players stay signed
in when their data moves to another server. The database learns of it with the first write.
"""

import re
from contextlib import suppress
from datetime import datetime

from flask import Flask, Response, current_app, g, request, session

from webapp.storage.database import failures, writing
from webapp.storage.database.base import KEY_PATTERN, new_key
from webapp.storage.matches import match_seats
from webapp.storage.players import guests, players
from webapp.storage.players.models import Browser, Player
from webapp.web import htmx

COOKIE = "codebreaker_browser"
_DRAWN_FOR_ANYBODY = {"account.switch"}
# The busiest route locks its player before it does anything else, so one check is enough there.
_CHECKED_UNDER_LOCK = {("POST", "play.board")}


class OtherPlayerError(Exception):
    """The request came from a page that shows somebody who is no longer playing here."""


def init_app(app: Flask) -> None:
    app.before_request(_check_page)
    app.context_processor(_for_the_menu)
    app.after_request(_renew_cookies)


def now() -> datetime:
    moment: datetime = current_app.config["CLOCK"]()
    return moment


def browser_key() -> str:
    if "browser_key" not in g:
        sent = request.cookies.get(COOKIE, "")
        g.browser_key = sent if re.fullmatch(KEY_PATTERN, sent) else new_key()
    return str(g.browser_key)


def roster() -> players.Roster:
    if "roster" not in g:
        g.roster = players.roster(browser_key())
        g.shown = g.roster.playing.id if g.roster.playing else ""
    found: players.Roster = g.roster
    return found


def viewer() -> Player | None:
    """Who is playing, for a page that only looks."""
    return roster().playing


def lock_browser() -> Browser:
    """Inside `writing()`: this browser, stored if it was not."""
    browser = players.lock_browser(browser_key())
    if not g.get("has_lock"):
        _check_under_lock(players.playing_in(browser_key()))
    g.pop("roster", None)
    return browser


def lock_player() -> Player:
    """Inside `writing()`: who is playing, a new guest if nobody was."""
    player = players.lock_playing(browser_key(), now())
    if not g.get("has_lock"):
        _check_under_lock(player)
    g.pop("roster", None)
    g.shown = player.id
    return player


def sign_in(player: Player) -> None:
    """Inside `writing()`. Unlike a switch, this says who a guest really is."""
    browser, playing = lock_browser(), players.playing_in(browser_key())
    if playing and playing.name is None:
        match_seats.pass_on(playing, player)
    players.switch_to(browser, player)


def _shown() -> str | None:
    """The id of the player for whom the page was drawn, or "" for nobody yet. None if it does not say."""
    is_exempt = request.endpoint in _DRAWN_FOR_ANYBODY
    return None if is_exempt else request.values.get("shown", request.headers.get("X-Shown"))


def _check_page() -> None:
    if _shown() is not None and (request.method, request.endpoint) not in _CHECKED_UNDER_LOCK:
        _check(viewer())


def _check_under_lock(playing: Player | None) -> None:
    """Again, in case of a switch in between. From here on, the request itself may change who is playing."""
    _check(playing)
    g.has_lock = True


def _check(playing: Player | None) -> None:
    own_id, is_named = (str(playing.id), playing.name is not None) if playing else ("", False)
    # A page drawn for nobody serves the guest whom its first move makes.
    if _shown() not in {None, own_id} and (_shown() or is_named):
        raise OtherPlayerError


def _for_the_menu() -> dict[str, players.Roster]:
    """This also settles `g.shown`, which every form sends back."""
    is_spared = g.get("without_database") or (htmx.wants_fragment() and "shown" in g)
    return {"roster": players.Roster([], None) if is_spared else roster()}


def _renew_cookies(response: Response) -> Response:
    # A form posted from another site arrives without cookies, and its refusal must not replace the real one.
    if "browser_key" not in g or (request.method != "GET" and response.status_code >= 400):
        return response
    if not htmx.wants_fragment() or request.cookies.get(COOKIE) != g.browser_key:
        response.set_cookie(
            COOKIE,
            g.browser_key,
            max_age=guests.COOKIE_LIFETIME,
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        session.permanent = True
        _note_visit()
    return response


def _note_visit() -> None:
    seen_on, today = g.roster.seen_on if "roster" in g else None, now().date()
    if seen_on and abs(today - seen_on) >= guests.NOTED_EVERY:
        with suppress(*failures.DATABASE_ERRORS), writing():  # A full disk need not stop people looking.
            guests.note_visit(browser_key(), today)
