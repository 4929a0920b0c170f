"""A backup is a SQLite file, whichever database it came from, and any later version can restore it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL, Connection, func, select

from webapp.settings import SetupError
from webapp.storage import engines, failures, schema, snapshots, tables
from webapp.storage.models import Calendar, GameRecord, Player


class Restored(NamedTuple):
    players: int
    games: int
    earlier_data: Path | None


def back_up(url: URL, file: Path) -> None:
    """Copy the database as of one moment, while people play. Nothing in it is changed or upgraded."""
    if path := engines.sqlite_file(url):
        if not path.exists():
            raise failures.nothing_there(url)
        _refuse_the_same(path, file)
        snapshots.check(path)
        snapshots.take(path, file)
        return
    with failures.explained(url), engines.connected(url) as source:
        source.execution_options(isolation_level="REPEATABLE READ")
        if (found := schema.format_of(source)) is None:
            raise failures.nothing_there(url)
        with _scratch_file(file.parent) as scratch:
            with (
                failures.explained(engines.file_url(file)),
                schema.altering(engines.file_url(scratch)) as target,
            ):
                schema.upgrade(target, found)
                tables.copy(source, target, tables.reflect(target))
            snapshots.take(scratch, file)


def restore(file: Path, url: URL, replace: bool, data_dir: Path) -> Restored:
    """Fill the database from `file`, in one transaction. What `replace` displaces is kept in a file."""
    if path := engines.sqlite_file(url):
        _refuse_the_same(path, file)
    with _upgraded_copy(file, data_dir) as source:
        earlier_data = _make_way(url, replace, data_dir)
        with failures.explained(url), schema.altering(url) as target:
            schema.upgrade(target)
            tables.copy(source, target, tables.reflect(source))
            schema.check_references(target)
        players, games = (
            source.scalars(select(func.count(model.id))).one() for model in (Player, GameRecord)
        )
    return Restored(players, games, earlier_data)


@contextmanager
def _upgraded_copy(file: Path, folder: Path) -> Iterator[Connection]:
    snapshots.check(file)
    with _scratch_file(folder) as scratch:
        snapshots.take(file, scratch)
        with (
            failures.explained(engines.file_url(scratch)),
            schema.altering(engines.file_url(scratch)) as copy,
        ):
            if schema.format_of(copy, called=str(file)) is None:
                raise SetupError(f"{file} is not a backup of Codebreaker.")
            schema.upgrade(copy)
            yield copy


def _make_way(url: URL, replace: bool, data_dir: Path) -> Path | None:
    """Refuse a database that holds anything, or keep what it holds and say where."""
    path = engines.sqlite_file(url)
    keep_at = snapshots.dated(path.parent if path else data_dir, "codebreaker-before-restore")
    try:
        if not _holds_data(url):
            return None
        keep = back_up
    except failures.UnusableDatabaseError:
        if path is None:
            raise
        keep = _move_aside
    if not replace:
        raise SetupError(
            f"{engines.describe(url)} already holds data. Add --replace to overwrite it; a copy will be kept."
        )
    keep(url, keep_at)
    return keep_at


def _holds_data(url: URL) -> bool:
    if path := engines.sqlite_file(url):
        if not path.exists():
            return False
        snapshots.check(path)
    with failures.explained(url), engines.connected(url) as connection:
        if schema.format_of(connection) is None:
            return False
        # A server writes the calendar when it first starts, before anybody has played.
        played = (table for table in tables.reflect(connection) if table.name != Calendar.__tablename__)
        return any(tables.has_rows(connection, table) for table in played)


def _move_aside(url: URL, file: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{url.database}{suffix}")).exists():
            part.rename(f"{file}{suffix}")


@contextmanager
def _scratch_file(folder: Path) -> Iterator[Path]:
    try:
        scratch = tempfile.TemporaryDirectory(dir=folder, prefix=".codebreaker-")
    except OSError as error:
        raise SetupError(f"Cannot write to {folder}: {error.strerror}.") from error
    with scratch:
        yield Path(scratch.name, "scratch.sqlite3")


def _refuse_the_same(database: Path, file: Path) -> None:
    if database.exists() and file.exists() and file.samefile(database):
        raise SetupError(f"{file} is the database itself. Name another file.")
