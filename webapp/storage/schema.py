"""Brings a database up to this version's format."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from webapp.storage.database import db, writing


def migrate() -> None:
    with writing():
        command.upgrade(alembic_config(db.session.connection()), "head")


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config
