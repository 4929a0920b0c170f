"""What the commands that open a server's data share: their options and their refusals."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from webapp.settings import Settings, SetupError


class ByDefault(click.Group):
    """A group that runs one of its commands when none is named, with that command's options."""

    def __init__(self, *arguments: Any, default: str, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.default = default

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own_options = {name for option in self.get_params(ctx) for name in option.opts}
        if not args or (args[0].startswith("-") and args[0] not in own_options):
            args = [self.default, *args]
        return super().parse_args(ctx, args)


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that say where the data is, and hands the command its `settings`."""

    @click.option(
        "--data-dir",
        type=click.Path(path_type=Path),
        metavar="DIR",
        envvar="CODEBREAKER_DATA_DIR",
        show_envvar=True,
        help="Where the SQLite file and the secret key live. Default: your user's data folder.",
    )
    @click.option(
        "--database",
        metavar="URL",
        envvar="CODEBREAKER_DATABASE",
        show_envvar=True,
        help="A sqlite:/// or postgresql:// URL. Default: SQLite in the data folder.",
    )
    @functools.wraps(command)
    def run(data_dir: Path | None, database: str | None, **options: Any) -> None:
        try:
            command(settings=Settings.load(data_dir, database), **options)
        except SetupError as error:
            raise click.ClickException(str(error)) from error

    return run
