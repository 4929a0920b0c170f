"""Clients that are idle, slow or gone."""

import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.hosting.servers import Server
from webapp.web import assets

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
STATIC = assets.url_path(Path(__file__).parents[2] / "static", Path(__file__).parents[2] / "templates")
SCRIPT = HEALTH.replace(b"/healthz", f"{STATIC}/vendor/htmx.min.js".encode())
LAST = HEALTH.replace(b"\r\n\r\n", b"\r\nConnection: close\r\n\r\n")

IMPATIENT = """
from webapp.cli import main, serving
serving.IDLE_SECONDS, serving.MOST_CONNECTIONS = 2, 120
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
