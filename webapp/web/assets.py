"""Static files, cached for good in a folder whose name changes with them. Compression of every answer."""

import functools
import hashlib
from pathlib import Path

from flask import Flask, Response, current_app, request
from flask_compress import Compress

from webapp.web import htmx

# Spelled out, since `mimetypes` reads Windows' registry, which may give text/plain for a script.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".LICENSE": "text/plain",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

_A_YEAR = 365 * 24 * 60 * 60


@functools.cache
def url_path(static: Path, templates: Path) -> str:
    """/static/HASH. Templates are hashed too, since a page's parts and its styles must be of one version."""
    files = [path for path in (*static.rglob("*"), *templates.rglob("*")) if path.suffix in {*TYPES, ".html"}]
    digests = sorted(hashlib.sha256(path.name.encode() + path.read_bytes()).digest() for path in files)
    return f"/static/{hashlib.sha256(b''.join(digests)).hexdigest()[:10]}"


def init_app(app: Flask) -> None:
    app.config.update(
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_MIMETYPES=["text/html", "text/css", "text/csv", "text/javascript", "image/svg+xml"],
    )
    # base.html preloads these, so that a browser need not discover them one import at a time.
    modules = sorted(f"js/board/{path.name}" for path in Path(app.static_folder or "").glob("js/board/*.js"))
    app.jinja_env.globals["BOARD_MODULES"] = ["js/language.js", *modules]
    app.jinja_env.globals["VERSION"] = app.static_url_path
    Compress(app)
    app.after_request(_cache_for_good)
    app.after_request(_refresh_outdated_page)


def _cache_for_good(response: Response) -> Response:
    if request.endpoint == "static" and response.status_code == 200:
        response.mimetype = TYPES.get(Path(request.path).suffix, "application/octet-stream")
        response.headers["Cache-Control"] = f"public, max-age={_A_YEAR}, immutable"
        # Buffered, since Flask-Compress cannot gzip a stream, and over plain HTTP browsers accept only gzip.
        response.direct_passthrough = False
        response.make_sequence()
    return response


def _refresh_outdated_page(response: Response) -> Response:
    """A page left open over an upgrade loads itself again, rather than show new markup in old styles."""
    is_outdated = htmx.is_asking() and request.headers.get("X-Version") != current_app.static_url_path
    if is_outdated and response.status_code in {200, 202, 400, 404, 405, 409, 422}:
        response.headers["HX-Refresh"] = "true"
    return response
