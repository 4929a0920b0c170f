"""A lost connection, a full disk, a damaged file."""

import os
import subprocess
import sys

import pytest
from sqlalchemy import make_url

from tests.conftest import stop
from tests.hosting.servers import COMMAND, environment
from tests.hosting.stored import contents, execute, sound_games
from tests.visitor import HTMX
from webapp.storage import database
from webapp.storage.database import engines


def test_postgresql_going_away_gives_503_and_its_return_needs_no_restart(postgres_url, visitor):
    board = visitor.begin("1234", "1111")
    name = make_url(postgres_url).database
    with engines.connected(engines.read_url(os.environ["TEST_POSTGRES_URL"])) as admin:
        run = admin.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql
        drop_connections = (
            f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
        )

        run(drop_connections)
        assert visitor.get("/healthz").status == 200  # Dropped while idle: nobody notices.

        run(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        run(drop_connections)
        for page in (
            visitor.get("/"),
            visitor.get("/healthz"),
            visitor.press("Guess", board, HTMX, guess="2222"),
        ):
            assert page.status == 503
            assert "Your game is safe" in page.text
            assert page.response.headers["Retry-After"]
        assert page.response.headers["HX-Retarget"] == "#alert"

        run(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert "Guess 2: 2 2 2 2" in visitor.press("Guess", board, guess="2222").text


def test_postgresql_that_takes_no_writes_is_not_healthy(postgres_url, visitor):
    """Hosted databases turn read-only when their disks are full."""
    name = make_url(postgres_url).database
    execute(postgres_url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    stop(visitor.app)
    assert [visitor.get(address).status for address in ("/", "/healthz")] == [200, 503]


def test_a_connection_lost_in_the_middle_of_a_guess_costs_no_turn(postgres_url, visitor, monkeypatch):
    board = visitor.begin("1234", "1111")
    with monkeypatch.context() as patch:
        hang_up = "SELECT pg_terminate_backend(pg_backend_pid())"
        patch.setattr(
            database.db.session, "commit", lambda: database.db.session.connection().exec_driver_sql(hang_up)
        )
        assert visitor.press("Guess", board, guess="2222").status == 503
    assert "Guess 2: 3 3 3 3" in visitor.press("Guess", board, guess="3333").text


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process's files.")
def test_a_full_disk_refuses_the_guess_and_loses_nothing(sqlite_file, serve, visit, database_url):
    import resource

    server = serve()
    visitor = visit(server)
    visitor.open("/?level=custom&digits=12&pegs=10")
    visitor.guess("1111111111")
    room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    log_size = sqlite_file.with_name(f"{sqlite_file.name}-wal").stat().st_size
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (log_size, room[1]))

    refused = visitor.post(visitor.path, visitor.page.fields | {"action": "guess", "guess": "2222222222"})
    assert refused.status == 503
    assert "disk is full" in refused.text
    assert f"Cannot write {sqlite_file}: its disk is full" in server.log
    assert len(visitor.open(visitor.path).rows) == 1
    assert visitor.request("GET", "/healthz").status == 503

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
    assert visitor.request("GET", "/healthz").status == 200
    visitor.guess("3333333333")
    assert [game.guesses for game in sound_games(database_url).values()] == [("1111111111", "3333333333")]


def overwrite(start, length):
    return lambda data: data[:start] + b"\xa5" * length + data[start + length :]


@pytest.mark.parametrize(
    "spoil",
    [overwrite(0, 100), overwrite(5 * 4096, 3 * 4096), lambda data: data[:30_000], lambda data: data[:-1]],
    ids=["head", "middle", "cut", "a byte short"],
)
def test_a_damaged_file_is_left_alone_until_a_backup_replaces_it(
    sqlite_file, app, visitor, command, refusal, tmp_path, spoil
):
    visitor.finish(4)
    backup, sound = tmp_path / "backup", contents(f"sqlite:///{sqlite_file}")
    command("backup", backup)
    stop(app)
    damaged = spoil(sqlite_file.read_bytes())
    sqlite_file.write_bytes(damaged)

    for words in (("serve", "--port", 0), ("players",), ("backup", backup, "--replace")):
        assert f"{sqlite_file} is damaged" in refusal(*words)
    assert "--replace" in refusal("restore", backup)
    assert sqlite_file.read_bytes() == damaged

    assert command("restore", backup, "--replace").exit_code == 0
    assert contents(f"sqlite:///{sqlite_file}") == sound
    assert [kept.read_bytes() for kept in sqlite_file.parent.glob("*before-restore*.sqlite3")] == [damaged]


def test_an_emptied_file_is_no_new_site(sqlite_file, visitor, command, refusal, tmp_path):
    visitor.take_name("Ada")
    command("backup", tmp_path / "backup")
    stop(visitor.app)
    sqlite_file.write_bytes(b"")
    for words in (("serve", "--port", 0), ("players",), ("backup", tmp_path / "backup", "--replace")):
        assert f"{sqlite_file} is empty" in refusal(*words)
    assert sqlite_file.read_bytes() == b""
    assert "Restored 1 player" in command("restore", tmp_path / "backup").output


def test_damage_under_a_running_server_is_explained(sqlite_file, app, visitor, caplog):
    visitor.finish(4)
    stop(app)
    sqlite_file.write_bytes(overwrite(4096, 20 * 4096)(sqlite_file.read_bytes()))
    page = visitor.get("/")
    assert page.status == 503
    assert "database is damaged" in page.text
    assert "codebreaker restore" in caplog.text
    assert visitor.get("/no-such-page").texts("h1") == ["Nothing here"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no ulimit.")
@pytest.mark.parametrize("blocks", [0, 70])
@pytest.mark.parametrize("word", ["backup", "restore"])
def test_a_command_on_a_full_disk_says_so_and_destroys_nothing(
    visitor, command, settings, tmp_path, word, blocks
):
    file = tmp_path / "backup"
    command("backup", file)
    visitor.finish(4)
    stop(visitor.app)
    saved, stored = file.read_bytes(), contents(settings.database_url)
    result = subprocess.run(
        ["sh", "-c", f'ulimit -f {blocks}; exec "$@"', "sh", *COMMAND, word, file, "--replace"],
        env=environment(data_dir=settings.data_dir, database=settings.database_url),
        capture_output=True,
        text=True,
    )
    (line,) = result.stderr.splitlines()
    assert "its disk is full" in line
    assert (result.returncode, file.read_bytes(), contents(settings.database_url)) == (1, saved, stored)
    assert not list(tmp_path.rglob(".codebreaker-*"))
