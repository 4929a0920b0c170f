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


main.add_command(serve)
main.add_command(solve)
main.add_command(bench)
main.add_command(review)
main.add_command(explain)
main.add_command(backup)
main.add_command(restore)
main.add_command(players)
