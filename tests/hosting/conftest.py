import contextlib
import functools
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.hosting.forking import CAN_FORK, ForkedServer
from tests.hosting.remote import RemoteVisitor
from tests.hosting.servers import Server
from webapp.cli import main


@pytest.fixture(autouse=True)
def _without_the_developers_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("CODEBREAKER_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def closing(database_url):
    """Asks for the database, so that all it holds is closed before that is dropped."""
    with contextlib.ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def serve(settings, closing, compiled_templates):
    """Each call starts a real server process on the test's data: forked, unless a `command` is given."""

    def start(*options, data_dir=settings.data_dir, **more):
        is_forked = CAN_FORK and "command" not in more and "TEST_COMMAND" not in os.environ
        kind = functools.partial(ForkedServer, compiled_templates) if is_forked else Server
        return closing(kind(data_dir, *options, **{"database": settings.database_url} | more))

    return start


@pytest.fixture
def visit(closing):
    return lambda server, tls=None: closing(RemoteVisitor(server.port, tls))


@pytest.fixture
def command(settings):
    """Runs `codebreaker` in this process, on the test's data unless an option names other data."""

    def run(*arguments, **options):
        env = {"CODEBREAKER_DATA_DIR": str(settings.data_dir), "CODEBREAKER_DATABASE": settings.database_url}
        return CliRunner().invoke(main, list(map(str, arguments)), env=env, catch_exceptions=False, **options)

    return run


@pytest.fixture
def sqlite_file(database_url):
    if not database_url.startswith("sqlite"):
        pytest.skip("Only SQLite has a file.")
    return Path(database_url.removeprefix("sqlite:///"))


@pytest.fixture
def postgres_url(database_url):
    if not database_url.startswith("postgres"):
        pytest.skip("Needs PostgreSQL: run under scripts/with-postgres.")
    return database_url


@pytest.fixture
def refusal(command):
    """Runs a command that must fail, and returns the one line that says why."""

    def run(*arguments):
        result = command(*arguments)
        assert result.exit_code == 1, result.output
        (line,) = result.output.splitlines()
        return line

    return run
