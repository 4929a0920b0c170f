"""Which day it is where the player is. static/js/site.js keeps their time zone in a cookie."""

import functools
import zoneinfo
from datetime import date, datetime
from urllib.parse import unquote

from flask import g, request

from webapp import language
from webapp.storage.solo import daily
from webapp.web import visitor

COOKIE = "codebreaker_zone"

_known_zones = functools.cache(zoneinfo.available_timezones)


def zone() -> zoneinfo.ZoneInfo:
    name = unquote(request.cookies.get(COOKIE, ""))
    return zoneinfo.ZoneInfo(name if name in _known_zones() else "UTC")


def in_words(when: date) -> str:
    """A date as it is, and a moment as its date where the player is."""
    return language.day(when.astimezone(zone()) if isinstance(when, datetime) else when)


def today() -> daily.Day:
    g.zone = zone().key  # site.js reloads the page if the browser's own zone is another.
    return daily.today(visitor.now(), zone())
