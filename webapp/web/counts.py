"""Where rate limits keep their counts: in this process, or in a store that several share."""

import threading
import time
from typing import NamedTuple

from limits.errors import ConfigurationError
from limits.storage import Storage, StorageTypes, storage_from_string

from webapp.settings import SetupError

_SECONDS_BETWEEN_SWEEPS = 60


def open_store(address: str | None) -> StorageTypes:
    if not address:
        return ProcessCounts()
    if not address.startswith(("redis://", "rediss://")):
        raise SetupError("CODEBREAKER_RATE_LIMIT_STORE is a URL that starts with redis:// or rediss://.")
    try:
        return storage_from_string(address, wrap_exceptions=True, socket_timeout=1, socket_connect_timeout=1)
    except ConfigurationError as error:
        raise SetupError("A shared rate limit store needs the Redis client: pip install redis") from error
    except ValueError as error:
        raise SetupError(f"CODEBREAKER_RATE_LIMIT_STORE cannot be read: {error}.") from error


class _Window(NamedTuple):
    hits: int
    opened: float
    closes: float

    def is_open(self, now: float) -> bool:
        """If the clock is set back, a window must not last until it has caught up."""
        return self.opened <= now < self.closes


class ProcessCounts(Storage):
    """A custom backend, as the library's docs describe them.

    Its own `MemoryStorage` starts a thread up to a hundred times a second, which stalls a busy server, and
    fails a request when two start the same one.
    """

    STORAGE_SCHEME = None
    base_exceptions = ()

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._windows: dict[str, _Window] = {}
        self._swept_at = 0.0

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        with self._lock:
            now = time.time()
            if abs(now - self._swept_at) > _SECONDS_BETWEEN_SWEEPS:
                self._windows = {each: kept for each, kept in self._windows.items() if kept.is_open(now)}
                self._swept_at = now
            hits, opened, closes = self._open_window(key) or (0, now, now + expiry)
            self._windows[key] = _Window(hits + amount, opened, closes)
        return hits + amount

    def get(self, key: str) -> int:
        return window.hits if (window := self._open_window(key)) else 0

    def get_expiry(self, key: str) -> float:
        return window.closes if (window := self._open_window(key)) else time.time()

    def check(self) -> bool:
        return True

    def reset(self) -> None:
        self._windows = {}

    def clear(self, key: str) -> None:
        self._windows.pop(key, None)

    def _open_window(self, key: str) -> _Window | None:
        window = self._windows.get(key)
        return window if window and window.is_open(time.time()) else None
