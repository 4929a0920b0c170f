"""A backup is a SQLite file, whichever database it came from, and any later version can restore it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL, Connection, exc, func, inspect, select, text

from webapp import files
from webapp.settings import SetupError
from webapp.storage.database import engines, failures, schema, snapshots, tables
from webapp.storage.database.base import Base
from webapp.storage.games.models import GameRecord
from webapp.storage.players.models import Player
from webapp.storage.solo.models import Calendar

SECONDS_TO_HANG_UP = 2  # PostgreSQL lists a connection for a moment after it is closed.

_OTHER_CONNECTIONS = text("""
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid != pg_backend_pid()
        AND application_name = current_setting('application_name')
""")


class Restored(NamedTuple):
    players: int
    games: int
    earlier_data: Path | None


def back_up(url: URL, file: Path) -> None:
    """Copy the database as of one moment, while people play. Nothing in it is changed or upgraded."""
    schema.require_ours(url)
    if path := engines.sqlite_file(url):
        _refuse_the_same(path, file)
        snapshots.take(path, file)
        return
    with snapshots.scratch_file(file) as scratch:
        with failures.explained(url), engines.connected(url) as source:
            found = schema.format_of(source.execution_options(isolation_level="REPEATABLE READ"))
            with (
                failures.explained(engines.file_url(file)),
                schema.altering(engines.file_url(scratch)) as target,
            ):
                schema.upgrade(target, found or "head")
                tables.copy(source, target, tables.reflect(target))
        snapshots.take(scratch, file)


def restore(file: Path, url: URL, replace: bool, data_dir: Path) -> Restored:
    """Fill the database from `file`, in one transaction. What `replace` displaces is kept in a file."""
    if path := engines.sqlite_file(url):
        _refuse_the_same(path, file)
    with _upgraded_copy(file, data_dir) as source:
        earlier_data = _make_way(url, replace, data_dir)
        if path and not files.has_content(path):
            snapshots.create(path)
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
    """The backup in today's format, once all of it is known to be sound."""
    not_ours = SetupError(f"{file} is not a backup of Codebreaker.")
    if not files.has_content(file):
        raise not_ours
    snapshots.check(file, wholly=True)
    with snapshots.scratch_file(folder / file.name) as scratch:
        snapshots.take(file, scratch)
        with failures.explained(engines.file_url(file)), schema.altering(engines.file_url(scratch)) as copy:
            if schema.format_of(copy, called=str(file)) is None:
                raise not_ours
            schema.upgrade(copy)
            if missing := Base.metadata.tables.keys() - set(inspect(copy).get_table_names()):
                raise failures.damaged(engines.file_url(file), f"it has no table {min(missing)}")
            try:
                tables.read_through(copy)
            except (ValueError, TypeError, exc.OperationalError) as error:
                raise failures.damaged(engines.file_url(file), "a row cannot be read") from error
            yield copy


def _make_way(url: URL, replace: bool, data_dir: Path) -> Path | None:
    """Refuse a database that is in use or holds anything, or keep what it holds and say where."""
    path = engines.sqlite_file(url)
    keep: Callable[[URL, Path], None] | None
    try:
        keep = back_up if _holds_data(url) else None
    except failures.UnusableDatabaseError:
        if path is None:
            raise
        keep = _move_aside
    if keep and not replace:
        raise SetupError(
            f"{engines.describe(url)} already holds data. Add --replace to overwrite it; a copy will be kept."
        )
    if _is_in_use(url):
        raise SetupError(
            f"{engines.describe(url)} is in use by a running server. Stop it first. Nothing changed."
        )
    if keep is None:
        return None
    keep_at = snapshots.dated(path.parent if path else data_dir, "codebreaker-before-restore")
    keep(url, keep_at)
    return keep_at


def _is_in_use(url: URL) -> bool:
    if path := engines.sqlite_file(url):
        return snapshots.is_open_elsewhere(path)
    deadline = time.monotonic() + SECONDS_TO_HANG_UP
    with failures.explained(url), engines.connected(url) as connection:
        while connection.scalar(_OTHER_CONNECTIONS):
            if time.monotonic() > deadline:
                return True
            connection.rollback()  # Within one transaction, the list does not change.
            time.sleep(0.05)
    return False


def _holds_data(url: URL) -> bool:
    if path := engines.sqlite_file(url):
        if not path.exists() or snapshots.is_blank(path):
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


def _refuse_the_same(database: Path, file: Path) -> None:
    if database.exists() and file.exists() and file.samefile(database):
        raise SetupError(f"{file} is the database itself. Name another file.")
