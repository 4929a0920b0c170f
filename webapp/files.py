"""Files that appear whole or not at all, and leave nothing behind."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

_SCRATCH = ".codebreaker-"


def create_once(path: Path, write: Callable[[Path], object]) -> None:
    """Of several servers that start at once, the first makes the file and the rest leave it alone."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".new-") as folder:
        draft = Path(folder, "draft")
        write(draft)
        sync(draft)
        try:
            path.hardlink_to(draft)
        except OSError:
            # Another server made it first, or it exists but is empty, or there are no hard links here.
            if not has_content(path):
                draft.replace(path)


def has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A private folder for a while. If this process is killed, the next to make one here removes it."""
    for earlier in parent.glob(f"{_SCRATCH}*"):
        with suppress(sqlite3.Error):  # Still locked by the process that made it.
            _claim(earlier).close()
            shutil.rmtree(earlier, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=parent, prefix=_SCRATCH) as folder, closing(_claim(Path(folder))):
        yield Path(folder)


def _claim(folder: Path) -> sqlite3.Connection:
    """SQLite's lock works on every system, and ends with the process that holds it."""
    lock = sqlite3.connect(folder / "lock", timeout=0)
    try:
        lock.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock
