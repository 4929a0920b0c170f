"""Works out the luck of rated games, whether or not anybody opens their reviews."""

import random
from collections.abc import Callable
from typing import Any

from webapp.jobs import tasks
from webapp.storage.database import db, writing
from webapp.storage.games import analysis

GAMES_IN_VIEW = 50
GAMES_A_ROUND = 10


def analyse_some_games(compute: Callable[..., Any]) -> bool:
    """False if no game was waiting. `compute` calls a function in the worker."""
    waiting = analysis.pending(GAMES_IN_VIEW)
    db.session.close()  # No transaction stays open while a solver runs.
    # At random, so that servers seldom take the same game, and one that fails does not block the rest.
    for pending in random.sample(waiting, min(len(waiting), GAMES_A_ROUND)):
        sums = compute(tasks.skill_and_luck, pending.game)
        assert sums, "Perfect play is known on every level whose games await analysis."
        with writing():
            analysis.count(pending, sums)
    return bool(waiting)
