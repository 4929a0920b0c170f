"""The database itself. Here are the session and the transaction that every write goes through."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, select, text, update
from sqlalchemy.dialects import postgresql, sqlite

from webapp.storage.database import engines, snapshots
from webapp.storage.database.base import Base
from webapp.storage.solo.models import Calendar

db = SQLAlchemy(metadata=Base.metadata, session_options={"expire_on_commit": False})

# SQLite makes a waiting writer sleep and poll. Threads that queue here start the moment it is free.
_sqlite_writer = threading.Lock()


def connect(app: Flask, url: URL) -> None:
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=engines.options(url))
    with engines.needing_driver():
        db.init_app(app)
    with app.app_context():
        engines.tune(db.engine)


def disconnect() -> None:
    db.session.remove()
    db.engine.dispose()


def hold_open() -> None:
    """Leave one connection in the pool, so that `restore` can tell that a server is running."""
    with db.engine.connect() as connection:
        connection.execute(select(Calendar.id)).all()


def close() -> None:
    """For a server that stops. SQLite is then one whole file, with no moves left in its log."""
    db.session.remove()
    if (path := engines.sqlite_file(db.engine.url)) and path.exists():
        with db.engine.connect() as connection:
            connection.connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    db.engine.dispose()


def check_writable() -> None:
    """Raises what a move would meet now, or OSError. It changes nothing."""
    with writing():
        db.session.execute(update(Calendar).values(seed=Calendar.seed))
    if path := engines.sqlite_file(db.engine.url):
        snapshots.check_room(path)  # SQLite skips that update, so it proves nothing of the disk.


@contextmanager
def writing(alone: bool = False) -> Iterator[None]:
    """A transaction that may write. Load what you change inside it, and never run a solver there.

    Deleting a player runs `alone`, with no transaction that locks a browser: its foreign keys reach every
    browser of theirs, against the order of locks. On SQLite every write is alone.
    """
    db.session.rollback()
    with _sqlite_writer if is_sqlite() else nullcontext():
        try:
            db.session.connection(execution_options={"writes": True})
            if alone and not is_sqlite():
                db.session.execute(text("LOCK TABLE browsers IN EXCLUSIVE MODE"))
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
