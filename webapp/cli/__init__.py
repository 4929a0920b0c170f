"""The codebreaker command."""

import io
import sys

import click

from webapp.cli.backups import backup, restore
from webapp.cli.data import ByDefault
from webapp.cli.explaining import explain
from webapp.cli.players import players
from webapp.cli.reviewing import review
from webapp.cli.serving import serve
from webapp.cli.solving import bench, solve


@click.group(cls=ByDefault, default="serve", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="codebreaker")
def main() -> None:
    """Mastermind with digits, in the browser. Without a command, it serves the game."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console may lack the letters of a name.


for command in (serve, solve, bench, review, explain, backup, restore, players):
    main.add_command(command)
