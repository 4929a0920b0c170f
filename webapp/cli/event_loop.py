"""An event loop for waitress in which waiting connections cost next to nothing.

Waitress's own loop asks every connection what it waits for, several times a request, and spins while a
thread sends its answer. With 500 players, that takes a quarter of the server's time. This one asks a
connection only when something has happened to it.
"""

import threading
import time
from selectors import EVENT_READ, EVENT_WRITE, DefaultSelector

from waitress import wasyncore
from waitress.channel import HTTPChannel

# Asking everyone finds the connections that waitress has marked as idle for too long, and any thread that
# waits for a slow reader.
SECONDS_BETWEEN_SWEEPS = 1.0


class EventLoop(dict[int, wasyncore.dispatcher]):
    """Also the `map` in which waitress files its open sockets by number."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = DefaultSelector()
        self._watched: dict[int, int] = {}
        self._to_ask: set[int] = set()
        self._being_served: dict[int, HTTPChannel] = {}
        self._lock = threading.Lock()  # A request's thread may close its connection.

    def __setitem__(self, number: int, channel: wasyncore.dispatcher) -> None:
        super().__setitem__(number, channel)
        self._to_ask.add(number)

    def __delitem__(self, number: int) -> None:
        """The socket is about to close, and its number may be reused at once."""
        with self._lock:
            self._watch(number, 0)
            self._being_served.pop(number, None)
            super().__delitem__(number)

    def run(self) -> None:
        next_sweep = 0.0
        while True:
            with self._lock:
                if (now := time.monotonic()) >= next_sweep:
                    self._to_ask.update(self)
                    next_sweep = now + SECONDS_BETWEEN_SWEEPS
                self._to_ask.update(
                    number for number, each in self._being_served.items() if not each.requests
                )
                self._to_ask = {number for number in self._to_ask if number in self and self._ask(number)}
            # A thread that finishes a request wakes this through waitress's trigger, which is in the map too.
            for key, events in self._selector.select(SECONDS_BETWEEN_SWEEPS):
                self._to_ask.add(key.fd)
                if events & EVENT_READ and key.fd in self:
                    wasyncore.read(key.data)
                if events & EVENT_WRITE and key.fd in self:
                    wasyncore.write(key.data)

    def _ask(self, number: int) -> bool:
        """Watch a socket for what it wants. True if that may change without an event on the socket."""
        channel = self[number]
        events = EVENT_READ if channel.readable() else 0
        if channel.writable() and not channel.accepting:
            events |= EVENT_WRITE
        self._watch(number, events)
        if isinstance(channel, HTTPChannel) and not events:
            self._being_served[number] = channel
        else:
            self._being_served.pop(number, None)
        return bool(channel.accepting or events & EVENT_WRITE)

    def _watch(self, number: int, events: int) -> None:
        if events == self._watched.get(number, 0):
            return
        if self._watched.pop(number, 0):
            self._selector.unregister(number)
        if events:
            self._selector.register(number, events, self[number])
            self._watched[number] = events
