"""The first release read the data folder's path as a URL, so a ? or %20 there put its file elsewhere."""

import logging
import os
from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from webapp import files
from webapp.settings import Settings, SetupError
from webapp.storage.database import engines, snapshots

_log = logging.getLogger(__name__)


def upgrade(settings: Settings) -> None:
    """Copy that file into the data folder, once. It is not moved, since another site may be using it too."""
    path = settings.data_dir / engines.SQLITE_FILE
    if settings.database_url or os.path.lexists(path) or not os.path.lexists(path.with_name("secret-key")):
        return
    try:
        misread = Path(make_url(f"sqlite:///{path}").database or "")
        if misread == path or not misread.is_file():
            return
    except (ArgumentError, ValueError, OSError):
        return
    if snapshots.is_open_elsewhere(misread):
        raise SetupError(f"{misread} must be copied into the data folder. Stop the server that is using it.")
    snapshots.check(misread)
    files.create_once(path, lambda draft: snapshots.take(misread, draft))
    _log.warning("The data was at %s. It is now in %s", misread, path)
