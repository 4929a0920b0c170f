"""What brings an earlier release's data up to date. Alembic runs `env.py` and `versions/`."""
