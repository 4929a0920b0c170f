"""How much one visitor may ask of the server. docs/hosting.md has the table."""

import functools
import hashlib
import ipaddress
import math
import time
from collections.abc import Callable
from typing import NamedTuple, ParamSpec, TypeVar

from flask import Flask, abort, current_app, request
from limits import RateLimitItem, parse
from limits.strategies import FixedWindowRateLimiter

from webapp.language import Message, ngettext
from webapp.settings import Settings
from webapp.web import counts, visitor

LARGEST_BODY = 16 * 1024
LAST_PAGE = 100_000


class Rate(NamedTuple):
    """A browser can drop its cookie, so its address is counted too, with room for a whole class."""

    what: str
    a_browser: RateLimitItem
    an_address: RateLimitItem | None


REQUESTS = Rate("requests", parse("600 per minute"), parse("12000 per minute"))
NAMES = Rate("names", parse("100 per 10 minutes"), parse("1000 per 10 minutes"))
# No limit by address: 120 bits cannot be guessed, and one pupil could use up a whole class's tries.
RECOVERY_CODES = Rate("recovery codes", parse("10 per 10 minutes"), None)
SHORT_CODES = Rate("short codes", parse("20 per 10 minutes"), parse("2000 per 10 minutes"))

_TOO_MANY = {
    (REQUESTS.what, "browser"): Message("Too many requests from this browser."),
    (REQUESTS.what, "network"): Message("Too many requests from this network."),
    (NAMES.what, "browser"): Message("Too many names tried from this browser."),
    (NAMES.what, "network"): Message("Too many names tried from this network."),
    (RECOVERY_CODES.what, "browser"): Message("Too many recovery codes tried from this browser."),
    (SHORT_CODES.what, "browser"): Message("Too many wrong codes from this browser."),
    (SHORT_CODES.what, "network"): Message("Too many wrong codes from this network."),
}

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_exempt_views: set[object] = set()


def init_app(app: Flask) -> None:
    settings: Settings = app.config["SETTINGS"]
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    if settings.rate_limits:
        app.extensions["rate_limiter"] = FixedWindowRateLimiter(counts.open_store(settings.rate_limit_store))
        app.before_request(_count_request)


def per_post(rate: Rate) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Goes under a view's route. Each post to it counts against `rate`, besides being a request."""

    def decorate(view: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @functools.wraps(view)
        def limited(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            if request.method == "POST":
                count(rate, request.cookies.get(visitor.COOKIE))
            return view(*args, **kwargs)

        return limited

    return decorate


def exempt(view: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Goes under a view's route. Requests to it are not counted."""
    _exempt_views.add(view)
    return view


def _count_request() -> None:
    endpoint = request.endpoint or ""
    if endpoint != "static" and current_app.view_functions.get(endpoint) not in _exempt_views:
        count(REQUESTS, request.cookies.get(visitor.COOKIE))


def count(rate: Rate, browser_key: str | None) -> None:
    _apply(FixedWindowRateLimiter.hit, rate, browser_key)


def refuse_if_spent(rate: Rate, browser_key: str | None) -> None:
    """Refuse past the limit, without counting. For a rate that counts only failed tries."""
    _apply(FixedWindowRateLimiter.test, rate, browser_key)


def _apply(allows: Callable[..., bool], rate: Rate, browser_key: str | None) -> None:
    # The browser comes first, so that what one pupil is refused does not count against the class.
    if browser_key:
        browser = hashlib.sha256(browser_key.encode()).hexdigest()[:16]
        _check(allows, rate.a_browser, rate.what, "browser", browser)
    if rate.an_address:
        _check(allows, rate.an_address, rate.what, "network", _network())


def _check(allows: Callable[..., bool], limit: RateLimitItem, what: str, whose: str, who: str) -> None:
    limiter: FixedWindowRateLimiter | None = current_app.extensions.get("rate_limiter")
    if limiter is None or allows(limiter, limit, what, whose, who):
        return
    seconds = max(1, math.ceil(limiter.get_window_stats(limit, what, whose, who).reset_time - time.time()))
    abort(429, f"{_TOO_MANY[what, whose]} {_when_to_try_again(seconds)}", retry_after=seconds)


def _when_to_try_again(seconds: int) -> str:
    if seconds < 60:
        return ngettext(
            "Nothing is lost: try again in {count} second.",
            "Nothing is lost: try again in {count} seconds.",
            seconds,
        )
    return ngettext(
        "Nothing is lost: try again in {count} minute.",
        "Nothing is lost: try again in {count} minutes.",
        math.ceil(seconds / 60),
    )


def _network() -> str:
    """The visitor's address. With IPv6, one household has a whole /64 to choose from."""
    address = request.remote_addr or ""
    if ":" not in address:
        return address
    try:
        long = ipaddress.IPv6Address(address)
    except ValueError:
        return address.rpartition(":")[0]  # Some proxies add the port.
    return str(long.ipv4_mapped or ipaddress.IPv6Network((int(long), 64), strict=False))
