"""Databases that earlier versions wrote open whole, as they lie and as backups."""

import shutil

import pytest

from tests.hosting.sample import FORMATS, come_back, notes_on
from tests.hosting.stored import contents, sound_games
from tests.visitor import Visitor
from webapp.rules import spaced
from webapp.storage import engines, schema
from webapp.storage.models import Kind

each_format = pytest.mark.parametrize("file", sorted(FORMATS.glob("*.sqlite3")), ids=lambda file: file.stem)


def rows_in(file, tmp_path):
    return contents(f"sqlite:///{shutil.copy(file, tmp_path)}")  # Opening a file changes its header.


def test_todays_format_is_kept_with_something_of_every_kind(tmp_path):
    file = FORMATS / f"{schema.formats()[-1]}.sqlite3"
    assert file.exists(), "Keep the new format too: python -m tests.hosting.sample"
    rows = rows_in(file, tmp_path)
    assert [table for table in rows if not rows[table]] == []
    assert {game["kind"] for game in rows["games"]} == set(Kind)
    assert {match["finished_at"] is None for match in rows["matches"]} == {True, False}


@each_format
def test_it_opens_where_it_lies(file, sqlite_file, start_app, clock, tmp_path, database_url):
    sqlite_file.parent.mkdir()
    shutil.copy(file, sqlite_file)
    check_whole(file, start_app(), clock, tmp_path, database_url)


@each_format
def test_it_is_restored_and_backed_up_again(file, command, start_app, clock, tmp_path, database_url):
    assert command("restore", file).exit_code == 0
    command("backup", tmp_path / "again")
    assert contents(f"sqlite:///{tmp_path / 'again'}") == contents(database_url)
    check_whole(file, start_app(), clock, tmp_path, database_url)


def check_whole(file, app, clock, tmp_path, database_url):
    with engines.connected(engines.read_url(database_url)) as connection:
        assert schema.format_of(connection) == schema.formats()[-1]
    now = contents(database_url)
    for table, rows in rows_in(file, tmp_path).items():
        assert all(old.items() <= new.items() for old, new in zip(rows, now[table], strict=True)), table

    notes = notes_on(file)
    browsers = come_back(app, clock, notes)
    for name, address, phrases in notes["shown"]:
        page = browsers[name].get(address)
        assert [phrase for phrase in phrases if phrase not in page.text] == [], address
    for name, address, secret in notes["endings"]:
        browsers[name].get(address)
        assert f"The code was {spaced(secret)}" in browsers[name].guess(secret).text, address
    assert sound_games(database_url)

    elsewhere = Visitor(app)
    token = elsewhere.get("/player/recover").soup.select_one("[name=csrf_token]")["value"]
    assert (
        "Ada" in elsewhere.post("/player/recover", {"csrf_token": token, "code": notes["recovery_code"]}).text
    )
