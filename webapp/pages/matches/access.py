"""Who may see a match, and who may move in it. Every route that names a match asks here."""

from flask import abort

from webapp.match import SEATS, Seat
from webapp.storage import matches, players
from webapp.storage.match_models import MatchRecord
from webapp.web import visitor


def load_visible(key: str) -> MatchRecord:
    """Anybody with the link may see a finished match; only those who sit at it, an open one."""
    record = _found(matches.find(key))
    if record.finished_at is None and not own_seats(record):
        abort(403, "This match is still being played, in the browser that started it.")
    return record


def lock_own(key: str) -> MatchRecord:
    """Inside `writing()`."""
    record = _found(matches.lock(key))
    if not own_seats(record):
        abort(403, "Only the browser that started this match can move in it.")
    return record


def own_seats(record: MatchRecord) -> tuple[Seat, ...]:
    browser = players.find_browser(visitor.browser_key())
    return SEATS if browser and browser.id == record.browser_id else ()


def _found(record: MatchRecord | None) -> MatchRecord:
    if record is None:
        abort(404, "There is no such match. It may have been abandoned.")
    return record
