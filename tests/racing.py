"""Two requests that race, in an order that the test fixes."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from unittest import mock

from sqlalchemy import NullPool, create_engine

from tests.databases import POSTGRES
from webapp.storage.database import db

_WAITING = (
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


@contextmanager
def interrupted(module, name, by, status=200):
    """Just before a transaction calls `module.name`, `by` runs until it ends or has to wait for a lock."""
    original, started = getattr(module, name), []

    def after_the_other(*arguments):
        if not started:
            started.append(pool.submit(by))
            if POSTGRES:  # On SQLite it waits from its first write.
                _wait_until_held_up(started[0])
        return original(*arguments)

    with mock.patch.object(module, name, after_the_other), ThreadPoolExecutor(1) as pool:
        yield
    (other,) = started
    assert other.result().status == status, other.result().text


def _wait_until_held_up(other):
    with create_engine(db.engine.url, isolation_level="AUTOCOMMIT", poolclass=NullPool).connect() as watcher:
        while not (wait([other], timeout=0.005).done or watcher.exec_driver_sql(_WAITING).scalar()):
            pass
