"""What a host can set, read from options and the environment."""

import os
import re
import secrets
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from platformdirs import user_data_path

from webapp import files

SHORTEST_SECRET_KEY = 16

_PUBLIC_URL = re.compile(r"(?i)https?://(\[[\da-f:.]+\]|[\w.-]+)(:\d{1,5})?(/(?a:[\w~-][\w.~-]*))*")


class SetupError(Exception):
    """The server cannot start as it is set up. The message is one line for the host."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str = field(default="", repr=False)  # Without one, SQLite in the data folder.
    given_secret_key: str | None = field(default=None, repr=False)
    rate_limits: bool = True
    rate_limit_store: str | None = field(default=None, repr=False)
    trusted_proxies: int = 0
    public_url: str | None = None

    @classmethod
    def load(cls, data_dir: Path | None = None, database: str | None = None) -> Self:
        """Arguments win over the environment, and that over the defaults."""
        folder = Path(data_dir or _variable("DATA_DIR") or user_data_path("codebreaker", appauthor=False))
        folder = folder.expanduser().absolute()
        proxies = _variable("TRUSTED_PROXIES") or "0"
        if not proxies.isdecimal():
            raise SetupError(f"CODEBREAKER_TRUSTED_PROXIES is a number of proxies, not {proxies!r}.")
        return cls(
            data_dir=folder,
            database_url=database or _variable("DATABASE"),
            given_secret_key=_variable("SECRET_KEY") or None,
            rate_limits=_variable("RATE_LIMITS").lower() not in {"off", "0", "false", "no"},
            rate_limit_store=_variable("RATE_LIMIT_STORE") or None,
            trusted_proxies=int(proxies),
            public_url=read_public_url(_variable("PUBLIC_URL")),
        )

    @property
    def needs_data_dir(self) -> bool:
        """With PostgreSQL and a given key, a process keeps nothing of its own."""
        return not (self.given_secret_key and self.database_url.startswith("postgres"))

    @property
    def path_prefix(self) -> str:
        """The folder in the public URL, such as "/games", or else ""."""
        return urlsplit(self.public_url or "").path

    def make_data_dir(self) -> None:
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.data_dir).close()
        except OSError as error:
            raise self._unwritable(error) from error

    def secret_key(self) -> str:
        """The host's key, or else one that is generated once and kept in the data folder."""
        if self.given_secret_key:
            if len(self.given_secret_key) < SHORTEST_SECRET_KEY:
                raise SetupError(f"CODEBREAKER_SECRET_KEY needs at least {SHORTEST_SECRET_KEY} characters.")
            return _as_key(os.fsencode(self.given_secret_key))
        path = self.data_dir / "secret-key"
        try:
            if not files.has_content(path):
                files.create_once(path, _write_new_key)
            key = _as_key(path.read_bytes())
        except OSError as error:
            raise SetupError(f"Cannot use the secret key in {path}: {error.strerror}.") from error
        if not key:
            raise SetupError(f"The secret key in {path} is blank. Delete the file, and a new one is made.")
        return key

    def _unwritable(self, error: OSError) -> SetupError:
        return SetupError(
            f"Cannot write to the data folder {self.data_dir}: {error.strerror}. "
            "Name another with --data-dir."
        )


def read_public_url(text: str) -> str | None:
    """With no slash at its end, so that a path can follow."""
    url = text.strip().rstrip("/")
    if url and not _PUBLIC_URL.fullmatch(url):
        raise SetupError(
            "--public-url and CODEBREAKER_PUBLIC_URL take an address such as https://games.example.org "
            f"or https://example.org/games, not {text!r}."
        )
    return url or None


def _variable(name: str) -> str:
    return os.environ.get(f"CODEBREAKER_{name}", "").strip()


def _write_new_key(path: Path) -> None:
    path.touch(mode=0o600)
    path.write_text(secrets.token_hex(32))


def _as_key(content: bytes) -> str:
    """Bytes that are no text, as from /dev/urandom, make as good a key."""
    return content.decode(errors="backslashreplace").strip()
