"""The engine, and the transaction that every write goes through."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError

from webapp.settings import SetupError
from webapp.storage.models import Base

db = SQLAlchemy(metadata=Base.metadata, session_options={"expire_on_commit": False})

# SQLite makes a waiting writer sleep and poll. Threads that queue here start the moment it is free.
_sqlite_writer = threading.Lock()


def connect(app: Flask, address: str) -> None:
    url = _read_url(address)
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    # Parameters hold secrets, so they stay out of error messages and logs.
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {"hide_parameters": True}
    try:
        db.init_app(app)
    except ImportError as error:
        raise SetupError("PostgreSQL needs the extra 'postgres': pip install '.[postgres]'") from error
    if url.get_backend_name() == "sqlite":
        with app.app_context():
            event.listen(db.engine, "connect", _configure_sqlite)
            event.listen(db.engine, "begin", _begin_sqlite)


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that may write. Load what you change inside it, and never run a solver there."""
    db.session.rollback()
    with _sqlite_writer if is_sqlite() else nullcontext():
        try:
            db.session.connection(execution_options={"writes": True})
            yield
            db.session.commit()
        except BaseException:
            db.session.rollback()
            raise


def is_sqlite() -> bool:
    return db.engine.dialect.name == "sqlite"


def insert_if_absent(model: type[Base], **values: Any) -> None:
    """Insert a row unless its key is taken, also by a transaction that is running now."""
    insert = sqlite.insert(model) if is_sqlite() else postgresql.insert(model)
    db.session.execute(insert.values(**values).on_conflict_do_nothing())


def _read_url(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError) as error:
        raise SetupError("A database URL starts with sqlite:/// or postgresql://.") from error
    if url.drivername in {"postgres", "postgresql"}:
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() not in {"sqlite", "postgresql"}:
        raise SetupError(f"Codebreaker stores its data in SQLite or PostgreSQL, not {url.drivername}.")
    return url


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # _begin_sqlite starts each transaction instead.
    for pragma in ("busy_timeout = 10000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    """A transaction that reads first and asks for the write lock later fails under load, so writers ask first."""
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
