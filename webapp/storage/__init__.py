"""Everything that is stored: the engine, the tables, and one module of queries a subject."""

# Whoever reads the metadata, as backups and migrations do, must find every table in it.
from webapp.storage import match_models, models, solver_models

__all__ = ["match_models", "models", "solver_models"]
