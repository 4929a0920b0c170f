"""What every page shares: who is playing, forms, links, paging, errors and limits."""

from flask import Flask

from webapp.web import (
    assets,
    errors,
    health,
    limits,
    once,
    prefix,
    queueing,
    returning,
    routing,
    security,
    templating,
    translating,
    visitor,
)

# In the order in which their hooks see a request.
_PARTS = (
    prefix,
    routing,
    translating,
    queueing,
    assets,
    limits,
    security,
    visitor,
    once,
    returning,
    errors,
    templating,
)


def init_app(app: Flask) -> None:
    for part in _PARTS:
        part.init_app(app)
    app.register_blueprint(health.blueprint)
