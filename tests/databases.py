"""A database for each test: on the PostgreSQL server that TEST_POSTGRES_URL names, or else SQLite."""

import os
import shutil
import uuid
from contextlib import contextmanager

from sqlalchemy import NullPool, create_engine, make_url

from webapp.storage.database import engines

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@contextmanager
def new_database(data_dir, original=None):
    database = Database(data_dir)
    database.create(original)
    yield database.address
    database.drop()


class Database:
    """A place for a database. Its `name` is what `create` takes as the original of a copy."""

    def __init__(self, data_dir):
        if POSTGRES:
            self.name = f"test_{uuid.uuid4().hex}"
            self.address = make_url(POSTGRES).set(database=self.name).render_as_string(hide_password=False)
        else:
            self.name = data_dir / engines.SQLITE_FILE
            self.address = f"sqlite:///{self.name}"

    def create(self, original=None):
        """In place of what was there. Nothing may have it open."""
        if POSTGRES:
            self.drop()
            _on_server(f"CREATE DATABASE {self.name} TEMPLATE {original or 'template0'}")
        elif original:
            self.name.parent.mkdir(exist_ok=True)
            for file in self.name.parent.glob(f"{self.name.name}*"):
                file.unlink()
            shutil.copy(original, self.name)

    def drop(self):
        if POSTGRES:
            _on_server(f"DROP DATABASE IF EXISTS {self.name} WITH (FORCE)")


def _on_server(statement):
    engine = create_engine(engines.read_url(POSTGRES), isolation_level="AUTOCOMMIT", poolclass=NullPool)
    with engine.connect() as connection:
        connection.exec_driver_sql(statement)
