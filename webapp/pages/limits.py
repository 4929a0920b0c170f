"""How much one visitor may ask of the server."""

from flask import Flask, abort, current_app, request
from limits import RateLimitItem, parse
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from webapp.settings import Settings

LARGEST_BODY = 16 * 1024
LAST_PAGE = 100_000

RECOVERY_ATTEMPTS_A_BROWSER = parse("10 per 10 minutes")
RECOVERY_ATTEMPTS_AN_ADDRESS = parse("200 per 10 minutes")


def init_app(app: Flask) -> None:
    settings: Settings = app.config["SETTINGS"]
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    if settings.rate_limits:
        app.extensions["rate_limiter"] = FixedWindowRateLimiter(
            storage_from_string(settings.rate_limit_store)
        )


def count_recovery_attempt(browser_key: str) -> None:
    refusal = "Too many recovery codes were tried. Wait ten minutes, then try again."
    _count(RECOVERY_ATTEMPTS_A_BROWSER, "recovery", browser_key, refusal)
    _count(RECOVERY_ATTEMPTS_AN_ADDRESS, "recovery", request.remote_addr or "", refusal)


def _count(limit: RateLimitItem, what: str, who: str, refusal: str) -> None:
    limiter = current_app.extensions.get("rate_limiter")
    if limiter and not limiter.hit(limit, what, who):
        abort(429, refusal, retry_after=limit.get_expiry())
