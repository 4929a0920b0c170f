"""A fresh site for each test, a clock that the test moves, and visitors who act as people do."""

import dataclasses
import os
import uuid
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import settings as hypothesis_settings
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import create_engine, make_url, text

from tests.visitor import Visitor
from webapp.app import create_app
from webapp.settings import Settings
from webapp.storage import database

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


class Clock:
    def __init__(self):
        self.now = datetime(2030, 3, 1, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def database_url(tmp_path):
    """An empty database: on the PostgreSQL server that TEST_POSTGRES_URL names, or else SQLite."""
    if not (address := os.environ.get("TEST_POSTGRES_URL")):
        yield f"sqlite:///{tmp_path / 'data' / 'codebreaker.sqlite3'}"
        return
    server, name = make_url(address).set(drivername="postgresql+psycopg"), f"test_{uuid.uuid4().hex}"
    engine = create_engine(server, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.execute(text(f"CREATE DATABASE {name}"))
    yield server.set(drivername="postgresql", database=name).render_as_string(hide_password=False)
    with engine.connect() as connection:
        connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    engine.dispose()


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
        with app.app_context():
            database.disconnect()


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
