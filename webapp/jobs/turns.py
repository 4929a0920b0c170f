"""Whose question the worker takes next, and when it gives one up."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from webapp.rules import SUPER, Rules
from webapp.solvers.catalogue import can_play_perfectly, is_instant


class Lane(StrEnum):
    """Each lane has threads of its own, so quick questions never queue behind slow ones."""

    QUICK = "quick"
    SLOW = "slow"
    BACKGROUND = "background"
    PLAIN = "plain"  # For plain Python, which waits neither for Numba nor for compiling.

    @classmethod
    def for_board(cls, rules: Rules) -> Self:
        searches_long = can_play_perfectly(rules) and not is_instant(rules)
        return cls(cls.SLOW if searches_long or rules.code_count > SUPER.rules.code_count else cls.QUICK)


THREADS = {Lane.QUICK: 3, Lane.SLOW: 2, Lane.BACKGROUND: 1, Lane.PLAIN: 2}


class UnwantedError(Exception):
    """Nobody has asked for this answer lately, so it was dropped."""


class TooLongError(Exception):
    """The question used up its processor time."""


class Allowance(NamedTuple):
    """Who asks, how many seconds from now they will still care, and how much processor time they may use."""

    asker: str = ""
    wanted_for: float = float("inf")
    most_seconds: float = float("inf")


@dataclass
class QueuedCall:
    number: int
    call: bytes
    allowance: Allowance

    def __post_init__(self) -> None:
        self._wanted_until = time.monotonic() + self.allowance.wanted_for

    def want_for(self, seconds: float) -> None:
        self._wanted_until = max(self._wanted_until, time.monotonic() + seconds)

    def check(self, started: float) -> None:
        """Raises if the work should end. `started` is the thread's processor time when it began."""
        if time.monotonic() > self._wanted_until:
            raise UnwantedError
        if time.thread_time() - started > self.allowance.most_seconds:
            raise TooLongError


class FairQueue:
    """A lane's questions. Askers are served in turn, and none holds more than one thread."""

    def __init__(self) -> None:
        self._waiting: dict[str, deque[QueuedCall]] = {}  # By asker, for those in line or being served.
        self._line: deque[str] = deque()
        self._changed = threading.Condition()

    def add(self, question: QueuedCall) -> None:
        asker = question.allowance.asker
        with self._changed:
            if asker not in self._waiting:
                self._waiting[asker] = deque()
                self._join_line(asker)
            self._waiting[asker].append(question)

    @contextmanager
    def take(self) -> Iterator[QueuedCall]:
        """Waits for a question. Afterwards, an asker who has more goes to the back of the line."""
        with self._changed:
            self._changed.wait_for(lambda: self._line)
            asker = self._line.popleft()
            question = self._waiting[asker].popleft()
        try:
            yield question
        finally:
            with self._changed:
                if self._waiting[asker]:
                    self._join_line(asker)
                else:
                    del self._waiting[asker]

    def _join_line(self, asker: str) -> None:
        self._line.append(asker)
        self._changed.notify()
