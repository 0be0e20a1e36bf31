"""Connect to SQLite or PostgreSQL, and bring its tables up to date."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import DBAPIError, OperationalError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeout

DatabaseError = SQLAlchemyError

_WRITE_LOCK = 0x66697273
# So that a database machine that vanishes is noticed in seconds.
_POSTGRES_TIMEOUTS = {"connect_timeout": 5, "keepalives_idle": 5, "keepalives_interval": 2, "tcp_user_timeout": 15_000}
_SQLITE_OUTAGES = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
# Connection lost, standby, out of resources, shutting down, and disk error.
_POSTGRES_OUTAGES = ("08", "25006", "53", "57", "58")


def connect(url: str) -> Engine:
    address = make_url(url)
    # Without hide_parameters a database error would quote the NDA.
    if address.get_backend_name() != "sqlite":
        # The time-outs go in the address, so that the job engine's connections get them too.
        options = {**{name: str(value) for name, value in _POSTGRES_TIMEOUTS.items()}, **address.query}
        address = address.set(drivername="postgresql+psycopg", query=options)
        return create_engine(address, hide_parameters=True, pool_pre_ping=True, pool_size=10)
    _keep_private(Path(address.database or ""))
    engine = create_engine(address, hide_parameters=True, pool_size=16, max_overflow=-1, connect_args={"timeout": 30})
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def take_write_lock(connection: Connection) -> None:
    """Allow one writer at a time, across processes. So the audit chain has no gaps, and checks hold until commit."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        # The time-out takes the lock away from a server that froze or was cut off while holding it.
        connection.exec_driver_sql(
            "SELECT set_config('idle_in_transaction_session_timeout', '15s', true), "
            f"pg_advisory_xact_lock({_WRITE_LOCK})"
        )


def hold_snapshot(connection: Connection) -> None:
    """Let a long read see one moment, whatever is written meanwhile."""
    sqlite = connection.dialect.name == "sqlite"
    connection.exec_driver_sql("BEGIN" if sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


def is_outage(error: BaseException) -> bool:
    """Whether the error means that the database is down or full, and not that the statement was wrong."""
    if not isinstance(error, DBAPIError):
        return isinstance(error, PoolTimeout)
    if isinstance(error.orig, sqlite3.Error):
        return getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _SQLITE_OUTAGES
    if state := getattr(error.orig, "sqlstate", None):
        return error.connection_invalidated or str(state).startswith(_POSTGRES_OUTAGES)
    return isinstance(error, OperationalError)


def wipe_deleted(engine: Engine) -> bool:
    """Empties SQLite's write-ahead log, which still holds deleted rows. False if a long read still needs it.

    Writers are shut out while this waits for readers, so it waits only a moment.
    """
    if engine.dialect.name != "sqlite":
        return True
    with closing(sqlite3.connect(str(engine.url.database), timeout=0.1)) as connection:
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]


def migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", "governance.record:migrations")
    with engine.begin() as connection:
        take_write_lock(connection)
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _keep_private(path: Path) -> None:
    """SQLite gives its side files the same mode. A file that was copied here may have come with a looser one."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    with suppress(PermissionError):
        path.chmod(0o600)


def _configure_sqlite(connection: Any, _record: Any) -> None:
    for pragma in ("journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON", "journal_size_limit=16000000"):
        connection.execute(f"PRAGMA {pragma}")
