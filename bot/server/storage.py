"""Open the record that the settings name."""

from pathlib import Path

from alembic.util import CommandError
from sqlalchemy.exc import ArgumentError, DBAPIError

from bot.settings import Settings, SetupError
from governance.record import audit
from governance.record.store import Clock, Store, wall_clock

MOVED = "record.moved"


def require_not_moved(store: Store) -> None:
    """Refuse a record that was moved. Two copies in use would answer every upload twice, and fork the audit log."""
    with store.read() as db:
        last = audit.latest(db)
    if last and last.action == MOVED:
        raise SetupError("This record has been moved to PostgreSQL. Set FIRSTREAD_DATABASE_URL to its new address.")


def open_store(settings: Settings, clock: Clock = wall_clock, create: bool = True) -> Store:
    path = settings.database.removeprefix("sqlite:///")
    if not create and path != settings.database and not Path(path).exists():
        raise SetupError(f"There is no record at {path}. Set FIRSTREAD_DATA_DIR or FIRSTREAD_DATABASE_URL.")
    try:
        return Store(settings.database, clock, settings.calendar)
    except OSError as error:
        raise SetupError(f"The record can't be opened at {error.filename}: {error.strerror}.") from error
    except CommandError as error:
        raise SetupError("The record was written by a newer version of firstread. Upgrade this one.") from error
    except (ArgumentError, ValueError):
        raise SetupError("The database's address must be like postgresql://user:password@host:5432/name.") from None
    except DBAPIError as error:
        raise SetupError(f"The record can't be opened: {str(error.orig).splitlines()[0]}") from error
