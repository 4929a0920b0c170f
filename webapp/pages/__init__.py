"""The site's pages: a package a subject, each with its `blueprints` and its folder of templates."""

import importlib
import pkgutil

from flask import Flask


def init_app(app: Flask) -> None:
    for subject in pkgutil.iter_modules(__path__, f"{__name__}."):
        for blueprint in importlib.import_module(subject.name).blueprints:
            app.register_blueprint(blueprint)
