"""Plays comparisons in short slices, so that they take turns, show progress and can be stopped."""

from collections.abc import Callable
from datetime import datetime

from webapp.jobs.process import Lane, worker
from webapp.solvers.evaluation import Evaluation, play_slice
from webapp.storage import comparisons
from webapp.storage.database import db, writing

SECONDS_A_SLICE = 0.4
MOST_GROWTH = 20  # A few quick games do not prove that all will be quick.


def play_a_slice(clock: Callable[[], datetime]) -> bool:
    """False if no comparison was due."""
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
        last = first + _slice_size(results[strategy])
        played = worker.submit(Lane.BACKGROUND, play_slice, trial, first, last).result()
    finally:
        with writing():
            comparisons.end_turn(comparison.key, strategy, first, played, clock())
    return True


def _slice_size(so_far: Evaluation) -> int:
    affordable = SECONDS_A_SLICE * so_far.games / max(so_far.seconds, 1e-6)
    return max(1, int(min(affordable, MOST_GROWTH * so_far.games)))
