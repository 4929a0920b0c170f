"""`codebreaker backup` and `restore`. Storage is imported late, so that other commands start without it."""

from pathlib import Path

import click

from webapp.cli.data import with_settings
from webapp.settings import Settings


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite FILE if it exists.")
@with_settings
def backup(file: Path, replace: bool, settings: Settings) -> None:
    """Copy all players and games to FILE, safely while people play."""
    from webapp.storage.database import backups, engines, schema

    if file.exists() and not replace:
        raise click.ClickException(f"{file} exists already. Name another file, or add --replace.")
    url = schema.locate(settings)
    backups.back_up(url, file)
    click.echo(f"Backed up {engines.describe(url)} to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite a database that holds data. A copy of it is kept.")
@with_settings
def restore(file: Path, replace: bool, settings: Settings) -> None:
    """Bring back everything in the backup FILE, into SQLite or PostgreSQL."""
    from webapp.storage.database import backups, engines, schema

    url = schema.locate(settings)
    settings.make_data_dir()
    players, games, earlier_data = backups.restore(file, url, replace, settings.data_dir)
    restored = f"{players:,} player{'s' * (players != 1)} and {games:,} game{'s' * (games != 1)}"
    click.echo(f"Restored {restored} into {engines.describe(url)}.")
    if earlier_data:
        click.echo(f"What it held before is at {earlier_data}")
