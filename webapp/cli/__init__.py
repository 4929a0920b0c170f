"""The codebreaker command."""

import click

from webapp.cli.reviewing import review
from webapp.cli.serving import serve
from webapp.cli.solving import bench, solve


class _ServesByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in {"--help", "-h", "--version"}):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_ServesByDefault, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="codebreaker")
def main() -> None:
    """Mastermind with digits, in the browser. Without a command, it serves the game."""


main.add_command(serve)
main.add_command(solve)
main.add_command(bench)
main.add_command(review)
