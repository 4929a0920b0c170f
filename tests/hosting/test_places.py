"""Where the data is: folders with odd names, other programs' databases, URLs with several hosts."""

import os
import socket
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from click.testing import CliRunner
from sqlalchemy import make_url

from tests.conftest import stop
from tests.hosting.servers import Server
from tests.hosting.stored import contents, execute
from tests.visitor import Visitor
from webapp.cli import main
from webapp.settings import Settings, SetupError
from webapp.storage.database import engines, schema, snapshots

PLAYERS_COMMANDS = [
    ("players",),
    ("players", "code", "Ada"),
    ("players", "rename", "Ada", "Bea"),
    ("players", "remove", "Ada", "--yes"),
]


def listed_in(folder):
    return CliRunner().invoke(main, ["players", "--data-dir", str(folder)]).output


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse some of these names.")
@pytest.mark.parametrize("name", ["class%207b", "why?", "a#b@c:d", "50%", os.fsdecode(b"caf\xe9")])
def test_a_data_folder_may_have_any_name(start_app, tmp_path, name):
    folder = tmp_path / "all" / name
    app = start_app(data_dir=folder, database_url="")
    Visitor(app).take_name("Ada")
    stop(app)
    assert set(files_in(folder.parent)) == {f"{name}/codebreaker.sqlite3", f"{name}/secret-key"}
    assert "Ada" in listed_in(folder)


def test_data_that_the_first_release_put_beside_such_a_folder_is_brought_in(start_app, tmp_path):
    folder, beside = tmp_path / "class%207b", tmp_path / "class 7b"
    old = start_app(data_dir=beside, database_url="")
    Visitor(old).take_name("Ada")
    stop(old)
    assert "There is no data" in listed_in(folder)
    folder.mkdir()
    (folder / "secret-key").write_text("only the key went to the right place")
    with Server(beside) as running:
        running.ready()
        assert "Stop the server that is using it" in listed_in(folder)

    Visitor(start_app(data_dir=folder, database_url="")).take_name("Ben")
    assert ("Ada" in listed_in(folder), "Ben" in listed_in(folder)) == (True, True)
    assert ("Ada" in listed_in(beside), "Ben" in listed_in(beside)) == (True, False)


def test_a_file_on_a_windows_share_has_an_address_that_sqlite_takes(tmp_path):
    share = snapshots.file_uri(PureWindowsPath(r"\\server\share\50% done.sqlite3"))
    assert share == "file:////server/share/50%25%20done.sqlite3"
    assert snapshots.file_uri(PureWindowsPath(r"C:\games\a.sqlite3")) == "file:///C:/games/a.sqlite3"
    if sys.platform == "linux":  # Where //tmp is /tmp, so a local file can be named as a share's would be.
        address = snapshots.file_uri(PureWindowsPath(f"/{tmp_path}/backup"))
        sqlite3.connect(address, uri=True).close()
        assert (tmp_path / "backup").exists()


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
@pytest.mark.parametrize(
    ("tables", "reason"),
    [
        ("CREATE TABLE players (shirt)", "There is no data at"),
        ("CREATE TABLE alembic_version AS SELECT '0001' AS version_num", "is another program's database"),
    ],
)
def test_another_programs_file_is_left_byte_for_byte(refusal, tmp_path, journal, tables, reason):
    file = tmp_path / "football.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(f"PRAGMA journal_mode = {journal}; {tables}")
    before = files_in(tmp_path)
    for words in (*PLAYERS_COMMANDS, ("backup", tmp_path / "backup")):
        assert reason in refusal(*words, "--database", f"sqlite:///{file}")
    assert files_in(tmp_path) == before


def test_only_serving_and_restoring_set_up_a_database(refusal, database_url, settings):
    for words in PLAYERS_COMMANDS:
        assert "There is no data at" in refusal(*words)
    assert not settings.data_dir.exists()
    assert database_url.startswith("sqlite") or contents(database_url) == {}


