"""What the commands that open a server's data share: their options and their refusals."""

import functools
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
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


def setting(flag: str, **details: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """An option that a variable can set too: `--data-dir` is CODEBREAKER_DATA_DIR."""
    variable = "CODEBREAKER_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, envvar=variable, show_envvar=True, **details)


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that say where the data is, and hands the command its `settings`."""

    @setting(
        "--data-dir",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="Where the SQLite file and the secret key live. Default: your user's data folder.",
    )
    @setting(
        "--database",
        metavar="URL",
        help="A sqlite:/// or postgresql:// URL. Default: SQLite in the data folder.",
    )
    @functools.wraps(command)
    def run(data_dir: Path | None, database: str | None, **options: Any) -> None:
        try:
            with _stopping_tidily():
                command(settings=Settings.load(data_dir, database), **options)
        except SetupError as error:
            raise click.ClickException(str(error)) from error

    return run


@contextmanager
def _stopping_tidily() -> Iterator[None]:
    """A service manager's stop, or a terminal that closes, is taken as Ctrl-C. `nohup` still holds."""
    with ExitStack() as afterwards:
        for each in signal.Signals:
            if each.name in {"SIGTERM", "SIGHUP", "SIGBREAK"} and signal.getsignal(each) == signal.SIG_DFL:
                with suppress(ValueError):  # Only the main thread has signals.
                    signal.signal(each, signal.default_int_handler)
                    afterwards.callback(signal.signal, each, signal.SIG_DFL)
        yield
