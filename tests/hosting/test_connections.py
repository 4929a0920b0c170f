"""Clients that are idle, slow or gone."""

import signal
import socket
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlencode

import pytest

from tests.hosting.remote import HTMX, RemoteVisitor
from tests.hosting.servers import Server
from webapp.cli import http_server
from webapp.cli.serving import listen
from webapp.web import assets

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
STATIC = assets.url_path(Path(__file__).parents[2] / "static", Path(__file__).parents[2] / "templates")
SCRIPT = HEALTH.replace(b"/healthz", f"{STATIC}/vendor/htmx.min.js".encode())
LAST = HEALTH.replace(b"\r\n\r\n", b"\r\nConnection: close\r\n\r\n")

IMPATIENT = """
from webapp.cli.serving import listen
from webapp.cli import http_server, main
http_server.IDLE_SECONDS, http_server.MOST_CONNECTIONS = 2, 120
main()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running.ready()


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=60)


def all_answers(connection):
    with connection.makefile("rb") as stream:
        return stream.read()


def test_many_connections_are_each_served_after_a_wait(server):
    with ExitStack() as stack:
        connections = [stack.enter_context(connect(server)) for _ in range(150)]
        for request in (HEALTH[:10], HEALTH[10:], LAST):
            for connection in connections:
                connection.sendall(request)
        assert [all_answers(each).count(b"200 OK") for each in connections] == [2] * 150


def test_a_client_that_reads_late_gets_everything_and_holds_nobody_up(server):
    with connect(server) as slow, connect(server) as other:
        slow.sendall(SCRIPT * 200 + LAST)
        other.sendall(LAST)
        assert b"200 OK" in all_answers(other)
        assert all_answers(slow).count(b"HTTP/1.1 200 OK") == 201


def test_clients_that_hang_up_leave_the_server_running(server):
    for request in (b"", HEALTH[:10], HEALTH, SCRIPT * 20) * 25:
        with connect(server) as connection:
            connection.sendall(request)
    with connect(server) as connection:
        connection.sendall(LAST)
        assert b"200 OK" in all_answers(connection)


def test_connections_that_idle_or_stall_are_closed_to_make_room(tmp_path):
    with Server(tmp_path, command=[sys.executable, "-c", IMPATIENT]) as server, ExitStack() as stack:
        connections = []
        for request in (HEALTH, *[HEALTH[:10]] * 130, LAST):
            connections.append(stack.enter_context(connect(server)))
            connections[-1].sendall(request)
        idle, stalled, *_, latecomer = connections
        assert [all_answers(each).count(b"200 OK") for each in (latecomer, idle, stalled)] == [1, 1, 0]


UPLOAD = b"POST /join HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\ncode="


def test_clients_that_stall_hold_up_neither_others_nor_a_stop(tmp_path):
    with Server(tmp_path) as server, ExitStack() as stack:
        for request in (b"", HEALTH[:10], UPLOAD) * 40:
            stack.enter_context(connect(server)).sendall(request)
        with connect(server) as other:
            other.settimeout(http_server.IDLE_SECONDS / 2)
            other.sendall(LAST)
            assert b"200 OK" in all_answers(other)
        if sys.platform != "win32":
            server.process.send_signal(signal.SIGTERM)
            assert (server.process.wait(http_server.IDLE_SECONDS / 2), server.log) == (0, "")


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        (LAST.replace(b"localhost", b"x" * http_server.LARGEST_HEADERS), 413),
        (UPLOAD.replace(b"100", b"2000000"), 413),
        (UPLOAD, 400),
        (UPLOAD.replace(b"100", b"many"), 400),
        (UPLOAD.replace(b"Content-Length: 100", b"Transfer-Encoding: chunked"), 400),
    ],
    ids=["long headers", "long body", "cut short", "no length", "no chunks"],
)
def test_a_request_that_cannot_be_read_is_refused_without_a_word_in_the_log(server, request_, status):
    with connect(server) as connection:
        connection.sendall(request_)
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(12) == b"HTTP/1.1 %d" % status
    assert server.log == ""


def test_a_form_may_come_in_chunks(server):
    with RemoteVisitor(server.port) as visitor:
        form = urlencode(visitor.open().fields | {"action": "guess", "guess": "1122"}).encode()
        headers = HTMX | {"Content-Type": "application/x-www-form-urlencoded"}
        visitor.request("POST", visitor.path, iter([form[:50], form[50:]]), headers)
        assert [guess for guess, _ in visitor.open().rows] == ["1122"]


def test_a_header_with_underscores_cannot_pass_for_the_proxys(tmp_path):
    with Server(tmp_path, trusted_proxies=1) as server, RemoteVisitor(server.port) as visitor:
        for name, is_believed in (("X_Forwarded_Proto", False), ("X-Forwarded-Proto", True)):
            page = visitor.request("GET", "/", headers={name: "https"})
            assert ("Secure" in page.headers["Set-Cookie"]) == is_believed


def test_a_browser_that_connects_before_the_server_is_ready_gets_its_answers_without_delay():
    with (
        listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
