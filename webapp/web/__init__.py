"""What every page shares: who is playing, forms, links, paging, errors and limits."""

from flask import Flask

from webapp.web import (
    assets,
    errors,
    health,
    limits,
    once,
    prefix,
    returning,
    routing,
    security,
    templating,
    visitor,
)


def init_app(app: Flask) -> None:
    for part in (prefix, routing, assets, limits, security, visitor, once, returning, errors, templating):
        part.init_app(app)
    app.register_blueprint(health.blueprint)
