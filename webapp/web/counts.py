"""Where rate limits keep their counts: in this process, or in a store that several share."""

import threading
import time

from limits.errors import ConfigurationError
from limits.storage import Storage, storage_from_string

from webapp.settings import SetupError

_SECONDS_BETWEEN_SWEEPS = 60


def open_store(address: str | None) -> Storage:
    if not address:
        return ProcessCounts()
    if not address.startswith(("redis://", "rediss://")):
        raise SetupError("CODEBREAKER_RATE_LIMIT_STORE is a URL that starts with redis:// or rediss://.")
    try:
        store = storage_from_string(address, wrap_exceptions=True, socket_timeout=1, socket_connect_timeout=1)
    except ConfigurationError as error:
        raise SetupError("A shared rate limit store needs the Redis client: pip install redis") from error
    except ValueError as error:
        raise SetupError(f"CODEBREAKER_RATE_LIMIT_STORE cannot be read: {error}.") from error
    assert isinstance(store, Storage)
    return store


class ProcessCounts(Storage):
    """The library's own memory store starts a thread to sweep every key, a hundred times a second."""

    STORAGE_SCHEME = None
    base_exceptions = ()

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._windows: dict[str, tuple[int, float]] = {}  # A count, and when it lapses.
        self._next_sweep = 0.0

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        now = time.time()
        with self._lock:
            if now > self._next_sweep:
                self._windows = {key: window for key, window in self._windows.items() if window[1] > now}
                self._next_sweep = now + _SECONDS_BETWEEN_SWEEPS
            count = self.get(key)
            self._windows[key] = count + amount, self.get_expiry(key) if count else now + expiry
        return count + amount

    def get(self, key: str) -> int:
        count, lapses = self._windows.get(key, (0, 0))
        return count if lapses > time.time() else 0

    def get_expiry(self, key: str) -> float:
        return self._windows.get(key, (0, time.time()))[1]

    def check(self) -> bool:
        return True

    def reset(self) -> None:
        self._windows = {}

    def clear(self, key: str) -> None:
        self._windows.pop(key, None)
