"""Static files: compressed, and cached for good under an address that changes with their content."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from flask import Flask, Response, request
from flask_compress import Compress

_A_YEAR = 365 * 24 * 60 * 60


def init_app(app: Flask) -> None:
    app.config.update(
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_MIMETYPES=["text/html", "text/css", "text/csv", "text/javascript", "image/svg+xml"],
    )

    @cache
    def version(filename: str) -> str:
        return hashlib.sha256(Path(app.static_folder or "", filename).read_bytes()).hexdigest()[:10]

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values["v"] = version(values["filename"])

    Compress(app)

    @app.after_request
    def cache_for_good(response: Response) -> Response:
        if request.endpoint == "static" and response.status_code == 200:
            # Flask-Compress does not gzip a stream, and browsers take Brotli only over HTTPS.
            response.direct_passthrough = False
            response.make_sequence()
            if request.args.get("v") == version((request.view_args or {})["filename"]):
                response.headers["Cache-Control"] = f"public, max-age={_A_YEAR}, immutable"
        return response
