import contextlib
import signal
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.conftest import stop
from tests.hosting.servers import environment
from tests.hosting.stored import contents, execute, sound_games
from tests.visitor import Visitor
from webapp.storage.database import engines, schema
from webapp.web.visitor import COOKIE


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a backup?.sqlite3"


@pytest.fixture
def old_server(start_app, tmp_path):
    """Another server than the test's own, always on SQLite."""
    folder = tmp_path / "old"
    return start_app(data_dir=folder, database_url=f"sqlite:///{folder / 'codebreaker.sqlite3'}")


def address_of(app):
    return app.config["SETTINGS"].database_url


def played_by(name, app):
    visitor = Visitor(app)
    visitor.take_name(name)
    visitor.finish(3)
    visitor.begin("0123", "4567", address="/?level=bulls-and-cows")
    stop(app)
    return visitor


def test_a_host_moves_to_another_database_and_players_stay_signed_in(old_server, command, file, start_app):
    ada = played_by("Ada", old_server)
    command("backup", file, "--database", address_of(old_server))
    assert "Restored 1 player and 2 games" in command("restore", file).output

    new_server = start_app()
    assert new_server.secret_key != old_server.secret_key
    assert contents(address_of(new_server)) == contents(address_of(old_server))
    same_browser = Visitor(new_server)
    same_browser.client.set_cookie(COOKIE, ada.client.get_cookie(COOKIE).value)
    assert "Ada" in same_browser.get("/player").text
    assert "Guess 1: 4 5 6 7" in same_browser.get("/").text
    assert "The code was 0 1 2 3" in same_browser.guess("0123").text
    played_by("Ben", new_server)  # New ids follow on from the restored ones.
    assert len(sound_games(address_of(new_server))) == 4


def test_a_deleted_players_id_is_not_given_out_after_a_round_trip(app, command, file, database_url, tmp_path):
    played_by("Ada", app)
    played_by("Ben", app)
    command("players", "remove", "Ben", "--yes")
    command("backup", file)
    elsewhere = f"sqlite:///{tmp_path / 'elsewhere.sqlite3'}"
    command("restore", file, "--database", elsewhere)
    assert contents(elsewhere) == contents(database_url)

    for address in (elsewhere, database_url):
        assert command("restore", file, "--database", address, "--replace").exit_code == 0
        execute(address, "INSERT INTO players (created_at) VALUES ('2030-03-01 12:00:00')")
        assert [player["id"] for player in contents(address)["players"]] == [1, 3]


def test_backups_taken_while_people_play_are_whole(serve, visit, command, tmp_path):
    server, enough = serve(rate_limits="off"), threading.Event()
    finished = []

    def play(visitor):
        visitor.open()
        while not enough.is_set():
            finished.append(visitor.finish_game().fields["game"])
            visitor.new_game()

    with ThreadPoolExecutor() as pool:
        players = [pool.submit(play, visit(server)) for _ in range(4)]
        try:
            for number in range(5):
                target = len(finished) + 3
                while len(finished) < target and not any(player.done() for player in players):
                    enough.wait(0.01)
                before, file = set(finished), tmp_path / f"{number}.sqlite3"
                assert command("backup", file).exit_code == 0
                saved = sound_games(f"sqlite:///{file}")
                assert all(saved[key].position.over for key in before)
        finally:
            enough.set()
    assert [player.exception() for player in players] == [None] * 4


def test_restore_overwrites_only_when_told_and_keeps_a_copy(app, command, refusal, file, database_url):
    played_by("Ada", app)
    command("backup", file)
    then = contents(database_url)
    played_by("Ben", app)
    now = contents(database_url)

    assert "already holds data. Add --replace" in refusal("restore", file)
    assert contents(database_url) == now
    kept = command("restore", file, "--replace").output.partition("What it held before is at ")[2].strip()
    assert contents(database_url) == then
    assert contents(f"sqlite:///{kept}") == now


def test_a_server_on_which_nobody_has_played_needs_no_replace(app, old_server, command, file, database_url):
    played_by("Ada", old_server)
    command("backup", file, "--database", address_of(old_server))
    assert command("restore", file).exit_code == 0
    assert contents(database_url) == contents(address_of(old_server))


def test_restore_waits_for_the_server_to_be_stopped(old_server, serve, visit, command, refusal, file):
    played_by("Ada", old_server)
    command("backup", file, "--database", address_of(old_server))
    server = serve().ready()
    assert "is in use by a running server. Stop it first" in refusal("restore", file)
    ben = visit(server)
    ben.take_name("Ben")
    assert "is in use by a running server" in refusal("restore", file, "--replace")
    ben.open()
    ben.guess()
    server.process.kill()
    server.process.wait()

    kept = command("restore", file, "--replace").output.partition("What it held before is at ")[2].strip()
    assert len(sound_games(f"sqlite:///{kept}")) == 1
    assert command("players").output.split()[-1] == "Ada"


@pytest.mark.parametrize(
    "spoiled", [b"", b"no database" * 500, None], ids=["emptied", "overwritten", "deleted"]
)
def test_a_file_spoiled_under_a_running_server_is_not_replaced_under_it(
    sqlite_file, serve, command, refusal, file, spoiled
):
    serve().ready()
    command("backup", file)
    sqlite_file.unlink() if spoiled is None else sqlite_file.write_bytes(spoiled)
    assert "is in use by a running server" in refusal("restore", file, "--replace")


