"""What the tables of every subject are made of. A change to any table needs a migration."""

import secrets
from datetime import UTC, datetime
from typing import Any, ClassVar

from sqlalchemy import DateTime, Dialect, Double, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped

from webapp.rules import LEVELS, Level, Rules

KEY_PATTERN = "[A-Za-z0-9_-]{22}"


def new_key() -> str:
    """An id for a URL that nobody can guess."""
    return secrets.token_urlsafe(16)


class UtcDateTime(TypeDecorator[datetime]):
    """Aware UTC in Python and naive UTC in the database, since SQLite keeps no time zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    # SQLite can alter only those constraints that have names.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {datetime: UtcDateTime, str: Text, float: Double}


class HasRules:
    """The rules are stored in full, so that a record never depends on how a level is defined."""

    level_key: Mapped[str | None]
    digits: Mapped[int]
    pegs: Mapped[int]
    repeats: Mapped[bool]
    turns: Mapped[int]

    @property
    def rules(self) -> Rules:
        return Rules(self.digits, self.pegs, self.repeats, self.turns)

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self.digits, self.pegs = rules.digits, rules.pegs
        self.repeats, self.turns = rules.repeats, rules.turns

    @property
    def level(self) -> Level | None:
        return LEVELS[self.level_key] if self.level_key else None
