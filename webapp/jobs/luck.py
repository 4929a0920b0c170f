"""Works out the luck of rated games, whether or not anybody opens their reviews."""

import random
from collections.abc import Callable
from typing import Any

from webapp.jobs import tasks
from webapp.storage.database import db, writing
from webapp.storage.games import analysis

GAMES_IN_VIEW = 30
GAMES_A_ROUND = 25  # Stored together, since a transaction costs more than the rows in it.


def analyse_some_games(compute: Callable[..., Any]) -> bool:
    """False once no more games are waiting. `compute` calls a function in the worker."""
    waiting = analysis.pending(GAMES_IN_VIEW)
    db.session.close()  # No transaction stays open while a solver runs.
    reviewed = {}
    try:
        # At random, so that servers seldom take the same game, and one that fails does not block the rest.
        for pending in random.sample(waiting, min(len(waiting), GAMES_A_ROUND)):
            reviewed[pending] = compute(tasks.skill_and_luck, pending.game)
    finally:
        if reviewed:
            with writing():
                analysis.count(reviewed)
    return len(waiting) > GAMES_A_ROUND