def test_the_log_of_a_deleted_file_does_not_spoil_its_successor(sqlite_file, app, command, file):
    played_by("Ada", app)
    command("backup", file)
    Visitor(app).take_name("Ben")
    execute(address_of(app), "UPDATE players SET last_slot = hex(randomblob(9000))")  # The file grows.
    log = sqlite_file.with_name(f"{sqlite_file.name}-wal")
    left_by_a_kill = log.read_bytes()
    stop(app)
    sqlite_file.unlink()
    log.write_bytes(left_by_a_kill)
    assert command("restore", file).exit_code == 0
    assert command("players").output.split()[-1] == "Ada"


# Says when its copy is made but not yet in place, and stays there.
SLOW_BACKUP = """
import time
from webapp import files
from webapp.cli import main
files.sync = lambda _: print(flush=True) or time.sleep(600)
main()
"""


@pytest.fixture
def slow_backup(app, settings, closing, tmp_path):
    process = subprocess.Popen(
        [sys.executable, "-c", SLOW_BACKUP, "backup", tmp_path / "slow"],
        env=environment(data_dir=settings.data_dir, database=settings.database_url),
        stdout=subprocess.PIPE,
    )
    closing(process).stdout.readline()
    yield process
    process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals.")
def test_a_stopped_backup_leaves_nothing(slow_backup, tmp_path):
    slow_backup.send_signal(signal.SIGTERM)
    assert slow_backup.wait() == 1
    assert {path.name for path in tmp_path.iterdir()} == {"data"}


def test_a_backup_clears_up_after_a_killed_one_but_not_a_running_one(slow_backup, command, tmp_path):
    drafts = set(tmp_path.glob(".*"))
    command("backup", tmp_path / "first")
    assert set(tmp_path.glob(".*")) == drafts != set()
    slow_backup.kill()
    slow_backup.wait()
    command("backup", tmp_path / "second")
    assert {path.name for path in tmp_path.iterdir()} == {"data", "first", "second"}


def test_backup_overwrites_only_when_told(app, command, refusal, file):
    file.write_text("precious")
    assert "exists already" in refusal("backup", file)
    assert file.read_text() == "precious"
    assert command("backup", file, "--replace").exit_code == 0
    assert file.read_bytes().startswith(b"SQLite format 3")
    assert not list(file.parent.glob(".*"))


def test_an_older_format_is_backed_up_as_it_is_and_upgraded_on_restoring(command, settings, file, tmp_path):
    settings.make_data_dir()
    url = engines.read_url(settings.database_url)
    with schema.altering(url) as connection:
        schema.upgrade(connection, "0001")
    execute(
        settings.database_url, "INSERT INTO players (name, created_at) VALUES ('Ada', '2030-03-01 12:00:00')"
    )
    old = contents(settings.database_url)
    command("backup", file)
    assert contents(settings.database_url) == old
    taken = file.read_bytes()

    assert command("restore", file, "--replace").exit_code == 0
    restored = contents(settings.database_url)
    assert set(restored) > set(old)
    assert restored["players"][0].items() >= old["players"][0].items()
    assert file.read_bytes() == taken


def cut_by(count):
    return lambda file: file.write_bytes(file.read_bytes()[:-count])


def changed_by(script):
    def change(file):
        with contextlib.closing(sqlite3.connect(file)) as connection:
            connection.executescript(script)

    return change


def with_another_key_than_its_index_has(file):
    (key,) = (game["key"] for game in contents(f"sqlite:///{file}")["games"] if game["score"])
    file.write_bytes(file.read_bytes().replace(key.encode(), b"A" * len(key), 1))


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        *((cut_by(count), "is damaged") for count in (1, 7, 100, 4096)),
        (with_another_key_than_its_index_has, "missing from index"),
        (changed_by("UPDATE games SET started_at = 'noon'"), "a row cannot be read"),
        (changed_by("UPDATE games SET guesses = CAST(x'ff' AS TEXT)"), "a row cannot be read"),
        (changed_by("DROP TABLE standings"), "it has no table standings"),
        (lambda file: file.write_text("player,score\n" * 100), "is damaged, or is no database"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "is damaged, or is no database"),
        (lambda file: file.write_bytes(b""), "is not a backup of Codebreaker"),
        (
            lambda file: execute(f"sqlite:///{file}", "UPDATE alembic_version SET version_num = '9999'"),
            "newer version",
        ),
    ],
)
def test_an_unusable_backup_changes_nothing(app, command, refusal, tmp_path, database_url, spoil, reason):
    played_by("Ada", app)
    before, file = contents(database_url), tmp_path / "backup"
    command("backup", file)
    spoil(file)
    line = refusal("restore", file, "--replace")
    assert reason in line
    assert str(file) in line
    assert contents(database_url) == before
    assert not list(tmp_path.rglob("*before-restore*"))


def test_a_restore_that_fails_halfway_changes_nothing(app, command, refusal, tmp_path, database_url):
    played_by("Ada", app)
    before, file = contents(database_url), tmp_path / "backup"
    command("backup", file)
    with schema.altering(engines.file_url(file)) as unchecked:
        unchecked.exec_driver_sql("DELETE FROM players")
    assert "missing from players" in refusal("restore", file, "--replace")
    assert contents(database_url) == before


def test_the_live_file_is_never_taken_for_a_backup(app, refusal, sqlite_file):
    assert "is the database itself" in refusal("backup", sqlite_file, "--replace")
    assert "is the database itself" in refusal("restore", sqlite_file, "--replace")


def test_a_mistyped_place_gives_no_empty_backup(refusal, file, settings):
    assert "There is no data at" in refusal("backup", file)
    assert not file.exists()
    assert not settings.data_dir.exists()


def test_a_backup_into_a_missing_folder_gets_one_line(app, refusal, tmp_path):
    assert "No such file or directory" in refusal("backup", tmp_path / "missing" / "backup")
