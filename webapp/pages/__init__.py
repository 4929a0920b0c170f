"""The site's pages: a package a subject, each with its folder of templates."""

import importlib
import pkgutil

from flask import Flask


def init_app(app: Flask) -> None:
    """Registers each module's `blueprint`. Several may share one, so all are imported first."""
    modules = [importlib.import_module(each.name) for each in pkgutil.walk_packages(__path__, f"{__name__}.")]
    for blueprint in dict.fromkeys(each.blueprint for each in modules if hasattr(each, "blueprint")):
        app.register_blueprint(blueprint)
