"""Everything that is stored: a package for the database itself, and one for each subject."""

import importlib
import pkgutil

# Whoever reads the metadata, as backups and migrations do, must find every table in it.
for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    if _module.name.endswith(".models"):
        importlib.import_module(_module.name)
