"""CSRF protection, cookie flags and the headers that every response carries."""

import copy
import functools
import hmac
from typing import Any

from flask import Flask, Request, Response, request, request_finished
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf import CSRFProtect
from itsdangerous import BadSignature

from webapp.storage.players.guests import COOKIE_LIFETIME
from webapp.web import htmx, prefix

SESSION_COOKIE = "codebreaker_session"
_COOKIE_NAME = "codebreaker.session_cookie"

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Codebreaker": "1",  # By this, site.js tells our answers from those of a proxy or a sign-in page.
    "X-Content-Type-Options": "nosniff",
}


class _Sessions(SecureCookieSessionInterface):
    """Cookies ignore ports, so a second server on one computer finds the usual cookie taken by the first.

    It then uses a cookie name of its own. The cookie that names the browser is unsigned, so both share it.
    """

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Ignores the cookie's age, since Flask would drop every session when the clock is set back."""
        own_name = _own_cookie_name(app.config["SECRET_KEY"])
        name = request.environ[_COOKIE_NAME] = own_name if own_name in request.cookies else SESSION_COOKIE
        if name not in request.cookies:
            return SecureCookieSession()
        try:
            return SecureCookieSession(copy.deepcopy(_verified(app, app.secret_key, request.cookies[name])))
        except BadSignature:
            request.environ[_COOKIE_NAME] = own_name
            return SecureCookieSession()

    def get_cookie_name(self, app: Flask) -> str:
        return str(request.environ.get(_COOKIE_NAME, SESSION_COOKIE))

    def get_cookie_path(self, app: Flask) -> str:
        return prefix.cookie_path()

    def get_cookie_secure(self, app: Flask) -> bool:
        """Secure under HTTPS only, since phones on a home network play over plain HTTP."""
        return request.is_secure


@functools.lru_cache(maxsize=4096)  # A player sends the same cookie with every guess and every poll.
def _verified(app: Flask, _secret_key: object, cookie: str) -> Any:
    signer = SecureCookieSessionInterface().get_signing_serializer(app)
    assert signer
    return signer.loads(cookie)


@functools.cache
def _own_cookie_name(secret_key: str) -> str:
    return f"{SESSION_COOKIE}_{hmac.digest(secret_key.encode(), b'cookie name', 'sha256').hex()[:8]}"


def init_app(app: Flask) -> None:
    app.config.update(
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,  # A page view renews it; a guess need not.
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFETIME,
        WTF_CSRF_TIME_LIMIT=None,  # A game may lie open for days.
        WTF_CSRF_SSL_STRICT=False,  # The token suffices, and some browsers send no referrer.
    )
    app.session_interface = _Sessions()
    CSRFProtect(app)
    app.after_request(_add_headers)
    request_finished.connect(_keep_posted_page, app)  # After the session has added its own header.


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    if request.endpoint != "static":
        # Back must fetch the page again: the game may have moved on, or the page showed a secret code.
        response.headers.setdefault("Cache-Control", "no-store")
    return response


def _keep_posted_page(_app: Flask, response: Response) -> None:
    """Let the browser cache the answer to a post, even if a cookie changes: Back cannot fetch it again."""
    if request.method == "POST" and not htmx.wants_fragment():
        response.headers["Cache-Control"] = "private, no-cache"
        response.vary.discard("cookie")  # Werkzeug finds it only in lower case.
