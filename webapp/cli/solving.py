"""The commands `solve` and `bench`."""

import json
import secrets
from collections.abc import Callable
from typing import Any

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from webapp.cli.boards import draw_code, draw_reply, read_secret, with_rules
from webapp.rules import Rules, spaced
from webapp.solvers import create_solver
from webapp.solvers.catalogue import DEFAULT_STRATEGY, STRATEGIES
from webapp.solvers.evaluation import Evaluation, Trial, evaluate, play
from webapp.solvers.published import published_figure

DEFAULT_GAMES = 500
MOST_JOBS = 61  # The most worker processes that Python allows on Windows.
BAR_WIDTH = 40


def solver_options(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        click.option(
            "--strategy", type=click.Choice(STRATEGIES), default=DEFAULT_STRATEGY, show_default=True
        ),
        click.option("--seed", type=int, help="The same seed gives the same games."),
        click.option("--population", type=int, help="For genetic: how many guesses it breeds from."),
        click.option("--effort", type=int, help="For genetic: how long it may search for each guess."),
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@click.argument("secret")
@with_rules
@solver_options
def solve(secret: str, rules: Rules, strategy: str, seed: int | None, **tuning: Any) -> None:
    """Show how a solver breaks SECRET."""
    secret = read_secret(rules, secret)
    rows = play(create_solver(strategy, rules, seed, **tuning), secret)
    console = Console(highlight=False)
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right")
    for number, (guess, reply) in enumerate(rows, start=1):
        pegs = draw_reply(reply, rules.pegs, console.encoding)
        table.add_row(str(number), draw_code(guess), pegs, str(reply))
    console.print(table)
    console.print(f"{strategy} broke {spaced(secret)} in {len(rows)} guess{'es' * (len(rows) > 1)}.")


@click.command()
@with_rules
@solver_options
@click.option("--all", "every_code", is_flag=True, help="Play every code once.")
@click.option("--games", type=int, help=f"Play this many random codes.  [default: {DEFAULT_GAMES}]")
@click.option("--jobs", type=click.IntRange(1, MOST_JOBS), default=1, help="How many cores to use.")
@click.option("--no-tables", is_flag=True, help="Search from nothing, with no stored moves.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def bench(
    rules: Rules,
    strategy: str,
    seed: int | None,
    every_code: bool,
    games: int | None,
    jobs: int,
    no_tables: bool,
    as_json: bool,
    **tuning: Any,
) -> None:
    """Measure a solver over many games, played past the turn limit."""
    if every_code and games is not None:
        raise click.ClickException("Choose either --all or --games, not both.")
    if games is None and not every_code:
        games = DEFAULT_GAMES
    if seed is None:
        seed = secrets.randbelow(10**6)
    trial = Trial(strategy, rules, games, seed, tables=not no_tables, **tuning)
    evaluation = _evaluate_with_progress_bar(trial, jobs)
    if as_json:
        click.echo(json.dumps(_as_json(trial, evaluation)))
    else:
        _report(trial, evaluation)


def _evaluate_with_progress_bar(trial: Trial, jobs: int) -> Evaluation:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Playing", total=trial.size)
        return evaluate(trial, jobs, lambda games: progress.advance(task, games))


def _as_json(trial: Trial, evaluation: Evaluation) -> dict[str, object]:
    return {
        "board": trial.rules.board,
        "strategy": trial.strategy,
        "games": evaluation.games,
        "total": evaluation.total,
        "mean": evaluation.mean,
        "stderr": evaluation.stderr,
        "max": evaluation.longest,
        "distribution": evaluation.distribution,
        "seconds": evaluation.seconds,
    }


def _report(trial: Trial, evaluation: Evaluation) -> None:
    console = Console(highlight=False)
    played = "every code" if trial.games is None else "random codes"
    board = trial.rules.board if trial.rules.repeats else f"{trial.rules.board} without repeats"
    console.print(f"{trial.strategy} on {board}: {played}, seed {trial.seed}\n")
    console.print(_summary(trial, evaluation))
    console.print()
    console.print(_histogram(evaluation, "█" if console.encoding.startswith("utf") else "#"))


def _summary(trial: Trial, evaluation: Evaluation) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_row("Games", f"{evaluation.games:,}")
    error = "" if trial.games is None else f", standard error {evaluation.stderr:.3f}"
    table.add_row("Mean", f"{evaluation.mean:.3f} guesses{error}")
    if figure := published_figure(trial.strategy, trial.rules):
        in_all = f", {figure.total} in all" if figure.total else ""
        table.add_row("Published", f"{figure.mean:g}{in_all} ({figure.source})")
    table.add_row("Total", f"{evaluation.total} guesses, at most {evaluation.longest} a game")
    each = 1000 * evaluation.seconds / evaluation.games
    table.add_row("Time", f"{evaluation.seconds:.3f} s of processor time, {each:,.3f} ms a game")
    return table


def _histogram(evaluation: Evaluation, block: str) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Guesses", justify="right")
    table.add_column("Games", justify="right")
    commonest = max(evaluation.distribution.values())
    for guesses, games in evaluation.distribution.items():
        table.add_row(str(guesses), f"{games:,}", block * round(BAR_WIDTH * games / commonest))
    return table
