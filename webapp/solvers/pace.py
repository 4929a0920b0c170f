"""What each rival averages on each level, under the site's scoring. scripts/pace_setters.py writes it."""

import functools
import json
from pathlib import Path

from webapp.rules import Code, Game, Level
from webapp.solvers import evaluation
from webapp.solvers.evaluation import Trial
from webapp.solvers.rivals import KNUTH, PERFECT, Rival, next_guess

FILE = Path(__file__).with_name("pace.json")
RANDOM_GAMES = 10_000
GAMES_A_PART = 200  # The file keeps a total for each part, so that any one can be played again.


def average(rival: Rival, level: Level) -> float:
    return sum(stored_totals(rival, level)) / _trial(rival, level).size


def stored_totals(rival: Rival, level: Level) -> list[int]:
    return _stored()[f"{level.key} {rival.key}"]


def count_parts(rival: Rival, level: Level) -> int:
    return len(range(0, _trial(rival, level).size, GAMES_A_PART))


def play_part(rival: Rival, level: Level, part: int) -> int:
    """The total score of that part's games."""
    trial = _trial(rival, level)
    numbers = range(trial.size)[part * GAMES_A_PART : (part + 1) * GAMES_A_PART]
    if rival.strategy == "rosu":  # These rivals are more than their strategy: they may forget a row.
        return sum(_score(rival, level, *game) for game in zip(trial.secrets(numbers), numbers, strict=True))
    lengths = evaluation.play_slice(trial, numbers.start, numbers.stop).distribution
    return sum(min(guesses, level.rules.turns + 1) * games for guesses, games in lengths.items())


@functools.cache
def _trial(rival: Rival, level: Level) -> Trial:
    """A rival that leaves nothing to chance plays every code once."""
    return Trial(rival.strategy, level.rules, games=None if rival in (KNUTH, PERFECT) else RANDOM_GAMES)


@functools.cache
def _stored() -> dict[str, list[int]]:
    totals: dict[str, list[int]] = json.loads(FILE.read_text())
    return totals


def _score(rival: Rival, level: Level, secret: Code, seed: int) -> int:
    game = Game(level.rules, secret)
    while not game.position.over:
        game = game.play(next_guess(rival.key, level.rules, game.position.history, seed))
    return game.position.score
