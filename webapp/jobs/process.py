"""The server's handle on its worker process."""

import atexit
import contextlib
import functools
import itertools
import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from enum import StrEnum
from typing import Any, Self, TypeVar

from webapp.jobs import tasks
from webapp.rules import Rules

SECONDS_BETWEEN_STARTS = 1.0  # A worker that dies at once is not restarted in a tight loop.
MOST_CODES_IN_QUICK_LANE = 8**5

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


class Lane(StrEnum):
    """Calls in one lane run in order; lanes run side by side."""

    QUICK = "quick"
    SLOW = "slow"
    BACKGROUND = "background"

    @classmethod
    def for_board(cls, rules: Rules) -> Self:
        return cls(cls.QUICK if rules.code_count <= MOST_CODES_IN_QUICK_LANE else cls.SLOW)


class WorkerDiedError(Exception):
    """The worker ended before it answered. Asking again starts another."""


class Worker:
    """A low-priority process that starts when it is first needed, and again after it dies."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._life: _Life | None = None

    def start(self) -> None:
        """Have the solvers warm up, unless they already do. Returns at once."""
        self._current_life()

    def submit(self, lane: Lane, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        """Call a module's function in the worker. Arguments and result must be plain, picklable data."""
        return self._current_life().submit(lane, function, *arguments)

    def stop(self) -> None:
        with self._lock:
            life, self._life = self._life, None
        if life:
            life.end()

    @property
    def is_warm(self) -> bool:
        life = self._life
        return life is not None and not life.over and life.warming.done()

    def _current_life(self) -> "_Life":
        with self._lock:
            life = self._life
            if life is None or (life.over and time.monotonic() > life.began + SECONDS_BETWEEN_STARTS):
                life = self._life = _Life()
            return life


class _Life:
    """One run of the worker process."""

    def __init__(self) -> None:
        self.began = time.monotonic()
        self.over = self._ending = False
        self._numbers = itertools.count()
        self._unanswered: dict[int, Future[Any]] = {}
        self._sending = threading.Lock()
        self._process = _spawn()
        assert self._process.stdin
        assert self._process.stdout
        self._calls, self._replies = self._process.stdin, self._process.stdout
        self._listener = threading.Thread(target=self._listen, name="solver-replies", daemon=True)
        self._listener.start()
        self.warming = self.submit(Lane.SLOW, tasks.warm_up_all)
        self.warming.add_done_callback(_report_failure_to_warm_up)

    def submit(self, lane: Lane, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        call = pickle.dumps(functools.partial(function, *arguments))
        future: Future[Result] = Future()
        with self._sending:
            if self.over:
                future.set_exception(WorkerDiedError())
                return future
            number = next(self._numbers)
            self._unanswered[number] = future
            with contextlib.suppress(OSError):  # It has just died, as the listener is about to find.
                pickle.dump((number, lane.value, call), self._calls)
                self._calls.flush()
        return future

    def end(self) -> None:
        self._ending = True
        self._process.kill()
        self._listener.join()

    def _listen(self) -> None:
        try:
            with contextlib.suppress(EOFError, pickle.UnpicklingError):
                while True:
                    number, result, error = pickle.load(self._replies)
                    future = self._unanswered.pop(number)
                    future.set_exception(error) if error else future.set_result(result)
        finally:
            self._clear_up()

    def _clear_up(self) -> None:
        self._process.kill()
        status = self._process.wait()
        if not self._ending:
            _log.warning("The solvers' process ended with status %s. Another will take its place.", status)
        with self._sending:
            self.over = True
            self._replies.close()
            with contextlib.suppress(OSError):
                self._calls.close()
        for future in self._unanswered.values():
            future.set_exception(WorkerDiedError())


def _report_failure_to_warm_up(warming: Future[None]) -> None:
    """Nobody waits for this result, so a fault would pass unseen."""
    error = warming.exception()
    if error and not isinstance(error, WorkerDiedError):
        _log.error("The solvers could not all be warmed up: %s", error)


def _spawn() -> subprocess.Popen[bytes]:
    """A plain subprocess, since `multiprocessing` would run the WSGI server's own script again."""
    # A group of its own keeps Ctrl-C for the server.
    if sys.platform == "win32":
        apart = {
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        }
    else:
        apart: dict[str, Any] = {"process_group": 0}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "webapp.jobs.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        **apart,
    )


# It knows no database, so all the apps in a process can share it.
worker = Worker()
atexit.register(worker.stop)
