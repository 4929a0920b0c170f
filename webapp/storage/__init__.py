"""Everything that is stored: the engine, the tables, and one module of queries a subject."""

import importlib
import pkgutil

# Whoever reads the metadata, as backups and migrations do, must find every table in it.
for _module in pkgutil.iter_modules(__path__, f"{__name__}."):
    if _module.name.endswith("models"):
        importlib.import_module(_module.name)
