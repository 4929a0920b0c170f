import importlib
import random
from unittest import mock

import pytest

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
