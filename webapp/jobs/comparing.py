"""Plays comparisons in short slices, so that they take turns, show progress and can be stopped."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from webapp.jobs import tasks
from webapp.solvers.evaluation import Evaluation
from webapp.storage.database import db, writing
from webapp.storage.solver import comparisons

SECONDS_A_SLICE = 0.4


def play_a_slice(compute: Callable[..., Any], clock: Callable[[], datetime]) -> bool:
    """False if no comparison was due. `compute` calls a function in the worker."""
    is_due = comparisons.any_due(clock())
    db.session.close()
    if not is_due:
        return False
    with writing():
        comparison = comparisons.take_turn(clock())
    if comparison is None:
        return False

    # Each strategy gets an equal share of the time, so a slow one does not hold back the others' results.
    results = comparisons.results_of(comparison)
    unfinished = (strategy for strategy, result in results.items() if result.games < comparison.games)
    strategy = min(unfinished, key=lambda strategy: (results[strategy].seconds, results[strategy].games))
    trial, first = comparisons.trial_of(comparison, strategy), results[strategy].games
    played = Evaluation()
    try:
        played = compute(tasks.play_for, SECONDS_A_SLICE, trial, first)
    finally:
        with writing():
            comparisons.end_turn(comparison.key, strategy, first, played, clock())
    return True
