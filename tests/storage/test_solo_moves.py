"""A solo game can be played with no request at all."""

from datetime import UTC

import pytest

from webapp.rules import STANDARD, OutOfDateError
from webapp.storage.database import writing
from webapp.storage.games.games import Setup
from webapp.storage.games.models import Kind
from webapp.storage.games.moves import Guess, Leave, Resign, apply
from webapp.storage.players import players, standings

SETUP = Setup("level=standard", Kind.RATED, STANDARD.rules, STANDARD, "3632")


def test_typed_moves_play_whole_games(app, clock):
    def make(move):
        with writing():
            return apply(move, players.lock_playing("a browser", clock()), SETUP, clock(), UTC)

    with app.app_context():
        make(Guess("first", 1, "1122"))
        assert make(Guess("first", 1, "1 1 2 2")).guesses == "1122"
        with pytest.raises(OutOfDateError):
            make(Guess("first", 3, "3632"))
        assert make(Guess("first", 2, "3632")).score == 2
        assert make(Leave("first")) is None
        make(Guess("second", 1, "1122"))
        assert make(Leave("second")).score is None
        assert make(Resign("second", 2)) is None
        assert standings.find(players.playing_in("a browser").id, STANDARD.key).scores == "020a"
