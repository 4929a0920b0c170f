import copy
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import pytest

from tests.hosting.remote import BOARD
from tests.hosting.stored import contents, sound_games
from webapp.rules import STANDARD
from webapp.storage.database import engines, schema

KEY = "one key for every process"


@pytest.fixture
def pair(serve, tmp_path, settings):
    """Two servers that start at once on an empty database, and share only that and the key."""
    settings.make_data_dir()
    return [serve(data_dir=tmp_path / name, secret_key=KEY) for name in ("first", "second")]


def at_once(work, items):
    gate = threading.Barrier(len(items))

    def when_all_are_ready(item):
        gate.wait()
        return work(item)

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(when_all_are_ready, items))


def test_one_game_goes_through_two_processes_in_turn(pair, visit, database_url):
    visitor = visit(pair[0])
    visitor.open()
    for server in cycle(reversed(pair)):
        visitor.turn_to(server.port)
        if visitor.guess().over:
            break
    (game,) = sound_games(database_url).values()
    assert list(game.position.history) == visitor.page.rows
    assert [server.log for server in pair] == ["", ""]


def test_simultaneous_migrations_make_one_schema(settings):
    settings.make_data_dir()
    url = engines.read_url(settings.database_url)
    at_once(schema.migrate, [url] * 6)
    with engines.connected(url) as connection:
        assert schema.format_of(connection) == schema.formats()[-1]
    assert not list(settings.data_dir.glob("*before-upgrade*"))


def test_twenty_simultaneous_posts_for_one_turn_yield_one_guess(pair, visit, database_url):
    for resent in (True, False):
        visitor = visit(pair[0])
        key, tabs = visitor.open().fields["game"], [visit(server) for server in islice(cycle(pair), 20)]
        codes = STANDARD.rules.codes()
        # The first turn makes the player and the game; the last also counts toward the totals.
        while not visitor.page.over:
            guesses = [next(codes)] * 20 if resent else list(islice(codes, 20))
            turn = int(visitor.page.fields["turn"])
            statuses = post_together(visitor, tabs, guesses)
            stored = sound_games(database_url)[key].guesses
            assert len(stored) == turn
            assert statuses == [200 if guess == stored[-1] else 409 for guess in guesses]
            visitor.open()
    assert len(contents(database_url)["players"]) == 2


def post_together(visitor, tabs, guesses):
    def post(sent):
        tab, guess = sent
        tab.cookies = copy.copy(visitor.cookies)
        return tab.post(BOARD, visitor.page.fields | {"action": "guess", "guess": guess}).status

    return at_once(post, list(zip(tabs, guesses, strict=True)))


def test_one_name_asked_for_by_many_goes_to_one(pair, visit, database_url):
    visitors = [visit(server) for server in pair * 4]
    for visitor in visitors:
        visitor.open("/player/name")
    pages = at_once(
        lambda each: each.post(each.path, each.page.fields | {"name": "Ada"}, htmx=False), visitors
    )
    assert sorted(page.status for page in pages) == [303] + [422] * 7
    assert [player["name"] for player in contents(database_url)["players"]] == ["Ada"]


def test_on_postgresql_with_a_given_key_a_process_needs_no_folder(postgres_url, serve, visit, tmp_path):
    (tmp_path / "file").touch()
    visitor = visit(serve(data_dir=tmp_path / "file" / "data", secret_key=KEY))
    visitor.open()
    assert len(visitor.guess().rows) == 1
