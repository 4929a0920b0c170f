"""The application factory, for `codebreaker serve` and for any WSGI server."""

import atexit
import zoneinfo
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from flask import Flask
from flask.templating import Environment
from sqlalchemy import URL
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp import pages, web
from webapp.jobs import background
from webapp.settings import Settings, SetupError
from webapp.storage import database
from webapp.storage.database import engines, failures, schema
from webapp.storage.solo import daily
from webapp.web import assets


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja would wrap them in a ChainMap, and walking that for every include is 5% of a guess."""
        return super().make_globals(d) if d else self.globals


def create_app(settings: Settings | None = None, clock: Callable[[], datetime] | None = None) -> Flask:
    """The whole site, on a migrated database. Without arguments, it is set up from the environment."""
    is_for_wsgi_server = settings is None  # Any other caller starts the background jobs itself.
    settings = settings or Settings.load()
    clock = clock or (lambda: datetime.now(UTC))
    zoneinfo.reset_tzpath([])  # The pinned tzdata package, and not the system's rules, which may be stale.
    url = schema.locate(settings)
    engines.require_recent_sqlite(url)
    if settings.needs_data_dir:
        settings.make_data_dir()

    static, templates = _shipped("static"), _shipped("templates")
    app = Flask(__name__, assets.url_path(static, templates), static, template_folder=templates)
    app.jinja_environment = _Templates
    app.config.update(SECRET_KEY=settings.secret_key(), SETTINGS=settings, CLOCK=clock)
    if hops := settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1)  # type: ignore[method-assign]

    schema.migrate(url)
    with _connected(app, url):
        daily.start_calendar(clock())
    web.init_app(app)
    pages.init_app(app)
    background.init_app(app, self_starting=is_for_wsgi_server)
    if is_for_wsgi_server:
        atexit.register(_stop, app)
    return app


@contextmanager
def running(app: Flask) -> Iterator[None]:
    """While the site is being served."""
    with app.app_context(), failures.explained(database.db.engine.url):
        database.hold_open()
    background.of(app).start()
    try:
        yield
    finally:
        _stop(app)


def _stop(app: Flask) -> None:
    background.of(app).stop()
    try:
        with app.app_context(), failures.explained(database.db.engine.url):
            database.close()
    except SetupError as error:
        app.logger.error("%s", error)


@contextmanager
def opened_storage(settings: Settings, *, to_change: bool) -> Iterator[None]:
    """A server's existing database without the site, for a command. Only a change needs today's format."""
    url = schema.locate(settings)
    schema.require_ours(url)
    if to_change:
        schema.migrate(url)
    with _connected(Flask(__name__), url):
        yield


@contextmanager
def _connected(app: Flask, url: URL) -> Iterator[None]:
    """Leaves no connection open, since a WSGI server may fork next."""
    database.connect(app, url)
    with app.app_context(), failures.explained(url):
        try:
            yield
        finally:
            database.disconnect()


def _shipped(folder: str) -> Path:
    """A wheel has templates and static files inside the package; a checkout has them beside it."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
