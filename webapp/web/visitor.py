"""Who is playing, and that a page acts for nobody but the player whom it shows.

A browser is known by a random cookie that does not depend on the secret key, so that players stay signed
in when their data moves to another server. The database learns of it with the first write.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from flask import Flask, Response, current_app, g, request, session

from webapp.storage.database import failures, writing
from webapp.storage.database.base import KEY_PATTERN, new_key
from webapp.storage.matches import match_seats
from webapp.storage.players import guests, players
from webapp.storage.players.models import Browser, Player
from webapp.web import htmx, prefix

COOKIE = "codebreaker_browser"


class OtherPlayerError(Exception):
    """The request came from a page that shows somebody who is no longer playing here."""


def init_app(app: Flask) -> None:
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
        _check_shown(g.roster.playing)
    found: players.Roster = g.roster
    return found


def viewer() -> Player | None:
    """Who is playing, for a page that only looks."""
    return roster().playing


@contextmanager
def acting() -> Iterator[Player]:
    """The transaction of a request that writes for a player, who is locked."""
    with _writing():
        yield lock_player()


@contextmanager
def acting_browser(alone: bool = False) -> Iterator[Browser]:
    """The transaction of a request that changes who is signed in, or that needs no player."""
    with _writing(alone):
        g.browser = players.lock_browser(browser_key(), now().date())
        g.pop("roster", None)
        roster()
        g.has_lock = True
        yield locked_browser()


@contextmanager
def _writing(alone: bool = False) -> Iterator[None]:
    try:
        with writing(alone):
            yield
    except Exception:
        g.pop("roster", None)  # The rollback has expired its players, whom the menu would load one by one.
        raise


def locked_browser() -> Browser:
    """Inside `acting_browser()` or `once()`."""
    browser: Browser = g.browser
    return browser


def lock_player() -> Player:
    """Inside a transaction: who is playing, a new guest if nobody was."""
    player = players.lock_playing(browser_key(), now())
    _check_shown(player)
    g.has_lock = True
    g.pop("roster", None)
    return player


def sign_in(player: Player) -> None:
    """Unlike a switch, this says who a guest really is."""
    playing = viewer()
    if playing and playing.name is None:
        match_seats.pass_on(playing, player)
    players.switch_to(locked_browser(), player)


def _check_shown(playing: Player | None) -> None:
    """A page sends back the id of the player for whom it was drawn, or "" if there was nobody yet."""
    g.shown = own_id = str(playing.id) if playing else ""
    if g.get("has_lock"):
        return  # It has been checked, and the request itself may have changed who is playing since.
    shown = request.values.get("shown", request.headers.get("X-Shown", own_id))
    # A page drawn for nobody serves the guest whom its first move makes.
    if shown != own_id and (shown or (playing and playing.name)):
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
            path=prefix.cookie_path(),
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
