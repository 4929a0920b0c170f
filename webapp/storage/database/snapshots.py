"""SQLite files as wholes: making one, checking one, and copying one that is in use."""

import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path, PurePath
from urllib.parse import quote

from webapp import files
from webapp.settings import SetupError
from webapp.storage.database import engines, failures

ROOM_FOR_A_MOVE = 256 * 1024  # The largest write, a new player's first guess, is about a quarter of this.


def create(path: Path) -> None:
    """The file appears with its header already written, so an empty file always means lost data."""

    def write(draft: Path) -> None:
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")

    with _writing(path):
        if _log_of(path).exists() and not files.has_content(path):
            _log_of(path).unlink(missing_ok=True)  # A deleted file's log would corrupt the new one.
        files.create_once(path, write)


def check(path: Path, *, wholly: bool = False) -> None:
    """Refuse a damaged file, before any write can make it worse. `wholly` compares indexes with rows too."""
    url = engines.file_url(path)
    if not files.has_content(path):  # SQLite would take it for a new database, and delete its log.
        raise failures.UnusableDatabaseError(
            f"{path} is empty: it has lost its data, or never had any. `codebreaker restore FILE --replace` "
            "brings back a backup. To start a new site, delete the empty file."
        )
    with failures.explained(url), _reading(path) as connection:
        connection.text_factory = lambda text: text.decode(errors="replace")
        (verdict,) = connection.execute(f"PRAGMA {'integrity' if wholly else 'quick'}_check(1)").fetchone()
        (page_size,) = connection.execute("PRAGMA page_size").fetchone()
    if verdict != "ok":
        raise failures.damaged(url, verdict.splitlines()[-1])
    # SQLite reads the missing end of a page as zeros, and finds no fault. A log may hold that page whole.
    if path.stat().st_size % page_size and not files.has_content(_log_of(path)):
        raise failures.damaged(url, "its end is cut off")


def check_room(path: Path) -> None:
    """Raises OSError unless the file's log could grow by a move."""
    log = _log_of(path)
    with tempfile.TemporaryFile(dir=path.parent) as trial:
        trial.seek(log.stat().st_size if log.exists() else 0)  # A quota may limit each file's size.
        trial.write(os.urandom(ROOM_FOR_A_MOVE))


def is_blank(path: Path) -> bool:
    return not (files.has_content(path) or files.has_content(_log_of(path)))


def is_open_elsewhere(path: Path) -> bool:
    """Asks the system, since SQLite cannot tell once the file is damaged or deleted."""
    return any(_is_held(each) for each in (path, Path(f"{path.resolve()}-shm")) if each.exists())


def _is_held(path: Path) -> bool:
    try:
        if sys.platform == "win32":
            path.rename(path)  # Windows refuses this while the file is open.
        else:
            import fcntl

            with path.open("r+b") as file:  # SQLite holds a shared lock, even while it idles.
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return os.access(path, os.W_OK)
    return False


def take(source: Path, target: Path) -> None:
    """Copy `source` as of one moment, while others use it. The copy is private, and whole or absent."""
    with scratch_file(target) as draft, _writing(target), _reading(source) as connection:
        draft.touch(mode=0o600)
        connection.execute("VACUUM INTO ?", [str(draft)])
        files.sync(draft)
        draft.replace(target)


@contextmanager
def scratch_file(beside: Path) -> Iterator[Path]:
    with _writing(beside), files.scratch_folder(beside.parent) as folder:
        yield folder / "scratch.sqlite3"


def dated(folder: Path, label: str) -> Path:
    """A name that no earlier copy has."""
    return folder / f"{label}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite3"


def file_uri(path: PurePath) -> str:
    """`as_uri` would name a Windows share's server as the host, and SQLite takes none."""
    return f"file:///{quote(os.fsencode(path.as_posix().removeprefix('/')), safe='/:')}"


def _log_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-wal")


def _reading(path: Path) -> closing[sqlite3.Connection]:
    """On closing, `rw` would write a log into a file that may be damaged, and `ro` would leave a new log."""
    address = f"{file_uri(path.absolute())}?mode={'ro' if _log_of(path).exists() else 'rw'}"
    return closing(sqlite3.connect(address, uri=True, timeout=engines.SQLITE_WAIT_SECONDS))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        with failures.explained(engines.file_url(path)):
            yield
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from error
