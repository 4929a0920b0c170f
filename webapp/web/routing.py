"""URL parts that cannot hold anything that a database would choke on."""

from flask import Flask
from werkzeug.routing import BaseConverter

from webapp.storage.database.base import KEY_PATTERN


class KeyConverter(BaseConverter):
    regex = KEY_PATTERN


class NumberConverter(BaseConverter):
    regex = "[1-9][0-9]{0,8}"

    def to_python(self, value: str) -> int:
        return int(value)


def init_app(app: Flask) -> None:
    app.url_map.strict_slashes = False  # /daily/ is /daily.
    app.url_map.converters.update(key=KeyConverter, number=NumberConverter)
