"""`best` against our other strategies, on boards from 2x2 to 12x10, with and without repeats.

    python -m benchmarks.grid [--seed N] [--games 100] [--every-board]

Strategies that draw no lots play every code, and `best` must not need one guess more than they do. The others
play random codes, and `best` must not trail them by more than three standard errors. The 80 boards take
about eight minutes of one core.
"""

import itertools
import math
import secrets
import sys

import click

from webapp.rules import BOUNDS, Rules
from webapp.solvers.catalogue import STRATEGIES, can_list
from webapp.solvers.evaluation import Evaluation, Trial, evaluate

DRAW_LOTS = ("rosu", "genetic")
MOST_ERRORS = 3  # With two, one of so many comparisons would fail by chance.
DIGITS, PEGS = (2, 3, 4, 6, 7, 8, 10, 12), (2, 3, 4, 5, 7, 10)
FEWEST_GAMES = 10


def boards(every_board: bool) -> list[Rules]:
    sizes = itertools.product(*((BOUNDS["digits"], BOUNDS["pegs"]) if every_board else (DIGITS, PEGS)))
    return [
        Rules(digits, pegs, repeats)
        for digits, pegs in sizes
        for repeats in (True, False)
        if repeats or pegs <= digits
    ]


def play(strategy: str, rules: Rules, games: int, seed: int) -> tuple[Evaluation, float]:
    """With the standard error of the mean, which is nothing for an exact one."""
    if can_list(rules) and strategy not in DRAW_LOTS:
        return evaluate(Trial(strategy, rules)), 0
    if rules.code_count > 10**8:
        games = max(FEWEST_GAMES, games // 5)  # A game takes up to a second.
    evaluation = evaluate(Trial(strategy, rules, games, seed))
    return evaluation, evaluation.stderr


@click.command(help=__doc__)
@click.option("--seed", type=int, default=lambda: secrets.randbelow(10**6), help="Fresh by default.")
@click.option("--games", type=click.IntRange(min=FEWEST_GAMES), default=100, help="A fifth on large boards.")
@click.option("--every-board", is_flag=True, help="Play all 162 boards.")
def main(seed: int, games: int, every_board: bool) -> None:
    click.echo(f"Seed {seed}.\n{'Board':16}" + "".join(f"{name:>11}" for name in STRATEGIES))
    faults, grid = [], boards(every_board)
    for rules in grid:
        board = rules.board if rules.repeats else f"{rules.board} no repeats"
        able = (name for name, strategy in STRATEGIES.items() if strategy.supports(rules))
        results = {name: play(name, rules, games, seed) for name in able}
        means = (f"{results[name][0].mean:.4f}" if name in results else "" for name in STRATEGIES)
        click.echo(f"{board:16}" + "".join(f"{mean:>11}" for mean in means))
        best, best_error = results["best"]
        for name, (other, error) in results.items():
            if best.mean - other.mean > MOST_ERRORS * math.hypot(best_error, error):
                faults.append(f"{name} on {board}")
    if faults:
        sys.exit(f"Better than best: {'; '.join(faults)}.")
    click.echo(f"No strategy beats best on any of {len(grid)} boards.")


if __name__ == "__main__":
    main()
