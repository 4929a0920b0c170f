"""What the commands that play on a board share: its options, its refusals and its picture."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

import click
from rich.text import Text

from webapp.rules import Code, Feedback, RuleError, Rules, spaced
from webapp.solvers.base import SolverError


def with_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that choose a board, hands the command its `rules`, and makes its refusals plain."""

    @click.option("--board", default="6x4", show_default=True, help="Digits x pegs, up to 12x10.")
    @click.option("--no-repeats", is_flag=True, help="No digit appears twice in a code.")
    @functools.wraps(command)
    def run(board: str, no_repeats: bool, **options: Any) -> None:
        with plain_refusals():
            command(rules=Rules.from_board(board, repeats=not no_repeats), **options)

    return run


@contextlib.contextmanager
def plain_refusals(subject: str = "") -> Iterator[None]:
    """Turn what the rules or a solver refuse into one line, with no traceback."""
    try:
        yield
    except (RuleError, SolverError) as error:
        raise click.ClickException(f"{subject}: {error}" if subject else str(error)) from None


def read_secret(rules: Rules, text: str) -> Code:
    with plain_refusals("The secret"):
        return rules.read_code(text)


def draw_code(code: Code) -> Text:
    return Text(spaced(code), style="bold")


def draw_reply(reply: Feedback, pegs: int, encoding: str) -> str:
    """A reply as key pegs, in letters where the terminal has no circles."""
    black, white, hole = "●○·" if encoding.startswith("utf") else "BW."
    return (black * reply.black + white * reply.white).ljust(pegs, hole)
