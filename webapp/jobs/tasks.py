"""Small functions that run in the worker, beside `review_game` and `give_hint`."""

import time
from dataclasses import dataclass

from webapp.review import SkillAndLuck, review_game
from webapp.review.positions import MOST_CODES_SHOWN, SAMPLE_SEED
from webapp.rules import STANDARD, Code, Feedback, Game, Row, Rules
from webapp.solvers import create_solver
from webapp.solvers.catalogue import STRATEGIES
from webapp.solvers.evaluation import Evaluation, Trial, play_slice, warm_up


@dataclass(frozen=True)
class CodesLeft:
    count: int
    codes: tuple[Code, ...] = ()  # Listed only when there are few.


@dataclass(frozen=True)
class SolverGuess:
    guess: Code
    # From `genetic` only: how many codes its search judged, and its best fitness at even steps through them.
    codes_tried: int = 0
    fitness_curve: tuple[float, ...] = ()


def warm_up_all() -> None:
    """Compile or load every kernel, first those for a Standard review, and then those for its hints."""
    review_game(Game(STANDARD.rules, "1234", resigned=True))
    codes_left(STANDARD.rules, (Row("1234", Feedback(1, 1)),))
    large = Rules(9, 6)
    for strategy in STRATEGIES.values():
        warm_up(strategy.name, large if strategy.supports(large) else STANDARD.rules)


def codes_left(rules: Rules, history: tuple[Row, ...]) -> CodesLeft:
    from webapp.solvers.counting import count_fitting, some_fitting  # Late, because it imports Numba.

    count = count_fitting(rules, history).codes
    few = some_fitting(rules, history, count, SAMPLE_SEED) if 0 < count <= MOST_CODES_SHOWN else []
    return CodesLeft(count, tuple(few))


def next_move(strategy: str, rules: Rules, seed: int, history: tuple[Row, ...]) -> SolverGuess:
    from webapp.solvers.genetic import GeneticSolver  # Late, because it imports Numba.

    solver = create_solver(strategy, rules, seed)
    guess = solver.next_guess(history)
    if isinstance(solver, GeneticSolver):
        return SolverGuess(guess, solver.codes_tried, tuple(solver.fitness_curve))
    return SolverGuess(guess)


def skill_and_luck(game: Game) -> SkillAndLuck | None:
    return review_game(game).sums


def play_for(seconds: float, trial: Trial, first: int) -> Evaluation:
    """Play on from game `first` until the time is up. The clock decides how many games, never how they go."""
    deadline = time.monotonic() + seconds
    played = play_slice(trial, first, first + 1)
    while (start := first + played.games) < trial.size and time.monotonic() < deadline:
        # Batches grow with the games played so far. Games in one batch share their common positions.
        played += play_slice(trial, start, start + 1 + played.games // 10)
    return played
