"""A fresh site for each test, a clock that the test moves, and visitors who act as people do."""

import dataclasses
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import settings as hypothesis_settings
from jinja2 import FileSystemBytecodeCache

from tests.visitor import Visitor
from webapp.app import create_app
from webapp.settings import Settings
from webapp.storage import database

pytest_plugins = ["tests.databases"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


class Clock:
    def __init__(self):
        self.now = datetime(2030, 3, 1, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


def stop(app):
    """As far as the database can tell. The next request starts it again."""
    with app.app_context():
        database.disconnect()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def settings(tmp_path, database_url):
    return Settings(tmp_path / "data", database_url)


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Shared by every site, since compiling them takes longer than most tests."""
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def start_app(settings, clock, compiled_templates):
    """Each call is a server starting on the same data. Keywords change its settings."""
    apps = []

    def start(**changes):
        apps.append(create_app(dataclasses.replace(settings, **changes), clock))
        apps[-1].jinja_env.bytecode_cache = compiled_templates
        return apps[-1]

    yield start
    for app in apps:
        stop(app)


@pytest.fixture
def app(start_app):
    return start_app()


@pytest.fixture
def new_visitor(app):
    """Each call is another browser. With a name, its player takes that name."""

    def make(name=None):
        visitor = Visitor(app)
        if name:
            visitor.take_name(name)
        return visitor

    return make


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
