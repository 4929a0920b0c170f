"""An event loop for waitress in which idle connections cost nothing.

Waitress's own loop asks every connection what it waits for, several times a request. With 500 players
thinking, that takes a quarter of the server's time. This one asks only those with a request under way.
"""

import threading
import time
from selectors import EVENT_READ, EVENT_WRITE, DefaultSelector

from waitress import wasyncore

# Waitress marks connections that have been idle too long, and only asking all of them finds those.
SECONDS_BETWEEN_SWEEPS = 1.0


class EventLoop(dict[int, wasyncore.dispatcher]):
    """Also the `map` in which waitress files its open sockets by number."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = DefaultSelector()
        self._watched: dict[int, int] = {}
        self._active: set[int] = set()
        self._lock = threading.Lock()  # A request's thread may close its connection.

    def __setitem__(self, number: int, channel: wasyncore.dispatcher) -> None:
        super().__setitem__(number, channel)
        self._active.add(number)

    def __delitem__(self, number: int) -> None:
        """The socket is about to close, and its number may be reused at once."""
        with self._lock:
            self._watch(number, 0)
            super().__delitem__(number)

    def run(self) -> None:
        next_sweep = 0.0
        while True:
            with self._lock:
                if (now := time.monotonic()) >= next_sweep:
                    self._active.update(self)
                    next_sweep = now + SECONDS_BETWEEN_SWEEPS
                self._ask_the_active()
            for key, events in self._selector.select(SECONDS_BETWEEN_SWEEPS):
                self._active.add(key.fd)
                if events & EVENT_READ and key.fd in self:
                    wasyncore.read(key.data)
                if events & EVENT_WRITE and key.fd in self:
                    wasyncore.write(key.data)

    def _ask_the_active(self) -> None:
        self._active = {number for number in self._active if number in self}
        for number in tuple(self._active):
            channel = self[number]
            events = EVENT_READ if channel.readable() else 0
            if channel.writable() and not channel.accepting:
                events |= EVENT_WRITE
            self._watch(number, events)
            # A connection that only wants to read stays so until something arrives. The listener does not.
            if events == EVENT_READ and not channel.accepting:
                self._active.remove(number)

    def _watch(self, number: int, events: int) -> None:
        if events == self._watched.get(number, 0):
            return
        if self._watched.pop(number, 0):
            self._selector.unregister(number)
        if events:
            self._selector.register(number, events, self[number])
            self._watched[number] = events
