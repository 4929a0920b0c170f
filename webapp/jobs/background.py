"""The thread that finds work waiting in the database, and keeps the worker alive."""

import functools
import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, TypeVar

from flask import Flask, current_app
from sqlalchemy.exc import OperationalError

from webapp.jobs import comparing, luck, tidying
from webapp.jobs.process import WorkerDiedError, worker
from webapp.jobs.turns import Lane
from webapp.solvers.base import NoNumbaError

IDLE_SECONDS = 1.0
SECONDS_AFTER_A_FAULT = 5.0
# Requests and this thread share one core. While they need over this share of it, the jobs pause.
BUSY_SHARE = 0.7
SECONDS_TO_GIVE_WAY = 3.0

Result = TypeVar("Result")


class Background:
    """Runs the jobs in rounds, and sleeps when they have nothing to do."""

    def __init__(self, app: Flask) -> None:
        self._app, self._tidy = app, tidying.Tidying(app.config["CLOCK"])
        self._lock = threading.Lock()
        self._woken = threading.Event()
        self._stopping: Future[Any] = Future()  # Not an event, so that it can be awaited beside an answer.
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        with self._lock:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="solver-jobs", daemon=True)
                self._thread.start()

    def wake(self) -> None:
        """Look for work now, and not after the idle pause."""
        self._woken.set()

    def stop(self) -> None:
        """It cannot be started again. A job that awaits the worker is dropped, and stays in the database."""
        with self._lock:
            if not self._stopping.done():
                self._stopping.set_result(None)
        self.wake()
        if self._thread:
            self._thread.join()

    def do_some_work(self) -> bool:
        """One round of each job. False if none had anything to do."""
        jobs: list[Callable[[], bool]] = [self._tidy]
        if not worker.lacks_numba:
            jobs.append(functools.partial(luck.analyse_some_games, self._compute))
            jobs.append(functools.partial(comparing.play_a_slice, self._compute, self._app.config["CLOCK"]))
        return sum(self._do(job) for job in jobs if not self._stopping.done()) > 0

    def _compute(self, function: Callable[..., Result], *arguments: object) -> Result:
        answer = worker.submit(Lane.BACKGROUND, function, *arguments)
        wait([answer, self._stopping], return_when=FIRST_COMPLETED)
        if not answer.done():
            raise WorkerDiedError
        return answer.result()

    def _do(self, job: Callable[[], bool]) -> bool:
        try:
            with self._app.app_context():
                worker.start()
                return job()
        except (WorkerDiedError, NoNumbaError):
            return False  # The work is still in the database.
        except OperationalError as error:
            self._app.logger.error("The database failed: %s", error.orig)
        except Exception:
            self._app.logger.exception("A solver job failed, and will be tried again.")
        wait([self._stopping], SECONDS_AFTER_A_FAULT)
        return False

    def _run(self) -> None:
        load = _Load()
        while not self._stopping.done():
            if not self.do_some_work():
                self._woken.wait(IDLE_SECONDS)
                self._woken.clear()
            if load.lately() > BUSY_SHARE:
                wait([self._stopping], SECONDS_TO_GIVE_WAY)


class _Load:
    """How much of a core this process uses."""

    def __init__(self) -> None:
        self._since, self._spent = time.monotonic(), time.process_time()

    def lately(self) -> float:
        """The share since the last reading, or 0 if that is too recent to tell."""
        now, spent = time.monotonic(), time.process_time()
        if now - self._since < IDLE_SECONDS:
            return 0
        share = (spent - self._spent) / (now - self._since)
        self._since, self._spent = now, spent
        return share


def init_app(app: Flask, self_starting: bool) -> None:
    """A self-starting thread waits for the first request, since a WSGI server may fork until then."""
    background = app.extensions["solver_jobs"] = Background(app)
    if self_starting:
        app.before_request(background.start)


def of(app: Flask = current_app) -> Background:
    background: Background = app.extensions["solver_jobs"]
    return background
