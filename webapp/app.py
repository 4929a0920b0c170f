"""The application factory, for `codebreaker serve` and for any WSGI server."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp import pages, web
from webapp.jobs import background
from webapp.settings import Settings
from webapp.storage import daily, database, engines, failures, schema


def create_app(settings: Settings | None = None, clock: Callable[[], datetime] | None = None) -> Flask:
    """The whole site, on a migrated database. Without arguments, it is set up from the environment."""
    is_for_wsgi_server = settings is None  # Any other caller starts the background jobs itself.
    settings = settings or Settings.load()
    clock = clock or (lambda: datetime.now(UTC))
    if settings.needs_data_dir:
        settings.make_data_dir()

    app = Flask(__name__, template_folder=_shipped("templates"), static_folder=_shipped("static"))
    app.config.update(SECRET_KEY=settings.secret_key(), SETTINGS=settings, CLOCK=clock)
    if hops := settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1)  # type: ignore[method-assign]

    with _migrated(app, settings):
        daily.start_calendar(clock())
    web.init_app(app)
    pages.init_app(app)
    background.init_app(app, self_starting=is_for_wsgi_server)
    return app


@contextmanager
def opened_storage(settings: Settings) -> Iterator[None]:
    """A server's existing database without the site, for a command."""
    url = engines.read_url(settings.database_url)
    if (path := engines.sqlite_file(url)) and not path.exists():
        raise failures.nothing_there(url)
    with _migrated(Flask(__name__), settings):
        yield


@contextmanager
def _migrated(app: Flask, settings: Settings) -> Iterator[None]:
    """Leaves no connection open, since a WSGI server may fork next."""
    url = engines.read_url(settings.database_url)
    database.connect(app, url)
    schema.migrate(url)
    with app.app_context(), failures.explained(url):
        try:
            yield
        finally:
            database.disconnect()


def _shipped(folder: str) -> Path:
    """A wheel has templates and static files inside the package; a checkout has them beside it."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
