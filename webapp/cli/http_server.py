"""Cheroot, set up for thousands of open connections, of which any may be slow or silent."""

import gc
import io
import logging
import socket
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cheroot import server, wsgi
from cheroot.errors import MaxSizeExceeded
from werkzeug.exceptions import BadRequest, HTTPException
from werkzeug.wsgi import get_input_stream

from webapp.cli import cores
from webapp.web.queueing import RequestQueue

MOST_CONNECTIONS = 2000
IDLE_SECONDS = 30  # A browser opens up to six connections for a first page, and then needs one.
LARGEST_HEADERS = 64 * 1024
# Above the app's own limit, so that the app, not the server, explains an ordinary oversized form.
LARGEST_BODY_READ = 1024 * 1024
SPARE_THREADS = 16
SECONDS_TO_STOP = 5
_BACKLOG = 128
_OTHER_FILES = 100

_log = logging.getLogger(__name__)


def run(app: WSGIApplication, listener: socket.socket) -> None:
    """Returns on Ctrl-C, once the requests in hand are answered."""
    gc.freeze()  # All that is loaded stays, so the collector need not stop a request to look through it.
    stopping, queue, earlier = threading.Event(), RequestQueue(app), set(threading.enumerate())
    # The server's threads are daemons because this one is, so no stalled client can keep the process alive.
    thread = threading.Thread(target=_Server(queue, listener).serve_until, args=[stopping], daemon=True)
    thread.start()
    with suppress(KeyboardInterrupt):
        while thread.is_alive():
            time.sleep(1)  # On Windows, Ctrl-C would not end a join().
            cores.gather(set(threading.enumerate()) - earlier)
    stopping.set()
    thread.join(SECONDS_TO_STOP)
    queue.close()


class _HeaderReader(server.HeaderReader):
    """Drops X_Forwarded_For and its like, which WSGI cannot tell from the proxy's X-Forwarded-For.

    Cheroot's own DropUnderscoreHeaderReader fails on every request in 11.1.
    """

    def __call__(self, rfile: Any, hdict: Any = None) -> Any:
        headers = super().__call__(rfile, hdict)
        for name in [name for name in headers if b"_" in name]:
            del headers[name]
        return headers


class _Request(server.HTTPRequest):
    header_reader = _HeaderReader()


class _Connection(server.HTTPConnection):
    RequestHandlerClass = _Request


class _Server(wsgi.Server):
    """A client has a thread from its first byte to the answer's last, and none while it idles."""

    ConnectionClass = _Connection
    max_request_header_size = LARGEST_HEADERS
    max_request_body_size = LARGEST_BODY_READ

    def __init__(self, app: WSGIApplication, listener: socket.socket) -> None:
        room = _room_for_connections()
        super().__init__(
            listener.getsockname()[:2],
            _with_whole_body(app),
            server_name="Codebreaker",
            numthreads=SPARE_THREADS,
            max=room,
            request_queue_size=socket.SOMAXCONN,
            accepted_queue_size=_BACKLOG,
            accepted_queue_timeout=2 * IDLE_SECONDS,
            timeout=IDLE_SECONDS,
            shutdown_timeout=0,  # It stops reading at once, and still answers what it has read.
        )
        self.keep_alive_conn_limit, self._listener = room, listener

    def serve_until(self, stopping: threading.Event) -> None:
        self.prepare()
        threading.Thread(target=self.serve).start()
        while not stopping.wait(0.05):
            if self.requests.idle < SPARE_THREADS // 2:
                self.requests.grow(SPARE_THREADS + self.requests.qsize)
        self.stop()

    def bind(self, *_: Any) -> socket.socket:
        """The port was taken before the data was opened, so that a busy one is reported first."""
        self.socket = self._listener
        return self._listener

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        _log.log(level, "%s", msg, exc_info=traceback)


def _with_whole_body(app: WSGIApplication) -> WSGIApplication:
    """A slow upload then holds its client's own thread, and none of the app's few."""

    def read_first(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            body = get_input_stream(environ, max_content_length=LARGEST_BODY_READ).read()
        except (HTTPException, MaxSizeExceeded):
            return BadRequest()(environ, start_response)
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        environ.update({"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))})
        return app(environ, start_response)

    return read_first


def _room_for_connections() -> int:
    """How many may idle, and how many more be served. Each is an open file, of which 256 may be allowed."""
    if sys.platform == "win32":
        return 500  # Its select() watches 512 sockets at most.
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    others = _BACKLOG + _OTHER_FILES
    wanted = 2 * MOST_CONNECTIONS + others
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max((allowed - others) // 2, allowed // 8)
