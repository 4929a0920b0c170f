"""Moves every row from one database to another of the same format, whatever tables that format has."""

from sqlalchemy import JSON, Connection, MetaData, Table, event, func, literal, select, text
from sqlalchemy.engine.interfaces import ReflectedColumn

ROWS_AT_ONCE = 2000


def reflect(connection: Connection) -> list[Table]:
    """The tables as they are, each after those that it refers to."""
    metadata = MetaData()
    event.listen(metadata, "column_reflect", _keep_nulls)
    metadata.reflect(connection, only=lambda name, _: name != "alembic_version")
    return metadata.sorted_tables


def _keep_nulls(_inspector: object, _table: Table, column: ReflectedColumn) -> None:
    if isinstance(column["type"], JSON):
        column["type"] = JSON(none_as_null=True)  # Keeps SQL's NULL from becoming JSON's null.


def has_rows(connection: Connection, table: Table) -> bool:
    return connection.scalar(select(literal(1)).select_from(table).limit(1)) is not None


def read_through(connection: Connection) -> None:
    """Raises if any value is not of its column's type."""
    for table in reflect(connection):
        for _ in connection.execute(select(table).execution_options(yield_per=ROWS_AT_ONCE)):
            pass


def copy(source: Connection, target: Connection, tables: list[Table]) -> None:
    """Replace the rows of `tables`, as reflected from the SQLite side, which holds nothing but ours."""
    originals = {table.name: table for table in reflect(source)}
    copies = {table.name: table for table in reflect(target)}
    for table in reversed(tables):
        target.execute(copies[table.name].delete())
    for table in tables:
        original = originals[table.name]
        query = select(original).order_by(*original.primary_key).execution_options(yield_per=ROWS_AT_ONCE)
        for rows in source.execute(query).mappings().partitions():
            target.execute(copies[table.name].insert(), [dict(row) for row in rows])
        if last_id := _last_id(source, original):
            _continue_after(target, copies[table.name], last_id)


def _last_id(connection: Connection, table: Table) -> int | None:
    """The highest id ever given out. A deleted player's must not be given out again."""
    if (column := table.autoincrement_column) is None:
        return None
    if connection.dialect.name == "sqlite":
        counter = text("SELECT seq FROM sqlite_sequence WHERE name = :name").bindparams(name=table.name)
        counted = connection.scalar(counter)
    else:
        counted = connection.scalar(
            select(func.pg_sequence_last_value(func.pg_get_serial_sequence(table.name, column.name)))
        )
    return max(counted or 0, connection.scalar(select(func.max(column))) or 0)


def _continue_after(connection: Connection, table: Table, last_id: int) -> None:
    if (column := table.autoincrement_column) is None:
        return
    last_id = max(last_id, _last_id(connection, table) or 0)
    if connection.dialect.name == "sqlite":
        values = {"name": table.name, "seq": last_id}
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :seq)"), values)
    else:
        connection.execute(select(func.setval(func.pg_get_serial_sequence(table.name, column.name), last_id)))
