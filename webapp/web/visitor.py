"""Who is playing, and what time it is for them.

A browser is known by a random cookie that does not depend on the secret key, so that players stay signed
in when their data moves to another server. The database learns of it with the first write.
"""

import re
from datetime import datetime

from flask import Flask, Response, current_app, g, request, session

from webapp.storage import players
from webapp.storage.models import KEY_PATTERN, Browser, Player, new_key
from webapp.web import htmx
from webapp.web.security import COOKIE_LIFETIME

COOKIE = "codebreaker_browser"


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
    found: players.Roster = g.roster
    return found


def viewer() -> Player | None:
    """Who is playing, for a page that only looks."""
    return roster().playing


def lock_browser() -> Browser:
    """Inside `writing()`: this browser, stored if it was not."""
    g.pop("roster", None)
    return players.lock_browser(browser_key())


def lock_player() -> Player:
    """Inside `writing()`: who is playing, a new guest if nobody was."""
    g.pop("roster", None)
    return players.lock_playing(browser_key(), now())


def _for_the_menu() -> dict[str, players.Roster]:
    has_menu = not htmx.wants_fragment() and not g.get("without_database")
    return {"roster": roster() if has_menu else players.Roster([], None)}


def _renew_cookies(response: Response) -> Response:
    # A form posted from another site arrives without cookies, and its refusal must not replace the real one.
    if "browser_key" not in g or (request.method != "GET" and response.status_code >= 400):
        return response
    if not htmx.wants_fragment() or request.cookies.get(COOKIE) != g.browser_key:
        response.set_cookie(
            COOKIE,
            g.browser_key,
            max_age=COOKIE_LIFETIME,
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        session.permanent = True
    return response
