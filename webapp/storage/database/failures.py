"""What can go wrong with a database through no fault of the code, told apart and put in words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto

from sqlalchemy import URL, exc

from webapp.settings import SetupError
from webapp.storage.database import engines

DATABASE_ERRORS = (exc.DBAPIError, exc.TimeoutError, sqlite3.Error)


class Failure(Enum):
    FULL = auto()
    DAMAGED = auto()
    UNAVAILABLE = auto()


class UnusableDatabaseError(SetupError):
    """The database is there, but this version can make no use of what is in it."""


# By the start of SQLite's name for an error, or of PostgreSQL's code.
_SIGNS = {
    Failure.FULL: ("SQLITE_FULL", "SQLITE_IOERR", "53100"),  # A quota shows as an I/O error.
    Failure.DAMAGED: ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002"),
    Failure.UNAVAILABLE: ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_READONLY", "25006"),
}


def diagnose(error: Exception) -> Failure | None:
    """None for a fault in the code, such as a wrong query."""
    cause = getattr(error, "orig", error)
    sign = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    for failure, signs in _SIGNS.items():
        if sign.startswith(signs):
            return failure
    is_outage = isinstance(error, exc.OperationalError | exc.TimeoutError) and sign != "SQLITE_ERROR"
    return Failure.UNAVAILABLE if is_outage or getattr(error, "connection_invalidated", False) else None


def explain(error: Exception, url: URL) -> SetupError:
    """One line for the host."""
    name = engines.describe(url)
    reason = str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")
    match diagnose(error):
        case Failure.FULL:
            return SetupError(
                f"Cannot write {name}: its disk is full or failing ({reason}). Nothing is lost."
            )
        case Failure.DAMAGED:
            return damaged(url, reason)
        case _:
            return SetupError(f"Cannot use the database {name}: {' '.join(reason.split())}.")


def damaged(url: URL, reason: str) -> UnusableDatabaseError:
    return UnusableDatabaseError(
        f"{engines.describe(url)} is damaged, or is no database ({reason}). It is left as it was. "
        "`codebreaker restore` brings back a sound backup."
    )


def nothing_there(url: URL) -> SetupError:
    return SetupError(
        f"There is no data at {engines.describe(url)} that is Codebreaker's. Check --data-dir and --database."
    )


@contextmanager
def explained(url: URL) -> Iterator[None]:
    try:
        yield
    except DATABASE_ERRORS as error:
        raise explain(error, url) from error
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes.
        raise damaged(url, "its text cannot be read") from error
