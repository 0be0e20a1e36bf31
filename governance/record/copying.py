"""Copy the whole record into an empty database, of either kind. Backups, restores and moves all use this."""

from sqlalchemy import Connection, Table, func, insert, select, update
from sqlmodel import Session, SQLModel

from governance.record.tables import AuditEntry, Controls, Server, StoredFile

# A file may be tens of megabytes, so they are carried a few at a time.
_ROWS_AT_ONCE, _FILES_AT_ONCE = 200, 4


def is_empty(db: Session) -> bool:
    return db.get(AuditEntry, 1) is None


def copy_rows(source: Connection, target: Connection) -> None:
    """`source` holds a snapshot, and `target` the write lock."""
    for table in SQLModel.metadata.sorted_tables:
        if table.name == Controls.__tablename__:
            target.execute(update(table).values(**source.execute(select(table)).mappings().one()))
        elif table.name != Server.__tablename__:
            _copy_table(table, source, target)


def _copy_table(table: Table, source: Connection, target: Connection) -> None:
    size = _FILES_AT_ONCE if table.name == StoredFile.__tablename__ else _ROWS_AT_ONCE
    rows = source.execute(select(table).order_by(*table.primary_key).execution_options(yield_per=size))
    for batch in rows.mappings().partitions():
        target.execute(insert(table), [dict(row) for row in batch])
    if target.dialect.name == "postgresql" and table.autoincrement_column is not None:
        # Advance the sequence, or the next new row would take the id of a copied one.
        sequence = func.pg_get_serial_sequence(f'"{table.name}"', "id")
        target.execute(select(func.setval(sequence, func.max(table.c.id))))
