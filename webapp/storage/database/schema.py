"""Brings a database up to this version's format."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, func, inspect, select

from webapp.settings import Settings, SetupError
from webapp.storage.database import engines, failures, snapshots
from webapp.storage.database.migrations import misread_folder
from webapp.storage.players.models import SignIn

MIGRATIONS = Path(__file__).with_name("migrations")

# Any number serves as PostgreSQL's advisory lock, as long as every version uses the same.
_SCHEMA_LOCK = int.from_bytes(b"codebrkr")

_log = logging.getLogger(__name__)


def locate(settings: Settings) -> URL:
    """Where the database is, or is to be."""
    misread_folder.upgrade(settings)
    return engines.url_of(settings)


def migrate(url: URL) -> None:
    """Check the database, and upgrade it in one transaction. Any number of processes may do so at once."""
    path = engines.sqlite_file(url)
    if path:
        if not path.exists():
            snapshots.create(path)
        snapshots.check(path)
    with failures.explained(url), altering(url) as connection:
        found = format_of(connection)
        if found == formats()[-1]:
            return
        if not (path and found):
            upgrade(connection)
            return
        copy = snapshots.dated(path.parent, f"{path.stem}-before-upgrade")
        snapshots.take(path, copy)
        try:
            upgrade(connection)
        except BaseException:
            copy.unlink()  # Nothing changed, and a server that keeps restarting would fill the disk.
            raise
    _log.warning("The database was upgraded. A copy from before is at %s", copy)


def require_ours(url: URL) -> None:
    """Refuse any place where no server has kept its data, and leave no trace there."""
    if path := engines.sqlite_file(url):
        if not path.exists():
            raise failures.nothing_there(url)
        snapshots.check(path)
    with failures.explained(url), engines.connected(url) as connection:
        if format_of(connection) is None:
            raise failures.nothing_there(url)


@contextmanager
def altering(url: URL) -> Iterator[Connection]:
    """The one transaction that may reshape or refill the database just now."""
    with engines.connected(url) as connection:
        is_sqlite = engines.sqlite_file(url) is not None
        if is_sqlite:
            engines.use_write_ahead_log(connection)
            # SQLite alters a table by dropping it for a copy, and the drop would cascade to other tables.
            connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
        with connection.execution_options(writes=True).begin():
            if not is_sqlite:
                connection.execute(select(func.pg_advisory_xact_lock(_SCHEMA_LOCK)))
            yield connection


def upgrade(connection: Connection, to: str = "head") -> None:
    command.upgrade(alembic_config(connection), to)
    check_references(connection)


def check_references(connection: Connection) -> None:
    """What SQLite does not enforce inside `altering`."""
    if connection.dialect.name != "sqlite":
        return
    if row := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise SetupError(f"A row of {row.table} refers to one missing from {row.parent}. Nothing changed.")


def formats() -> list[str]:
    """Every format that this version knows, oldest first."""
    return [script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()][::-1]


def format_of(connection: Connection, called: str = "") -> str | None:
    """None for a database that Codebreaker has not set up yet."""
    found = MigrationContext.configure(connection).get_current_revision()
    name = called or engines.describe(connection.engine.url)
    # Other programs keep an Alembic version too, so look for a table of ours.
    if found and not inspect(connection).has_table(SignIn.__tablename__):
        raise failures.UnusableDatabaseError(f"{name} is another program's database. It is left as it was.")
    if found and found not in formats():
        raise failures.UnusableDatabaseError(
            f"{name} is from a newer version of Codebreaker (format {found}; this version reads up to "
            f"{formats()[-1]}). It is left as it was. Upgrade Codebreaker to open it."
        )
    return found


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
