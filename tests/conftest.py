"""A fresh site for each test, a clock that the test moves, and visitors who act as people do."""

import dataclasses
import gc
import hashlib
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest import mock

import pytest
from babel.messages import Catalog, pofile
from flask import Flask
from hypothesis import settings as hypothesis_settings
from jinja2 import FileSystemBytecodeCache

from tests.databases import Database, new_database
from tests.visitor import Visitor
from webapp.app import create_app
from webapp.jobs import background
from webapp.language import catalogues
from webapp.settings import Settings
from webapp.storage import database
from webapp.storage.database import engines, schema
from webapp.storage.solo import daily
from webapp.web import templating, translating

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


def pytest_collection_finish():
    """What is loaded by now stays, so the garbage collector need not look through it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_itemcollected(item):
    """`-m database` picks the tests that are worth running on PostgreSQL too."""
    if "migrated_database" in item.fixturenames:
        item.add_marker("database")


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory):
    """Copying this is quicker than running every migration for every test."""
    with new_database(tmp_path_factory.mktemp("migrated") / "data") as address:
        url = engines.read_url(address)
        if file := engines.sqlite_file(url):
            file.parent.mkdir()
        schema.migrate(url)
        yield url.database


@pytest.fixture
def database_url(request, tmp_path, migrated_database):
    """Empty, though the tables are there already for a test that asks for `app`."""
    original = migrated_database if "app" in request.fixturenames else None
    with new_database(tmp_path / "data", original) as address:
        yield address


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def settings(tmp_path, database_url):
    return Settings(tmp_path / "data", database_url)


@pytest.fixture(scope="session")
def compiled_templates(pytestconfig):
    """Kept between runs. Jinja notices a changed template, but not a change to its own options."""
    options = hashlib.sha256(Path(templating.__file__).read_bytes()).hexdigest()[:12]
    cache = FileSystemBytecodeCache(str(pytestconfig.cache.mkdir(f"templates-{options}")))
    with mock.patch.object(Flask, "jinja_options", {"bytecode_cache": cache}):
        yield cache


@pytest.fixture
def start_app(settings, clock, compiled_templates):
    """Each call is a server starting on the same data. Keywords change its settings."""
    apps = []

    def start(**changes):
        apps.append(create_app(dataclasses.replace(settings, **changes), clock))
        return apps[-1]

    yield start
    for app in apps:
        stop(app)


class ReusedSite:
    """One app for many tests, so that its routes, templates and SQL are compiled once."""

    def __init__(self, data_dir, original):
        self.database, self.original = Database(data_dir), original
        self.database.create(original)
        self.app = create_app(Settings(data_dir, self.database.address), Clock())
        self.config, self.wsgi_app = dict(self.app.config), self.app.wsgi_app

    def as_new(self, clock):
        """With an empty database, and nothing left of what the app keeps in memory."""
        app = self.app
        self.database.create(self.original)
        app.config.clear()
        app.config.update(self.config, CLOCK=clock)
        app.wsgi_app = self.wsgi_app
        app.extensions["rate_limiter"].storage.reset()
        background.init_app(app, self_starting=False)
        with app.app_context():
            daily.start_calendar(clock())
        return app


@pytest.fixture(scope="session")
def reused_site(tmp_path_factory, migrated_database, compiled_templates):
    site = ReusedSite(tmp_path_factory.mktemp("site") / "data", migrated_database)
    yield site
    site.database.drop()


@pytest.fixture
def app(request, clock, migrated_database):
    """A test that asks for `start_app`, `settings` or `database_url` too gets an app built for it alone."""
    if "database_url" in request.fixturenames:
        yield request.getfixturevalue("start_app")()
    else:
        app = request.getfixturevalue("reused_site").as_new(clock)
        yield app
        background.of(app).stop()
        stop(app)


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


@pytest.fixture
def add_catalogue(tmp_path, monkeypatch):
    """Puts one .po file where the shipped ones were, and returns its language."""

    def forget():
        catalogues.languages.cache_clear()
        translating.preferred.cache_clear()

    def add(catalogue):
        with (tmp_path / f"{catalogue.locale}.po").open("wb") as file:
            pofile.write_po(file, catalogue)
        forget()
        return translating.preferred(str(catalogue.locale))

    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    yield add
    forget()


@pytest.fixture
def add_language(add_catalogue):
    """The same, from a language's code and a few translations."""

    def add(code, translations):
        catalogue = Catalog(code, fuzzy=False)
        for message, translation in translations.items():
            catalogue.add(message, translation)
        return add_catalogue(catalogue)

    return add
