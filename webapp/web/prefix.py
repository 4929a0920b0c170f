"""Serving from a folder of another site, as `--public-url https://example.org/games` asks."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request

_IS_DIRECT = "codebreaker.is_direct"


def init_app(app: Flask) -> None:
    prefix, site = app.config["SETTINGS"].path_prefix, app.wsgi_app

    def under_prefix(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("SCRIPT_NAME") != prefix:  # Some WSGI servers have set it already.
            environ["SCRIPT_NAME"], path = prefix, environ["PATH_INFO"]
            rest = path.removeprefix(prefix) or "/"
            # A proxy may have taken the prefix off already, and /games is also the start of a page's path.
            if not f"{path}/".startswith(f"{prefix}/"):
                environ[_IS_DIRECT] = "HTTP_X_FORWARDED_FOR" not in environ
            elif _is_a_page(app, rest) or not _is_a_page(app, path):
                environ["PATH_INFO"] = rest
        return site(environ, start_response)

    if prefix:
        app.wsgi_app = under_prefix  # type: ignore[method-assign]


def cookie_path() -> str:
    """The folder, so that the rest of the host never gets our cookies.

    A browser that asks for an address outside the folder leaves the folder's cookies out, and so looks new.
    The cookies that it is given then must not replace them.
    """
    return "/" if request.environ.get(_IS_DIRECT) else request.script_root or "/"


def _is_a_page(app: Flask, path: str) -> bool:
    routes = app.url_map.bind("")
    return routes.test(path, "GET") or routes.test(path, "POST")
