"""How `best`, `genetic` and `rosu` play on boards up to 12x10.

    python -m benchmarks.solvers [--seed N] [--share 0.05] [--jobs N]

A full run takes half an hour of one core, and rewrites the figures in docs/solvers.md. With `--share`, it
plays that share of the games and only prints. Times are processor time, with compilation aside, so other work
on the machine hardly moves them. Exits with 1 if a limit is passed. It reads memory as Linux reports it.
"""

import math
import multiprocessing
import random
import re
import resource
import secrets
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import click

from webapp.rules import Row, Rules, feedback
from webapp.solvers import create_solver
from webapp.solvers.evaluation import Evaluation, Trial, evaluate, warm_up
from webapp.solvers.published import published_figure

DOCS = Path(__file__).parents[1] / "docs" / "solvers.md"
FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)", re.DOTALL)

MOST_SECONDS_A_MOVE = 2
MOST_MEGABYTES = 500
CARELESS_GAMES = 40
CARELESS_ROWS = 4


class Case(NamedTuple):
    strategy: str
    board: str
    games: int | None  # None plays every code.
    most_guesses: float | None = None
    most_seconds: float | None = None


CASES = (
    Case("best", "6x4", None, 5625 / 1296),
    Case("best", "8x5", None, 5.45, 0.03),
    Case("best", "9x6", 10_000, 6.31, 0.05),
    Case("best", "10x7", 10_000, 7.17, 0.1),
    Case("best", "10x8", 2000, 7.80, 0.1),
    Case("best", "12x8", 1000, 8.42, 0.15),
    Case("best", "12x10", 600, 9.85, 0.5),
    Case("genetic", "6x4", 500, 4.70, 0.005),
    Case("genetic", "8x5", 500, 5.95, 0.02),
    Case("genetic", "9x6", 500, 6.85, 0.1),
    Case("genetic", "10x7", 500, 7.85, 0.3),
    Case("genetic", "10x8", 2000, 8.50, 0.6),
    Case("genetic", "12x8", 500, 9.10, 1),
    Case("genetic", "12x10", 200, 10.6, 6),
    *(Case("rosu", board, 500) for board in ("6x4", "8x5", "9x6", "10x7")),
    Case("rosu", "10x8", 2000),
    Case("rosu", "12x8", 500),
    Case("rosu", "12x10", 200),
)


class Result(NamedTuple):
    case: Case
    evaluation: Evaluation
    slowest_game: float
    megabytes: float

    @property
    def seconds(self) -> float:
        return self.evaluation.seconds / self.evaluation.games

    @property
    def margin(self) -> float:
        """Two standard errors, or nothing when every code was played."""
        return 2 * self.evaluation.stderr if self.case.games else 0

    @property
    def is_met(self) -> bool:
        few_enough = self.evaluation.mean - self.margin <= (self.case.most_guesses or math.inf)
        return few_enough and self.seconds <= (self.case.most_seconds or math.inf)


def measure(case: Case, seed: int, share: float) -> Result:
    games = case.games and max(2, round(case.games * share))
    trial = Trial(case.strategy, Rules.from_board(case.board), games, seed)
    warm_up(trial.strategy, trial.rules)
    moments = [time.thread_time()]
    evaluation = evaluate(trial, on_progress=lambda games: moments.append(time.thread_time()))
    played = f"{evaluation.games:,} games in {evaluation.seconds:.0f} s, the longest {evaluation.longest}"
    click.echo(f"{case.strategy} {case.board}: {played}", err=True)
    return Result(case, evaluation, max(end - start for start, end in pairwise(moments)), peak_megabytes())


def careless_play(seed: int, share: float) -> tuple[float, float]:
    """The slowest move of `best` on 12x10, and its memory, after random guesses of few or many digits."""
    rules, source = Rules(12, 10), random.Random(seed)
    warm_up("best", rules)
    solver, slowest = create_solver("best", rules, seed), 0.0
    for _ in range(math.ceil(CARELESS_GAMES * share)):
        secret, history = "".join(source.choices(rules.symbols, k=rules.pegs)), []
        for _ in range(CARELESS_ROWS):
            digits = source.sample(rules.symbols, source.randint(1, rules.digits))
            guess = "".join(source.choices(digits, k=rules.pegs))
            history.append(Row(guess, feedback(secret, guess)))
            started = time.thread_time()
            solver.next_guess(history)
            slowest = max(slowest, time.thread_time() - started)
    return slowest, peak_megabytes()


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 10**6


def milliseconds(seconds: float) -> str:
    return "under 0.1 ms" if seconds < 0.00005 else f"{1000 * seconds:,.{int(seconds < 0.01)}f} ms"


def cell(result: Result) -> str:
    case, evaluation = result.case, result.evaluation
    error = f" ± {evaluation.stderr:.3f}" if case.games else ""
    published = published_figure(case.strategy, Rules.from_board(case.board))
    theirs = f" ({published.mean:.{3 if case.strategy == 'best' else 2}f})" if published else ""
    return f"{evaluation.mean:.3f}{error}{theirs}, {milliseconds(result.seconds)}"


def table(results: list[Result]) -> str:
    """A row a board, and a column a strategy."""
    rows = {"Board": [f"`{name}`" for name in dict.fromkeys(result.case.strategy for result in results)]}
    rows["---"] = ["---"] * len(rows["Board"])
    for result in results:
        rows.setdefault(result.case.board, []).append(cell(result))
    return "".join(f"| {' | '.join([first, *cells])} |\n" for first, cells in rows.items())


@click.command(help=__doc__)
@click.option("--seed", type=int, default=lambda: secrets.randbelow(10**6), help="Fresh by default.")
@click.option("--share", type=click.FloatRange(0, 1, min_open=True), default=1.0)
@click.option("--jobs", type=click.IntRange(min=1), default=1, help="How many cases to play at once.")
def main(seed: int, share: float, jobs: int) -> None:
    # A process for each case, so that its peak memory is its own.
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        pending = [pool.submit(measure, case, seed, share) for case in CASES]
        slowest_move, careless_megabytes = pool.submit(careless_play, seed, share).result()
        results = [future.result() for future in pending]

    of_best = [result for result in results if result.case.strategy == "best"]
    slowest_game = max(result.slowest_game for result in of_best)
    megabytes = max(careless_megabytes, *(result.megabytes for result in of_best))
    is_light = max(slowest_game, slowest_move) <= MOST_SECONDS_A_MOVE and megabytes <= MOST_MEGABYTES
    limits = (
        f"The slowest whole game of `best` took {slowest_game:.2f} s, and its slowest move after"
        f" careless guesses on 12x10\ntook {slowest_move:.2f} s. Its process peaked at {megabytes:.0f} MB.\n"
    )
    figures = f"\n{table(results)}\nSeed {seed}. {limits}\n"
    click.echo(figures)
    if share == 1:
        DOCS.write_text(FIGURES.sub(lambda _: figures, DOCS.read_text("utf-8")), "utf-8")
    faults = [f"{each.case.strategy} on {each.case.board}" for each in results if not each.is_met]
    if faults := faults + ["the slowest move, or the memory"] * (not is_light):
        sys.exit(f"Past its limit: {'; '.join(faults)}.")


if __name__ == "__main__":
    main()
