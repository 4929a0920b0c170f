"""Databases that earlier versions wrote open whole, as they lie and as backups."""

import json
import shutil
from datetime import datetime

import pytest

from tests.hosting.sample import FORMATS, come_back, notes_on
from tests.hosting.stored import contents, execute, sound_games, sound_match_totals, sound_rounds
from tests.visitor import Visitor
from webapp.rules import spaced
from webapp.storage.database import engines, schema, tables
from webapp.storage.games.models import Kind

each_format = pytest.mark.parametrize("file", sorted(FORMATS.glob("*.sqlite3")), ids=lambda file: file.stem)

# What the notes of an older format quote, and what pages say for it now.
REWORDED = {
    "of your guesses fit": "Stage 6 of",  # At /learn, for a player who had finished the lesson.
    "Broken in 3 guesses": "Solved in 3",
}


def rows_in(file, tmp_path):
    return contents(f"sqlite:///{shutil.copy(file, tmp_path)}")  # Opening a file changes its header.


def test_todays_format_is_kept_with_something_of_every_kind(tmp_path):
    file = FORMATS / f"{schema.formats()[-1]}.sqlite3"
    assert file.exists(), "Keep the new format too: python -m tests.hosting.sample"
    rows = rows_in(file, tmp_path)
    assert [table for table in rows if not rows[table]] == []
    assert {game["kind"] for game in rows["games"]} == set(Kind)
    assert {match["finished_at"] is None for match in rows["matches"]} == {True, False}


@pytest.fixture
def lay(settings, database_url, tmp_path):
    """Makes the test's database what a server of that format left behind."""

    def lay_file(file):
        settings.make_data_dir()
        url = engines.read_url(database_url)
        if path := engines.sqlite_file(url):
            shutil.copy(file, path)
            return
        with (
            engines.connected(engines.read_url(f"sqlite:///{shutil.copy(file, tmp_path)}")) as source,
            schema.altering(url) as target,
        ):
            schema.upgrade(target, file.stem)
            tables.copy(source, target, tables.reflect(source))

    return lay_file


@each_format
def test_it_opens_where_it_lies(file, lay, start_app, clock, tmp_path, database_url):
    lay(file)
    check_whole(file, start_app(), clock, tmp_path, database_url)


def test_a_group_of_format_9_keeps_whoever_left_its_custom_boards_and_its_ids(
    lay, start_app, clock, database_url
):
    file = FORMATS / "0009.sqlite3"
    lay(file)
    execute(database_url, "UPDATE members SET name = NULL, name_key = NULL WHERE id = 2")
    for table, which in (("games", "kind = 'round'"), ("challenges", "key LIKE 'round:%'")):
        execute(database_url, f"UPDATE {table} SET level_key = NULL WHERE {which}")
    execute(database_url, "INSERT INTO members (group_id, breaker_id) SELECT 1, min(id) FROM players")
    execute(database_url, "DELETE FROM members WHERE id = 3")

    app = start_app()
    ada = come_back(app, clock, notes_on(file))["ada"]
    ada.get("/groups")
    room = ada.follow("Maths club Someone asks to come in")
    table = ada.get(f"{room.response.request.path}/leaderboard").texts("tbody tr:has(.figure)")
    assert ["heron" in table[0], "3.00" in table[0], "Former member 2 Gone" in table[1]] == [True] * 3
    newcomer = Visitor(app)
    newcomer.get(room.texts("#link")[0])
    newcomer.press("Join", name="Former member 2")
    assert [member["id"] for member in contents(database_url)["members"]] == [1, 2, 4]


def test_a_shared_game_still_shows_its_board_to_a_stranger(lay, start_app, clock, tmp_path):
    lay(file := FORMATS / "0009.sqlite3")
    clock.now = datetime.fromisoformat(notes_on(file)["now"])
    stranger, games = Visitor(start_app()), rows_in(file, tmp_path)["games"]
    shared = [game for game in games if game["score"] and game["kind"] in {Kind.RATED, Kind.PRACTICE}]
    assert shared
    for game in shared:
        assert f"The code was {spaced(game['secret'])}" in stranger.get(f"/games/{game['key']}").text


def test_the_first_releases_links_cookies_and_open_pages_still_work(lay, start_app, clock):
    """0003-browsers.json is what that release gave the sample's browsers."""
    file, held = FORMATS / "0003.sqlite3", json.loads((FORMATS / "0003-browsers.json").read_text())
    lay(file)
    browsers = come_back(start_app(given_secret_key=held["secret_key"]), clock, notes_on(file))
    for name, cookie in held["sessions"].items():
        browsers[name].client.set_cookie("codebreaker_session", cookie)
    links = [(name, link) for name, own in held["links"].items() for link in own]
    assert [(name, link) for name, link in links if browsers[name].get(link).status >= 400] == []
    for name, address, fields in held["forms"]:
        assert f"The code was {spaced(fields['guess'])}" in browsers[name].post(address, fields).text, address


@each_format
def test_it_is_restored_and_backed_up_again(file, command, start_app, clock, tmp_path, database_url):
    assert command("restore", file).exit_code == 0
    command("backup", tmp_path / "again")
    assert contents(f"sqlite:///{tmp_path / 'again'}") == contents(database_url)
    check_whole(file, start_app(), clock, tmp_path, database_url)


def check_learning_has_moved(before, now):
    """Takes out of `before` what format 0012 keeps in other tables."""
    starred = {stage["player_id"] for stage in now["path_stages"] if stage["stars"]}
    assert starred == {lesson["player_id"] for lesson in before.pop("finished_lessons")}
    worst = [(game["game_id"], game.pop("turn"), game.pop("due_at")) for game in before["studied_games"]]
    retries = [(retry["game_id"], retry["turn"], retry["due_at"]) for retry in now["retries"]]
    assert retries == [each for each in worst if each[1]] != []


def check_whole(file, app, clock, tmp_path, database_url):
    with engines.connected(engines.read_url(database_url)) as connection:
        assert schema.format_of(connection) == schema.formats()[-1]
    now, before = contents(database_url), rows_in(file, tmp_path)
    if "finished_lessons" in before:
        check_learning_has_moved(before, now)
    for table, rows in before.items():
        for old, new in zip(rows, now[table], strict=True):
            if table == "matches" and file.stem == "0003":  # Each move has been given its seat.
                new["moves"] = "\n".join(line[2:] for line in new["moves"].splitlines())
            if new.get("stand_in") and "stand_in" not in old:
                new["guest_name"] = f"Player {new['stand_in']}"
            assert old.items() <= new.items(), table

    notes = notes_on(file)
    browsers = come_back(app, clock, notes)
    for name, address, phrases in notes["shown"]:
        page = browsers[name].get(address)
        assert [each for each in phrases if REWORDED.get(each, each) not in page.text] == [], page.text
    for name, address, secret in notes["endings"]:
        browsers[name].get(address)
        assert f"The code was {spaced(secret)}" in browsers[name].guess(secret).text, address
    assert sound_games(database_url)
    sound_match_totals(database_url)
    sound_rounds(database_url)

    assert "Welcome back, Ada" in Visitor(app).recover(notes["recovery_code"]).text
