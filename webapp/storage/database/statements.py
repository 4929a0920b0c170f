"""Statements that go straight to the session's connection, for the paths that every game takes.

The ORM's bookkeeping costs several times as much as the statement itself. These neither flush what is
pending in the session nor refresh the objects in it.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import CursorResult, Executable, Table, Update, bindparam, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm.attributes import set_committed_value

from webapp.storage.database import db, is_sqlite
from webapp.storage.database.base import Base


def run(
    statement: Executable, values: Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None
) -> CursorResult[*tuple[Any, ...]]:
    return db.session.connection().execute(statement, values)


def update_row(stored: Any, **values: Any) -> None:
    """Set columns of a row that has an `id`, in the database and in its object."""
    run(_update_by_id(stored.__table__), {"row_id": stored.id, **values})
    for name, value in values.items():
        set_committed_value(stored, name, value)


def adding_up(model: type[Base]) -> Executable:
    """An insert that, where the key is taken, adds to the row there. Columns with a default are no sums."""
    return _adding_up(model, is_sqlite())


@cache
def _adding_up(model: type[Base], for_sqlite: bool) -> Executable:
    table = Base.metadata.tables[model.__tablename__]
    new = sqlite.insert(table) if for_sqlite else postgresql.insert(table)
    summed = [column for column in table.c if not (column.primary_key or column.server_default)]
    sums = {column.name: column + new.excluded[column.name] for column in summed}
    return new.on_conflict_do_update(index_elements=list(table.primary_key), set_=sums)


@cache
def _update_by_id(table: Table) -> Update:
    return update(table).where(table.c.id == bindparam("row_id"))
