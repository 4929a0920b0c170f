"""Measure a strategy by playing it. Importing this module does not import Numba.

A trial's games are numbered, and each depends only on the seed and its number. So a trial can be played
in slices, in any order and any process, and the slices add up to the same result. Any slice is a fair sample.
"""

import functools
import math
import multiprocessing
import random
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass, field
from typing import Self

from webapp.rules import Code, Row, Rules, feedback
from webapp.solvers import create_solver
from webapp.solvers.base import Solver, SolverError
from webapp.solvers.catalogue import can_list, can_play_perfectly, find_strategy

MOST_CODES_PLAYED = 10**6
MOST_GUESSES = 1000  # Far past any turn limit: only a strategy starved of effort gets here.
MOST_GAMES_A_SLICE = 250

Progress = Callable[[int], object]  # Told how many more games have been played.


@dataclass(frozen=True)
class Trial:
    """A strategy against `games` secrets drawn by `seed`, or against every code if `games` is None."""

    strategy: str
    rules: Rules
    games: int | None = None
    seed: int = 0
    population: int | None = None
    effort: int | None = None
    tables: bool = True

    def __post_init__(self) -> None:
        find_strategy(self.strategy).check_board(self.rules)
        if self.games is None and self.rules.code_count > MOST_CODES_PLAYED:
            raise SolverError(
                f"The {self.rules.board} board has {self.rules.code_count:,} codes, too many to play:"
                " choose a number of games."
            )
        if self.size < 1:
            raise SolverError(f"Play at least one game, not {self.games}.")

    @property
    def size(self) -> int:
        return self.rules.code_count if self.games is None else self.games

    def new_solver(self) -> Solver:
        return create_solver(
            self.strategy,
            self.rules,
            self.seed,
            population=self.population,
            effort=self.effort,
            tables=self.tables,
        )

    def secrets(self, numbers: range) -> Iterator[Code]:
        """The secrets of these games, which are the same for every strategy."""
        if self.games is None:
            return iter(_shuffled_codes(self.rules, self.seed)[numbers.start : numbers.stop])
        return map(self._draw_secret, numbers)

    def _draw_secret(self, number: int) -> Code:
        source = random.Random(f"secret {self.seed} {number}")
        draw = source.choices if self.rules.repeats else source.sample
        return "".join(draw(self.rules.symbols, k=self.rules.pegs))


@functools.lru_cache(maxsize=4)
def _shuffled_codes(rules: Rules, seed: int) -> list[Code]:
    """The lowest codes are the easiest for a strategy that breaks ties low, so they must not come first."""
    codes = list(rules.codes())
    random.Random(f"order {seed}").shuffle(codes)
    return codes


@dataclass(frozen=True)
class Evaluation:
    """How many games took each number of guesses, and the processor time that they took. Slices add up."""

    distribution: Mapping[int, int] = field(default_factory=dict)
    seconds: float = 0.0

    def __add__(self, other: Self) -> Self:
        merged = Counter(self.distribution) + Counter(other.distribution)
        return type(self)(dict(sorted(merged.items())), self.seconds + other.seconds)

    @property
    def games(self) -> int:
        return sum(self.distribution.values())

    @property
    def total(self) -> int:
        return sum(guesses * games for guesses, games in self.distribution.items())

    @property
    def longest(self) -> int:
        return max(self.distribution, default=0)

    @property
    def mean(self) -> float:
        return self.total / self.games if self.games else 0.0

    @property
    def stderr(self) -> float:
        """The standard error of the mean; zero until there are two games."""
        if self.games < 2:
            return 0.0
        squares = sum(games * (guesses - self.mean) ** 2 for guesses, games in self.distribution.items())
        return math.sqrt(squares / (self.games - 1) / self.games)


def play(solver: Solver, secret: Code) -> tuple[Row, ...]:
    """A solver's whole game, past the turn limit if need be."""
    rows: list[Row] = []
    for _ in range(MOST_GUESSES):
        guess = solver.next_guess(rows)
        rows.append(Row(guess, feedback(secret, guess)))
        if guess == secret:
            return tuple(rows)
    raise SolverError(
        f"The solver had not broken {secret} after {MOST_GUESSES} guesses: give it more effort."
    )


def evaluate(trial: Trial, jobs: int = 1, on_progress: Progress = lambda games: None) -> Evaluation:
    """Play a whole trial on `jobs` cores."""
    warm_up(trial.strategy, trial.rules)
    if jobs == 1:
        return _measure(trial, Trial.new_solver, range(trial.size), on_progress)
    step = min(MOST_GAMES_A_SLICE, math.ceil(trial.size / (50 * jobs)))
    evaluation = Evaluation()
    # Forking is unsafe while a progress bar's thread runs.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _leave_ctrl_c_to_parent)
    try:
        slices = [pool.submit(play_slice, trial, start, start + step) for start in range(0, trial.size, step)]
        for finished in as_completed(slices):
            evaluation += finished.result()
            on_progress(finished.result().games)
    finally:
        pool.shutdown(cancel_futures=True)
    return evaluation


def play_slice(trial: Trial, start: int, stop: int) -> Evaluation:
    """Play the games numbered from `start` up to `stop`, or to the trial's end."""
    warm_up(trial.strategy, trial.rules)
    return _measure(trial, _kept_solver, range(trial.size)[start:stop], lambda games: None)


@functools.cache
def warm_up(strategy: str, rules: Rules) -> None:
    """Compile or load the kernels that a strategy needs on this board, by playing on a smaller one."""
    small = Rules(4, 3)
    if strategy == "best" and not can_play_perfectly(rules):
        small = Rules(8, 4) if can_list(rules) else Rules(9, 6)
    solver = create_solver(strategy, small, seed=0)
    for secret in Trial(strategy, small, games=3).secrets(range(3)):
        play(solver, secret)
    if not can_list(rules):  # Some kernels run only on a large board.
        create_solver(strategy, rules, seed=0, tables=False).next_guess([])


_kept_solver = functools.lru_cache(maxsize=8)(Trial.new_solver)


def _measure(
    trial: Trial, solver_for: Callable[[Trial], Solver], numbers: range, on_progress: Progress
) -> Evaluation:
    started = time.thread_time()
    lengths: Counter[int] = Counter()
    for length in _game_lengths(trial, solver_for(trial), numbers):
        lengths[length] += 1
        on_progress(1)
    return Evaluation(dict(sorted(lengths.items())), time.thread_time() - started)


def _game_lengths(trial: Trial, solver: Solver, numbers: range) -> Iterator[int]:
    from webapp.solvers.listing import ListingSolver  # Late, because it imports Numba.

    if isinstance(solver, ListingSolver):
        yield from solver.game_lengths(trial.secrets(numbers))
        return
    for number, secret in zip(numbers, trial.secrets(numbers), strict=True):
        # With one seed, all games would share a random opening, and the mean would measure that opening.
        solver.seed = random.Random(f"solver {trial.seed} {number}").getrandbits(63)
        yield len(play(solver, secret))


def _leave_ctrl_c_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
