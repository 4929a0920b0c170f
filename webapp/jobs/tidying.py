"""Once an hour, removes the guests who can never come back."""

from collections.abc import Callable
from datetime import datetime, timedelta

from webapp.storage.database import writing
from webapp.storage.players import guests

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
        self._done_at = None if found_some else now
        return found_some
