"""Where rate limits keep their counts: in this process, or in a store that several share."""

import logging
import threading
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from limits.errors import ConfigurationError, StorageError
from limits.storage import RedisStorage, Storage

from webapp.settings import SetupError

SECONDS_FOR_REDIS = 0.25
SECONDS_BETWEEN_PINGS = 5
_SECONDS_BETWEEN_SWEEPS = 60

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


def open_store(address: str | None) -> Storage:
    if not address:
        return ProcessCounts()
    if not address.startswith(("redis://", "rediss://")):
        raise SetupError("CODEBREAKER_RATE_LIMIT_STORE is a URL that starts with redis:// or rediss://.")
    wait = SECONDS_FOR_REDIS
    try:
        return SharedCounts(
            RedisStorage(address, wrap_exceptions=True, socket_timeout=wait, socket_connect_timeout=wait)
        )
    except ConfigurationError as error:
        raise SetupError(
            "A shared rate limit store needs the extra 'redis': pip install '.[redis]'"
        ) from error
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


class SharedCounts(ProcessCounts):
    """Counts in Redis. Once that fails, nobody waits for it: the process counts alone until it is back."""

    def __init__(self, shared: Storage) -> None:
        super().__init__()
        self._shared = shared
        self._ping_at: float | None = None  # None while Redis answers.

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        return self._ask(self._shared.incr, super().incr, key, expiry, amount)

    def get(self, key: str) -> int:
        return self._ask(self._shared.get, super().get, key)

    def get_expiry(self, key: str) -> float:
        return self._ask(self._shared.get_expiry, super().get_expiry, key)

    def _ask(self, shared: Callable[..., Result], own: Callable[..., Result], *arguments: object) -> Result:
        ping_at = self._ping_at
        if ping_at is None:
            try:
                return shared(*arguments)
            except StorageError as error:
                _log.error(
                    "Redis failed, so this process counts rates alone for now: %s", error.storage_error
                )
                self._ping_at = time.monotonic() + SECONDS_BETWEEN_PINGS
        elif time.monotonic() > ping_at:
            self._ping_at = time.monotonic() + SECONDS_BETWEEN_PINGS
            threading.Thread(target=self._ping, daemon=True).start()
        return own(*arguments)

    def _ping(self) -> None:
        if self._shared.check():
            self._ping_at = None
