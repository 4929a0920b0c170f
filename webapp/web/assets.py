"""Static files: compressed, and cached for good under an address that changes with their content."""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import Any

from flask import Flask, Response, request
from flask_compress import Compress

# Python would ask the system, and Windows' registry may call a script text/plain.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".LICENSE": "text/plain",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

_A_YEAR = 365 * 24 * 60 * 60
_IMPORTED = re.compile(r'(?:(?<=import ")|(?<=from "))\.[\w./-]+\.js(?=";)')


def init_app(app: Flask) -> None:
    app.config.update(
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_MIMETYPES=["text/html", "text/css", "text/csv", "text/javascript", "image/svg+xml"],
    )
    static = Path(app.static_folder or "")
    scripts = sorted(path.relative_to(static).as_posix() for path in static.glob("js/**/*.js"))
    # Pages name these up front, so that a browser need not find them one import at a time.
    app.jinja_env.globals["BOARD_MODULES"] = [name for name in scripts if name.startswith("js/board/")]

    @cache
    def version(filename: str) -> str:
        """Our scripts import each other, so they change their addresses together."""
        names = scripts if filename in scripts else [filename]
        return hashlib.sha256(b"".join((static / name).read_bytes() for name in names)).hexdigest()[:10]

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values["v"] = version(values["filename"])

    Compress(app)

    @app.after_request
    def cache_for_good(response: Response) -> Response:
        if request.endpoint == "static" and response.status_code == 200:
            filename = (request.view_args or {})["filename"]
            response.mimetype = TYPES.get(Path(filename).suffix, "application/octet-stream")
            # Flask-Compress does not gzip a stream, and browsers take Brotli only over HTTPS.
            response.direct_passthrough = False
            response.make_sequence()
            if filename in scripts:
                source = response.get_data(as_text=True)
                response.set_data(_IMPORTED.sub(rf"\g<0>?v={version(filename)}", source))
            if request.args.get("v") == version(filename):
                response.headers["Cache-Control"] = f"public, max-age={_A_YEAR}, immutable"
        return response
