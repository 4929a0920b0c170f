"""How a request finds its view: HEAD as GET, and URL parts that any database can hold."""

from typing import Any

from flask import Flask, Request
from werkzeug.routing import BaseConverter

from webapp.storage.database.base import KEY_PATTERN


class _HeadAsGet(Request):
    """Views see only GET and POST. Werkzeug still leaves the body out of the answer to a HEAD."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.method == "HEAD":
            self.method = "GET"


class KeyConverter(BaseConverter):
    regex = KEY_PATTERN


class NumberConverter(BaseConverter):
    regex = "[1-9][0-9]{0,8}"

    def to_python(self, value: str) -> int:
        return int(value)


def init_app(app: Flask) -> None:
    app.request_class = _HeadAsGet
    app.url_map.strict_slashes = False  # /daily/ is /daily.
    app.url_map.converters.update(key=KeyConverter, number=NumberConverter)
