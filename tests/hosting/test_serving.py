import functools
import re
import shutil
import signal
import socket
import sys
import time

import pytest

from tests.hosting.servers import COMMAND, Server
from webapp.settings import Settings


@pytest.fixture
def serve(serve):
    """These tests are of the program itself, from its first import to its exit status."""
    return functools.partial(serve, command=COMMAND)


@pytest.fixture
def heeded_signals():
    """Under `nohup` or `&` this process ignores some, and a server would inherit that, but not a handler."""
    if sys.platform == "win32":
        pytest.skip("Windows has no such signals.")
    ignored = [each for each in (signal.SIGINT, signal.SIGHUP) if signal.getsignal(each) == signal.SIG_IGN]
    for each in ignored:
        signal.signal(each, lambda *_: None)
    yield
    for each in ignored:
        signal.signal(each, signal.SIG_IGN)


@pytest.mark.parametrize("words", [(), ("serve",), ("--host", "127.0.0.1", "--no-browser")])
def test_the_bare_command_serves_on_loopback(serve, visit, words):
    server = serve(*words)
    assert visit(server).open("/healthz").text == "ok\n"
    assert server.greeting == f"Codebreaker is at http://127.0.0.1:{server.port}/\nPress Ctrl-C to stop.\n"


def test_help_lists_the_commands_instead_of_serving(command):
    assert {"serve", "backup", "restore", "players"} <= set(command("--help").output.split())


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the system chooses the browser.")
def test_the_browser_is_opened_on_the_game(serve, tmp_path, monkeypatch):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.part; mv {opened}.part {opened}\n')
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))
    port, deadline = serve(no_browser=0).port, time.monotonic() + 30
    while not opened.exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert opened.read_text() == f"http://127.0.0.1:{port}/\n"


def test_phones_are_told_an_address_and_play_over_plain_http(serve, visit):
    server = serve("--host", "0.0.0.0")
    phone = visit(server)
    named = re.search(r"Phones on the same network can open http://([^/]+)/", server.greeting)[1]
    assert not named.startswith(("127.", "0.0.0.0"))
    assert named.endswith(f":{server.port}")
    phone.headers["Host"] = named
    assert not any("Secure" in cookie for cookie in phone.open().headers.get_all("Set-Cookie"))
    assert len(phone.guess().rows) == 1


@pytest.mark.usefixtures("heeded_signals")
def test_a_stopped_server_comes_back_to_the_same_open_page(serve, visit):
    server = serve()
    visitor = visit(server)
    visitor.open()
    shown = visitor.page.fields["game"]
    server.process.send_signal(signal.SIGINT)
    assert (server.process.wait(30), server.log) == (0, "")

    visitor.turn_to(serve("--port", str(server.port)).port)
    assert visitor.guess("1122").fields["game"] == shown
    assert [guess for guess, _ in visitor.open().rows] == ["1122"]


@pytest.mark.usefixtures("heeded_signals")
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
def test_a_clean_stop_leaves_one_whole_file(sqlite_file, serve, visit, command, tmp_path, stop):
    server = serve()
    visitor = visit(server)
    visitor.take_name("Ada")
    visitor.open()
    visitor.finish_game()
    server.process.send_signal(signal.Signals[stop])
    assert (server.process.wait(30), server.log) == (0, "")
    copy = shutil.copy(sqlite_file, tmp_path)
    assert command("players", "--database", f"sqlite:///{copy}").output.split()[-2:] == ["1", "Ada"]
    command("backup", tmp_path / "backup")
    assert {path.name for path in sqlite_file.parent.iterdir()} == {"codebreaker.sqlite3", "secret-key"}


def test_a_busy_port_gets_one_line(refusal, settings):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal("--port", port)
    assert not settings.data_dir.exists()


def test_an_unwritable_folder_gets_one_line(refusal, tmp_path):
    (tmp_path / "file").touch()  # Permissions would not stop root.
    folder = tmp_path / "file" / "data"
    assert f"Cannot write to the data folder {folder}" in refusal("--port", 0, "--data-dir", folder)


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("games.db", "starts with sqlite:/// or postgresql://"),
        ("mysql:///games", "SQLite or PostgreSQL, not mysql"),
        ("sqlite://", "names a file"),
        ("sqlite://games.db", "names a file"),
        ("sqlite:///:memory:", "names a file"),
        ("sqlite:///no/such/folder/games.db", "Cannot write"),
        ("sqlite:///why?/games.db", "a ? in the file's path is written %3F"),
        ("postgresql://localhost:port/games", "The PostgreSQL URL cannot be read"),
        ("postgresql://one,two/games?colour=red", "The PostgreSQL URL cannot be read"),
    ],
)
def test_a_wrong_database_url_gets_one_line(refusal, address, reason):
    assert reason in refusal("--port", 0, "--database", address)


def test_an_unreachable_database_is_named_without_its_password(refusal):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}/games"
        line = refusal("--port", 0, "--database", f"postgres://ada:hunter2@{place}")
    assert f"Cannot use the database postgresql://ada:***@{place}" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("name", "value"),
    [("SECRET_KEY", "short"), ("TRUSTED_PROXIES", "yes"), ("RATE_LIMIT_STORE", "elsewhere")],
)
def test_a_wrong_setting_is_named(refusal, monkeypatch, name, value):
    monkeypatch.setenv(f"CODEBREAKER_{name}", value)
    assert f"CODEBREAKER_{name}" in refusal("--port", 0)


def test_a_relative_sqlite_path_is_taken_from_the_working_folder(tmp_path, closing):
    closing(Server(tmp_path / "data", database="sqlite:///games.db", cwd=tmp_path)).ready()
    assert (tmp_path / "games.db").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes.")
def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    settings = Settings.load(tmp_path / "data")
    settings.make_data_dir()
    assert settings.secret_key() == Settings.load(tmp_path / "data").secret_key()
    assert [path.stat().st_mode & 0o077 for path in settings.data_dir.iterdir()] == [0]
