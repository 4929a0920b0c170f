"""Results for pages. A request waits a moment at most; after that, its page asks again.

Every call is a pure function of its arguments. So a result can be kept for the next request, and another
server process, or this one after a restart, simply works it out afresh.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from webapp.jobs.process import Lane, Worker, WorkerDiedError, worker
from webapp.rules import RuleError
from webapp.solvers.base import SolverError

MOST_UNANSWERED = {Lane.QUICK: 32, Lane.SLOW: 4}
MOST_WAITING_REQUESTS = 2  # The server's other threads stay free for guesses.
ANSWERS_KEPT = 1000

Result = TypeVar("Result")


class Delay(StrEnum):
    WARMING_UP = "warming-up"
    WORKING = "working"
    BUSY = "busy"


class NotReadyError(Exception):
    """There is no answer yet. Ask again shortly."""

    def __init__(self, delay: Delay) -> None:
        super().__init__(delay)
        self.delay = delay


class _Call(NamedTuple):
    lane: Lane
    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]


class Answers:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._kept: OrderedDict[_Call, Future[Any]] = OrderedDict()
        self._lock = threading.Lock()
        self._room_in_lane = {lane: threading.Semaphore(most) for lane, most in MOST_UNANSWERED.items()}
        self._waiting_room = threading.Semaphore(MOST_WAITING_REQUESTS)

    def get(
        self, lane: Lane, patience: float, function: Callable[..., Result], *arguments: Hashable
    ) -> Result:
        """The function's result or its refusal, if that comes within `patience` seconds."""
        call = _Call(lane, function, arguments)
        future: Future[Result] = self._find_or_submit(call)
        if not future.done() and self._waiting_room.acquire(blocking=False):
            wait([future], max(0, patience))
            self._waiting_room.release()
        if not future.done():
            raise NotReadyError(Delay.WORKING if self._worker.is_warm else Delay.WARMING_UP)
        if not isinstance(error := future.exception(), RuleError | SolverError | None):
            with self._lock:
                self._kept.pop(call, None)  # A failure says nothing about the next try.
        if isinstance(error, WorkerDiedError):
            raise NotReadyError(Delay.WARMING_UP)
        if error:
            raise type(error)(
                *error.args
            )  # A fresh one, since a kept error would keep each request's frames.
        return future.result()

    def _find_or_submit(self, call: _Call) -> Future[Any]:
        with self._lock:
            if call not in self._kept:
                self._kept[call] = self._submit(call)
                if len(self._kept) > ANSWERS_KEPT:
                    self._kept.popitem(last=False)
            self._kept.move_to_end(call)
            return self._kept[call]

    def _submit(self, call: _Call) -> Future[Any]:
        room = self._room_in_lane[call.lane]
        if not room.acquire(blocking=False):
            raise NotReadyError(Delay.BUSY)
        try:
            future = self._worker.submit(call.lane, call.function, *call.arguments)
        except BaseException:
            room.release()
            raise
        future.add_done_callback(lambda _: room.release())
        return future


answers = Answers(worker)
