"""The codebreaker command."""

import click

from webapp.cli.reviewing import review
from webapp.cli.solving import bench, solve


@click.group()
def main() -> None:
    """Mastermind with digits, in the browser."""


main.add_command(solve)
main.add_command(bench)
main.add_command(review)