def test_players_are_listed_from_an_older_format_as_it_is(command, settings, database_url):
    settings.make_data_dir()
    with schema.altering(engines.read_url(database_url)) as connection:
        schema.upgrade(connection, "0001")
    execute(
        database_url, "INSERT INTO players (name, name_key, created_at) VALUES ('Ada', 'ada', '2030-03-01')"
    )
    before = contents(database_url)
    assert command("players").output.split()[-1] == "Ada"
    assert contents(database_url) == before


def test_the_first_of_several_hosts_that_answers_is_used(postgres_url, new_visitor, command):
    new_visitor("Ada")
    url = make_url(postgres_url)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hosts = f"127.0.0.1:{deaf.getsockname()[1]},{url.host}:{url.port}"
        address = f"postgres://{url.username}@{hosts}/{url.database}"
        assert "Ada" in command("players", "--database", address).output


@pytest.fixture
def standby_port(postgres_url):
    """A standby of the test's PostgreSQL."""
    as_owner = {"user": "nobody"} if os.geteuid() == 0 else {}
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)

        def run(*words):
            subprocess.run([*words, "--pgdata", "data"], cwd=folder, check=True, **as_owner)

        run(
            "pg_basebackup",
            "--dbname",
            postgres_url,
            "--write-recovery-conf",
            "--checkpoint=fast",
            "--no-sync",
        )
        options = f"-c listen_addresses=127.0.0.1 -c port={port} -c unix_socket_directories='' -c fsync=off"
        run("pg_ctl", "start", "--log", "log", "--options", options)
        yield port
        run("pg_ctl", "stop", "--mode", "immediate")


def test_of_several_hosts_a_standby_is_passed_over(postgres_url, app, standby_port, start_app):
    url = make_url(postgres_url)
    for hosts in (
        f"127.0.0.1:{standby_port},{url.host}:{url.port}/{url.database}",
        f"/{url.database}?host=127.0.0.1:{standby_port}&host={url.host}:{url.port}",
    ):
        assert (
            Visitor(start_app(database_url=f"postgres://{url.username}@{hosts}")).get("/healthz").status
            == 200
        )


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems name these options otherwise.")
def test_a_postgresql_that_vanishes_in_a_query_is_given_up_in_ten_seconds(postgres_url):
    with engines.connected(engines.read_url(postgres_url)) as connection:
        descriptor = connection.connection.driver_connection.fileno()
        with socket.fromfd(descriptor, socket.AF_INET, socket.SOCK_STREAM) as link:
            options = (socket.TCP_KEEPIDLE, socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT)
            idle, interval, probes = (link.getsockopt(socket.IPPROTO_TCP, option) for option in options)
    assert idle + interval * probes <= 10


@pytest.mark.parametrize(
    ("address", "hosts"),
    [
        ("postgresql://ada:a,b@one:5432/games", "one"),
        ("postgresql://ada:a,b@one:5432,two:5433/games", "one,two"),
        ("postgresql+psycopg://ada:a%2Cb@[::1]:5432,two/games", "::1,two"),
    ],
)
def test_hosts_are_told_from_a_password_with_a_comma(address, hosts):
    url = engines.read_url(address)
    assert (url.password, url.host or url.query["host"], url.database) == ("a,b", hosts, "games")
    assert hosts in engines.describe(url)
    assert "a,b" not in engines.describe(url)


def test_a_secret_key_of_random_bytes_works(start_app, settings):
    settings.make_data_dir()
    (settings.data_dir / "secret-key").write_bytes(bytes(range(200, 232)))
    visitor = Visitor(start_app())
    assert visitor.take_name("Ada")
    assert start_app().secret_key == visitor.app.secret_key


def test_a_blank_secret_key_is_named(tmp_path):
    (tmp_path / "secret-key").write_text("\n")
    with pytest.raises(SetupError, match="secret-key is blank"):
        Settings(tmp_path).secret_key()
