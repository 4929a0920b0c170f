"""A database for each test: on the PostgreSQL server that TEST_POSTGRES_URL names, or else SQLite."""

import os
import shutil
import uuid
from contextlib import contextmanager

import pytest
from sqlalchemy import NullPool, create_engine, make_url

from webapp.storage.database import engines, schema

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


def pytest_itemcollected(item):
    """`-m database` picks the tests that are worth running on PostgreSQL too."""
    if "database_url" in item.fixturenames:
        item.add_marker("database")


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory):
    """Copying this is quicker than running every migration for every test."""
    with _new_database(tmp_path_factory.mktemp("migrated") / "data") as address:
        url = engines.read_url(address)
        if file := engines.sqlite_file(url):
            file.parent.mkdir()
        schema.migrate(url)
        yield url.database


@pytest.fixture
def database_url(request, tmp_path, migrated_database):
    """Empty, though the tables are there already for a test that asks for `app`."""
    original = migrated_database if "app" in request.fixturenames else None
    with _new_database(tmp_path / "data", original) as address:
        yield address


@contextmanager
def _new_database(data_dir, original=None):
    if not POSTGRES:
        file = data_dir / "codebreaker.sqlite3"
        if original:
            data_dir.mkdir()
            shutil.copy(original, file)
        yield f"sqlite:///{file}"
        return
    server, name = make_url(POSTGRES), f"test_{uuid.uuid4().hex}"
    engine = create_engine(engines.read_url(POSTGRES), isolation_level="AUTOCOMMIT", poolclass=NullPool)
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name} TEMPLATE {original or 'template0'}")
    yield server.set(database=name).render_as_string(hide_password=False)
    with engine.connect() as connection:
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
