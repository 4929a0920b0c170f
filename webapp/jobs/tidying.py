"""Once an hour, removes guests who can never come back, and takes old games off the 30-day leaderboard."""

from collections.abc import Callable
from datetime import datetime, timedelta

from webapp.rules import LEVELS
from webapp.storage.database import writing
from webapp.storage.players import guests, recent

EVERY = timedelta(hours=1)


class Tidying:
    def __init__(self, clock: Callable[[], datetime]) -> None:
        self._clock = clock
        self._done_at: datetime | None = None

    def __call__(self) -> bool:
        """False if there was nothing to do."""
        now = self._clock()
        if self._done_at and abs(now - self._done_at) < EVERY:
            return False
        with writing():
            found_some = guests.remove_expired(now.date())
        # The leaderboard does this too, but then its reader waits.
        found_some = found_some or any(recent.recount_some(level, now) for level in LEVELS.values())
        self._done_at = None if found_some else now
        return found_some
