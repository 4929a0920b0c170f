"""The conditions of other computers, reproduced on this one."""

import mimetypes
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import time
import tomllib
from importlib import resources
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from sqlalchemy import make_url

from tests.hosting import remote_group
from tests.hosting.servers import COMMAND, environment
from tests.hosting.stored import sound_games
from tests.visitor import Visitor
from webapp.storage.database import engines
from webapp.web import assets

ROOT = Path(__file__).parents[2]
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@pytest.mark.parametrize("registered", ["text/plain", "application/javascript"])
def test_our_files_keep_their_types_whatever_the_registry_says(app, monkeypatch, registered):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: (registered, None))
    for file, kind in (("js/site.js", "javascript"), ("css/base.css", "css")):
        with app.test_client().get(
            f"{app.static_url_path}/{file}", headers={"Accept-Encoding": "gzip"}
        ) as response:
            assert (response.content_type, response.content_encoding) == (
                f"text/{kind}; charset=utf-8",
                "gzip",
            )


def test_the_systems_zone_rules_do_not_override_the_pinned_ones(serve, visit, tmp_path, monkeypatch):
    """This system thinks that the first place to see a day is the last."""
    zones = resources.files("tzdata.zoneinfo")
    (tmp_path / "zones" / "Pacific").mkdir(parents=True)
    (tmp_path / "zones" / "Pacific" / "Kiritimati").write_bytes((zones / "Etc" / "GMT+12").read_bytes())
    monkeypatch.setenv("PYTHONTZPATH", str(tmp_path / "zones"))
    visitor, days = visit(serve(command=COMMAND)), []
    for zone in ("Etc/GMT+12", "Pacific/Kiritimati"):
        visitor.cookies["codebreaker_zone"] = zone
        days.append(int(re.search(r"Daily #(\d+)", remote_group.go_to(visitor, "/daily").text)[1]))
    assert days[0] < days[1]


def test_every_static_file_has_a_type():
    assert {path.suffix for path in (ROOT / "static").rglob("[!.]*") if path.is_file()} <= set(assets.TYPES)


def test_a_commit_reaches_the_platter_on_macos_too(sqlite_file, app):
    with engines.connected(engines.file_url(sqlite_file)) as connection:
        names = ("journal_mode", "synchronous", "fullfsync")
        assert [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names] == ["wal", 2, 1]


def test_an_old_sqlite_is_refused_at_the_start_but_can_be_moved_out_of(
    sqlite_file, app, refusal, command, monkeypatch, tmp_path
):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    assert "needs SQLite 3.35 or later, and this Python has 3.34.1" in refusal("--port", 0)
    assert command("backup", tmp_path / "backup").exit_code == 0


@pytest.mark.parametrize("words", [("players", "code", "1"), ("players",)])
def test_a_console_that_lacks_a_names_letters_still_shows_the_rest(new_visitor, settings, words):
    new_visitor("Bén 李")
    env = environment(data_dir=settings.data_dir, database=settings.database_url)
    result = subprocess.run([*COMMAND, *words], env=env | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    assert "Bén \\u674e" in result.stdout.decode("cp1252")


def test_such_a_console_gets_the_address_without_a_garbled_qr_code(serve, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert (
        len(serve(command=COMMAND, public_url="https://games.example.org").ready().greeting.splitlines()) == 3
    )


@pytest.mark.parametrize(
    ("system", "machine", "python", "numba", "numpy"),
    [
        ("linux", "x86_64", "3.11", "0.68.1", "2.4.6"),
        ("win32", "AMD64", "3.15", "0.68.1", "2.5.5"),
        ("darwin", "arm64", "3.14", "0.68.1", "2.4.6"),
        ("darwin", "x86_64", "3.13", "0.62.1", "2.3.5"),
        ("darwin", "x86_64", "3.15", None, "2.5.5"),
    ],
)
def test_each_computer_is_given_versions_that_are_built_for_it(system, machine, python, numba, numpy):
    computer = {"sys_platform": system, "platform_machine": machine, "python_version": python}

    def applying(lines):
        requirements = (Requirement(line) for line in lines if line and not line.startswith("#"))
        return [each for each in requirements if not each.marker or each.marker.evaluate(computer)]

    pinned = applying((ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines())
    pins = {each.name.lower(): str(each.specifier).removeprefix("==") for each in pinned}
    assert len(pins) == len(pinned)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    given = {each.name: pins[each.name] for each in applying(project["dependencies"])}
    assert [
        each for each in applying(project["dependencies"]) if given[each.name] not in each.specifier
    ] == []
    assert (given.get("numba"), given["numpy"]) == (numba, numpy)


@pytest.fixture
def pooled_url(postgres_url, tmp_path):
    """PgBouncer in transaction mode, where all of a site's connections share one to PostgreSQL."""
    if not PGBOUNCER:
        pytest.skip("Needs PgBouncer.")
    url = make_url(postgres_url)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    (tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={url.host} port={url.port} user={url.username}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
    )
    not_root = ["--user", "nobody"] if os.geteuid() == 0 else []
    with subprocess.Popen([PGBOUNCER, "--quiet", *not_root, tmp_path / "pgbouncer.ini"]) as process:
        try:
            while not is_listening(port):
                assert process.poll() is None
                time.sleep(0.02)
            yield url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
        finally:
            process.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_two_servers_play_through_pgbouncer(pooled_url, start_app, database_url):
    visitors = {name: Visitor(start_app(database_url=pooled_url)) for name in ("Ada", "Ben")}
    # psycopg would prepare a statement that comes six times with no rollback between.
    assert {visitor.get("/healthz").status for visitor in visitors.values() for _ in range(8)} == {200}
    for name, visitor in visitors.items():
        visitor.take_name(name)
        visitor.finish(9)
    assert [game.position.score for game in sound_games(database_url).values()] == [9, 9]
