"""How requests wait for the app: first come, first served, but in a crowd polls give way to moves."""

import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, abort, request
from werkzeug import Request, Response
from werkzeug.wsgi import ClosingIterator, FileWrapper

from webapp.web import polling, security, spreadsheets

THREADS = 4  # They share one core, so more would only cost time. Two may be waiting for a solver.
CROWD = 16  # Requests, waiting or running.
POLLS_SHARE = 0.1  # Of a crowd. Some polls must get through, or no match would go on.
REST_SECONDS = 2
LONGEST_WAIT_SECONDS = 10  # A page gives up after 15 s, and an answer after that is wasted work.

_IS_OVERDUE = "codebreaker.is_overdue"
_CHUNK = 64 * 1024


def init_app(app: Flask) -> None:
    app.before_request(_refuse_if_overdue)


class RequestQueue:
    """WSGI middleware for a server with a thread for each client, of which only a few should run at once."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app, self._pool = app, ThreadPoolExecutor(THREADS, "request")
        self._downloads = ThreadPoolExecutor(1, "download")  # One may take seconds, so they queue apart.
        self._lock = threading.Lock()
        self.in_hand: Counter[str] = Counter()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if spreadsheets.is_download(environ["PATH_INFO"]):
            return self._downloads.submit(self._answer, environ, start_response, time.monotonic()).result()
        kind = "poll" if polling.is_poll(Request(environ, populate_request=False)) else "other"
        if not self._admit(kind):
            headers = security.HEADERS | {"Retry-After": str(REST_SECONDS), "Cache-Control": "no-store"}
            return Response(status=204, headers=headers)(environ, start_response)
        try:
            return self._pool.submit(self._answer, environ, start_response, time.monotonic()).result()
        finally:
            with self._lock:
                self.in_hand[kind] -= 1

    def close(self) -> None:
        """Finish the requests that are running, and begin no more."""
        for pool in (self._pool, self._downloads):
            pool.shutdown(cancel_futures=True)

    def _admit(self, kind: str) -> bool:
        with self._lock:
            total = self.in_hand.total()
            if kind == "poll" and total >= CROWD and self.in_hand["poll"] >= POLLS_SHARE * total:
                return False
            self.in_hand[kind] += 1
            return True

    def _answer(
        self, environ: WSGIEnvironment, start_response: StartResponse, since: float
    ) -> Iterable[bytes]:
        """Made whole here, so that a slow download holds neither this thread nor the database."""
        environ[_IS_OVERDUE] = time.monotonic() - since > LONGEST_WAIT_SECONDS
        body = tempfile.SpooledTemporaryFile(16 * _CHUNK)  # noqa: SIM115 The server closes it.
        chunks = ClosingIterator(self._app(environ, start_response))
        try:
            for chunk in chunks:
                body.write(chunk)
        finally:
            chunks.close()
        body.seek(0)
        return FileWrapper(body, _CHUNK)


def _refuse_if_overdue() -> None:
    if request.environ.get(_IS_OVERDUE):
        abort(503, retry_after=REST_SECONDS)
