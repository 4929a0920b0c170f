"""The thread that finds work waiting in the database, and keeps the worker alive."""

import functools
import threading
from collections.abc import Callable

from flask import Flask, current_app
from sqlalchemy.exc import OperationalError

from webapp.jobs import comparing, luck
from webapp.jobs.process import WorkerDiedError, worker

IDLE_SECONDS = 1.0
SECONDS_AFTER_A_FAULT = 5.0


class Background:
    """Runs the jobs in rounds, and sleeps when they have nothing to do."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._lock = threading.Lock()
        self._woken = threading.Event()
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        with self._lock:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="solver-jobs", daemon=True)
                self._thread.start()

    def wake(self) -> None:
        """There is new work, so do not sleep on."""
        self._woken.set()

    def stop(self) -> None:
        """For good, once the job in hand is done."""
        self._stopping.set()
        self.wake()
        if self._thread:
            self._thread.join()

    def do_some_work(self) -> bool:
        """One round of each job. False if none had anything to do."""
        play_a_slice = functools.partial(comparing.play_a_slice, self._app.config["CLOCK"])
        return self._do(luck.analyse_some_games) | self._do(play_a_slice)

    def _do(self, job: Callable[[], bool]) -> bool:
        try:
            with self._app.app_context():
                worker.start()
                return job()
        except WorkerDiedError:
            return False  # The work is still in the database.
        except OperationalError as error:
            self._app.logger.error("The database failed: %s", error.orig)
        except Exception:
            self._app.logger.exception("A solver job failed, and will be tried again.")
        self._stopping.wait(SECONDS_AFTER_A_FAULT)
        return False

    def _run(self) -> None:
        while not self._stopping.is_set():
            if not self.do_some_work():
                self._woken.wait(IDLE_SECONDS)
                self._woken.clear()


def init_app(app: Flask, self_starting: bool) -> None:
    """A self-starting thread waits for the first request, since a WSGI server may fork until then."""
    background = app.extensions["solver_jobs"] = Background(app)
    if self_starting:
        app.before_request(background.start)


def of(app: Flask = current_app) -> Background:
    background: Background = app.extensions["solver_jobs"]
    return background
