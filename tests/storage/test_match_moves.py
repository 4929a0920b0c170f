import importlib
import random
from unittest import mock

import pytest

from tests.match.test_match import play, play_on
from webapp.match import Format, Match, MatchTerms, moves
from webapp.rules import EASY, RuleError
from webapp.storage.matches.replays import replay

migration = importlib.import_module("webapp.storage.database.migrations.versions.0010_match_moves")


def as_first_stored(move):
    """Without its seat, and with the breaker's in a correction."""
    seat, verb, *words = str(move).split()
    return " ".join([verb, *([str(1 - int(seat))] if verb == "correct" else []), *words])


def careless_match(terms, dice):
    match = Match.begin(terms)
    while not match.over:
        pegs = f"{dice.randint(0, 2)} {dice.randint(0, 2)}"
        slips = [f"reply {pegs}", "stop", f"{dice.randint(0, 1)} correct {dice.randint(1, 3)} {pegs}"]
        try:
            match = play(match, dice.choice(slips)) if dice.random() < 0.3 else play_on(match, dice)
        except RuleError:
            continue
    return match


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
