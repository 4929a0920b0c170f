"""How SQLite and PostgreSQL are opened, for the site and for the commands alike."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from webapp.settings import SetupError

SQLITE_WAIT_SECONDS = 10

# A server that has vanished must fail a request within seconds. A URL's own values win.
_POSTGRES_DEFAULTS = {
    "application_name": "codebreaker",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "tcp_user_timeout": "10000",
}


def read_url(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError) as error:
        raise SetupError("A database URL starts with sqlite:/// or postgresql://.") from error
    backend = url.get_backend_name()
    if backend in {"postgres", "postgresql"}:
        return url.set(drivername="postgresql+psycopg", query={**_POSTGRES_DEFAULTS, **url.query})
    if backend != "sqlite":
        raise SetupError(f"Codebreaker stores its data in SQLite or PostgreSQL, not {backend}.")
    if url.host or not url.database or url.database == ":memory:":
        raise SetupError("A SQLite URL names a file after three slashes, such as sqlite:///games.sqlite3.")
    # Flask-SQLAlchemy would look for a relative path inside the virtual environment.
    return file_url(Path(url.database).expanduser())


def file_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path.absolute()))


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    """A database's name for a message, with no password."""
    return str(sqlite_file(url) or url.set(drivername="postgresql", query={}))


def options(url: URL) -> dict[str, Any]:
    return {
        "hide_parameters": True,  # They hold secrets, so they stay out of error messages and logs.
        "pool_pre_ping": not sqlite_file(url),  # A connection that was dropped while idle costs no request.
    }


@contextmanager
def needing_driver() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise SetupError("PostgreSQL needs the extra 'postgres': pip install '.[postgres]'") from error


def tune(engine: Engine) -> None:
    if sqlite_file(engine.url):
        event.listen(engine, "connect", _configure_sqlite)
        event.listen(engine, "begin", _begin_sqlite)


@contextmanager
def connected(url: URL) -> Iterator[Connection]:
    """A connection of its own, apart from any site's pool."""
    with needing_driver():
        engine = create_engine(url, **options(url))
    tune(engine)
    try:
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # _begin_sqlite starts each transaction instead.
    connection.execute(f"PRAGMA busy_timeout = {SQLITE_WAIT_SECONDS * 1000}")
    _use_write_ahead_log(connection)
    connection.execute("PRAGMA synchronous = FULL")  # An answered guess outlasts a power cut.
    connection.execute("PRAGMA foreign_keys = ON")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """When two processes switch a new file over at once, SQLite refuses one without waiting."""
    deadline = time.monotonic() + SQLITE_WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _begin_sqlite(connection: Connection) -> None:
    """A transaction that reads and only then asks for the write lock fails under load, so ask first."""
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
