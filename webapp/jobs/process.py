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
from typing import Any, TypeVar

from webapp.jobs import tasks
from webapp.jobs.turns import Allowance, Lane
from webapp.solvers.base import NoNumbaError

SECONDS_BETWEEN_STARTS = 1.0  # A worker that dies at once is not restarted in a tight loop.
UNLIMITED = Allowance()  # For the server's own background work.

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


class WorkerDiedError(Exception):
    """The worker ended before it answered. Asking again starts another."""


class Answer(Future[Result]):
    """The outcome of a question, once it comes."""

    def __init__(self, want_for: Callable[[float], None]) -> None:
        super().__init__()
        self.want_for = want_for  # Tells the worker that somebody will wait so many seconds more.


class Worker:
    """A low-priority process that starts when it is first needed, and again after it dies."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._run: _WorkerRun | None = None

    def start(self) -> None:
        """Have the solvers warm up, unless they already do. Returns at once."""
        self._current_run()

    def submit(
        self,
        lane: Lane,
        function: Callable[..., Result],
        *arguments: object,
        allowance: Allowance = UNLIMITED,
    ) -> Answer[Result]:
        """Call a module's function in the worker. Arguments and result must be plain, picklable data."""
        return self._current_run().submit(lane, functools.partial(function, *arguments), allowance)

    def stop(self) -> None:
        with self._lock:
            run, self._run = self._run, None
        if run:
            run.end()

    @property
    def is_warm(self) -> bool:
        run = self._run
        return run is not None and not run.over and run.warming.done()

    @property
    def lacks_numba(self) -> bool:
        """Known a moment after the start."""
        run = self._run
        return run is not None and run.warming.done() and isinstance(run.warming.exception(), NoNumbaError)

    def _current_run(self) -> "_WorkerRun":
        with self._lock:
            run = self._run
            if run is None or (run.over and time.monotonic() > run.began + SECONDS_BETWEEN_STARTS):
                run = self._run = _WorkerRun()
            return run


class _WorkerRun:
    """One run of the worker process."""

    def __init__(self) -> None:
        self.began = time.monotonic()
        self.over = self._ending = False
        self._numbers = itertools.count()
        self._unanswered: dict[int, Future[Any]] = {}
        self._sending = threading.RLock()
        self._process = _spawn()
        assert self._process.stdin
        assert self._process.stdout
        self._calls, self._replies = self._process.stdin, self._process.stdout
        self._listener = threading.Thread(target=self._listen, name="solver-replies", daemon=True)
        self._listener.start()
        self.warming = self.submit(Lane.BACKGROUND, tasks.warm_up_all, UNLIMITED)
        self.warming.add_done_callback(_report_failure_to_warm_up)

    def submit(self, lane: Lane, call: Callable[[], Result], allowance: Allowance) -> Answer[Result]:
        pickled, number = pickle.dumps(call), next(self._numbers)
        answer: Answer[Result] = Answer(functools.partial(self._send, "want", number))
        with self._sending:
            if self.over:
                answer.set_exception(WorkerDiedError())
            else:
                self._unanswered[number] = answer
                self._send("ask", number, lane, pickled, allowance)
        return answer

    def _send(self, *message: object) -> None:
        with (
            self._sending,
            contextlib.suppress(OSError),
        ):  # The worker has just died, which `_listen` will handle.
            if not self.over:
                pickle.dump(message, self._calls)
                self._calls.flush()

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
    if isinstance(error, NoNumbaError):
        _log.warning("%s The games work, but reviews, hints and the solver's pages do not.", error)
    elif error and not isinstance(error, WorkerDiedError):
        _log.error("The solvers could not all be warmed up: %s", error)


def _spawn() -> subprocess.Popen[bytes]:
    """A plain subprocess, since `multiprocessing` would run the WSGI server's own script again."""
    # In a process group of its own, the worker does not get the terminal's Ctrl-C.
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


# The worker opens no database, so all the apps in a process can share it.
worker = Worker()
atexit.register(worker.stop)
