import importlib
import random
import shutil
from unittest import mock

import pytest

from tests.hosting.sample import FORMATS
from tests.hosting.stored import contents
from tests.match.test_match import careless_match, play
from webapp.match import Format, MatchTerms, moves
from webapp.rules import EASY
from webapp.storage.matches.replays import replay

migration = importlib.import_module("webapp.storage.database.migrations.versions.0010_match_moves")


def as_first_stored(move):
    """Without its seat, and with the breaker's in a correction."""
    seat, verb, *words = str(move).split()
    return " ".join([verb, *([str(1 - int(seat))] if verb == "correct" else []), *words])


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize("format", Format)
def test_lines_without_seats_are_given_the_right_ones(format, by_hand):
    dice, terms = random.Random(1), MatchTerms(EASY.rules, format, 4, by_hand)
    for _ in range(25):
        match = careless_match(terms, dice)
        lines = migration.with_seats(list(map(as_first_stored, match.moves)), format == Format.DUEL, by_hand)
        assert play(terms, "; ".join(lines)).rounds == match.rounds


def test_a_match_that_is_loaded_again_plays_only_its_new_moves():
    lines = ["0 code 1234", "1 guess 1111", "1 guess 2222"]
    replay("again", MatchTerms(), lines[:2])
    with mock.patch.object(moves, "from_line", wraps=moves.from_line) as read:
        assert len(replay("again", MatchTerms(), lines).moves) == 3
    assert read.call_args_list == [mock.call(lines[2])]


def test_a_move_that_was_never_stored_is_forgotten():
    replay("undone", MatchTerms(), ["0 code 1234", "1 guess 1111"])
    for lines in (["0 code 1234", "1 guess 2222"], ["0 code 1234"]):
        assert list(map(str, replay("undone", MatchTerms(), lines).moves)) == lines


def test_an_upgrade_knows_a_code_of_a_shared_screen_by_its_hand_over(start_app, tmp_path):
    old = f"sqlite:///{shutil.copy(FORMATS / '0009.sqlite3', tmp_path)}"
    start_app(database_url=old)
    parted = {each["moves"]: each["parted_after"] for each in contents(old)["matches"]}
    assert parted["0 code 6152\n1 ready\n1 guess 1122"] == 1
    assert parted["0 code 4412\n1 code 5163\n0 guess 1122"] == 0
