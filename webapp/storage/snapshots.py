"""SQLite files as wholes: checking one, and copying one that is in use."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from webapp.settings import SetupError
from webapp.storage import engines, failures


def check(path: Path) -> None:
    """Refuse a damaged file, before any write can make it worse."""
    url = engines.file_url(path)
    with failures.explained(url), _reading(path) as connection:
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise failures.damaged(url, verdict.splitlines()[-1])


def take(source: Path, target: Path) -> None:
    """Copy `source` as of one moment, while others read and write it."""
    with (
        drafting(target) as draft,
        failures.explained(engines.file_url(target)),
        _reading(source) as connection,
    ):
        connection.execute("VACUUM INTO ?", [str(draft)])


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """An empty, private file that becomes `target` only once it is complete and on the disk."""
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".codebreaker-") as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise SetupError(f"Cannot write {target}: {error.strerror}.") from error


def dated(folder: Path, label: str) -> Path:
    """A name that no earlier copy has."""
    return folder / f"{label}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite3"


def _reading(path: Path) -> closing[sqlite3.Connection]:
    address = f"{path.absolute().as_uri()}?mode=ro"
    return closing(sqlite3.connect(address, uri=True, timeout=engines.SQLITE_WAIT_SECONDS))
