"""Who may see a match, and who may move in it. Every route that names a match asks here."""

from flask import abort

from webapp.storage import matches, players
from webapp.storage.match_models import MatchRecord
from webapp.storage.models import Browser
from webapp.web import visitor


def load_visible(key: str) -> MatchRecord:
    """Anybody with the link may see a finished match; only its browser, an open one."""
    record = _load(key)
    if record.finished_at is None and not is_own(record):
        abort(403, "This match is still being played, in the browser that started it.")
    return record


def lock_own(key: str) -> tuple[Browser, MatchRecord]:
    """Inside `writing()`. The browser's lock puts the moves of its matches in single file."""
    browser = visitor.lock_browser()
    record = _load(key)
    if record.browser_id != browser.id:
        abort(403, "Only the browser that started this match can move in it.")
    return browser, record


def is_own(record: MatchRecord) -> bool:
    browser = players.find_browser(visitor.browser_key())
    return browser is not None and browser.id == record.browser_id


def _load(key: str) -> MatchRecord:
    record = matches.find(key)
    if record is None:
        abort(404, "There is no such match. It may have been abandoned.")
    return record
