"""How SQLite and PostgreSQL are opened, for the site and for the commands alike."""

import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from webapp.settings import Settings, SetupError

SQLITE_FILE = "codebreaker.sqlite3"
SQLITE_WAIT_SECONDS = 10
OLDEST_SQLITE = (3, 35)  # The first to know MATERIALIZED, which the leaderboards' queries use.

_SEVERAL_HOSTS = re.compile(r"postgres[\w+]*://([^/@]*@)?[^/?@,]*,[^/?@]*([/?][^@]*)?$")

# A server that has vanished must fail a request within seconds. A URL's own values win.
_POSTGRES_DEFAULTS = {
    "application_name": "codebreaker",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_count": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "1",
    "tcp_user_timeout": "10000",
}


def url_of(settings: Settings) -> URL:
    return (
        read_url(settings.database_url)
        if settings.database_url
        else file_url(settings.data_dir / SQLITE_FILE)
    )


def read_url(address: str) -> URL:
    url = _parsed(address)
    backend = url.get_backend_name()
    if backend in {"postgres", "postgresql"}:
        # Of several hosts, the first to answer may be a standby. A lone read-only one can still show pages.
        is_several = "," in ",".join(url.normalized_query.get("host", ()))
        defaults = _POSTGRES_DEFAULTS | ({"target_session_attrs": "read-write"} if is_several else {})
        return url.set(drivername="postgresql+psycopg", query={**defaults, **url.query})
    if backend != "sqlite":
        raise SetupError(f"Codebreaker stores its data in SQLite or PostgreSQL, not {backend}.")
    if url.host or not url.database or url.database == ":memory:":
        raise SetupError("A SQLite URL names a file after three slashes, such as sqlite:///games.sqlite3.")
    if "?" in address and not url.query:
        raise SetupError("In a SQLite URL, a ? in the file's path is written %3F, and a % is written %25.")
    # Flask-SQLAlchemy would look for a relative path inside the virtual environment.
    return file_url(Path(url.database).expanduser())


def _parsed(address: str) -> URL:
    is_postgres = address.startswith("postgres") and "://" in address
    try:
        return _with_several_hosts(address) if _SEVERAL_HOSTS.match(address) else make_url(address)
    except (ArgumentError, ValueError) as error:
        raise SetupError(
            "The PostgreSQL URL cannot be read. A port is a number, and in a password @ is written %40."
            if is_postgres
            else "A database URL starts with sqlite:/// or postgresql://."
        ) from error


def _with_several_hosts(address: str) -> URL:
    """libpq lists them before the path, and SQLAlchemy in the query."""
    with needing_driver():
        import psycopg.conninfo

    try:
        found = psycopg.conninfo.conninfo_to_dict(f"postgresql://{address.partition('://')[2]}")
    except psycopg.ProgrammingError as error:
        raise ValueError from error
    query = {name: str(value) for name, value in found.items()}
    user, password, database = (query.pop(name, None) for name in ("user", "password", "dbname"))
    return URL.create("postgresql", user, password, database=database, query=query)


def file_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path.absolute()))


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    """A database's name for a message, with no password."""
    if path := sqlite_file(url):
        return str(path)
    where = "" if url.host or "host" not in url.query else f" at {url.query['host']}"
    return f"{url.set(drivername='postgresql', query={})}{where}"


def require_recent_sqlite(url: URL) -> None:
    if sqlite_file(url) and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise SetupError(
            "Codebreaker needs SQLite {}.{} or later, and this Python has {}. "
            "Use a Python with a newer one, or PostgreSQL.".format(*OLDEST_SQLITE, sqlite3.sqlite_version)
        )


def options(url: URL) -> dict[str, Any]:
    for_postgres = {
        "pool_pre_ping": True,  # A connection that was dropped while idle costs no request.
        # A pooler may run the next transaction on a connection where nothing was prepared.
        "connect_args": {"prepare_threshold": None},
    }
    # Parameters hold secrets, so they stay out of error messages and logs.
    return {"hide_parameters": True} | ({} if sqlite_file(url) else for_postgres)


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
    connection.execute("PRAGMA synchronous = FULL")  # An answered guess outlasts a power cut.
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync stops at the drive's cache.
    connection.execute("PRAGMA foreign_keys = ON")


def use_write_ahead_log(connection: Connection) -> None:
    """When two processes switch a file over at once, SQLite refuses one without waiting."""
    deadline = time.monotonic() + SQLITE_WAIT_SECONDS
    while True:
        try:
            connection.connection.cursor().execute("PRAGMA journal_mode = WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _begin_sqlite(connection: Connection) -> None:
    """A transaction that reads and only then asks for the write lock fails under load, so ask first."""
    writes = connection.get_execution_options().get("writes")
    connection.connection.cursor().execute("BEGIN IMMEDIATE" if writes else "BEGIN")
