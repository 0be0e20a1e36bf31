"""Copy the record, with its unfinished jobs, from one database to another."""

from time import sleep

from bot.desk.jobs.backlog import Backlog
from bot.settings import SetupError
from governance.record import audit, copying
from governance.record.database import hold_snapshot
from governance.record.heartbeat import BEAT_SECONDS, living
from governance.record.store import Session, Store


def copy(source: Store, target: Store) -> None:
    """Copy a snapshot of the record in one transaction. Servers may go on using the source."""
    backlogs = Backlog(source.engine), Backlog(target.engine)
    try:
        with source.read() as db, target.write() as tx:
            if not copying.is_empty(tx.db):
                raise SetupError(f"There is a record in {target.place} already, and I won't write over it.")
            hold_snapshot(db.connection())
            copying.copy_rows(db.connection(), tx.db.connection())
            _copy_jobs(db, tx.db, *backlogs)
    finally:
        for backlog in backlogs:
            backlog.close()


def _copy_jobs(db: Session, target: Session, old: Backlog, new: Backlog) -> None:
    for job in old.unfinished(db.connection(), queued=True):
        new.add(target.connection(), job.order, job.id)
        # Jobs are ordered by the millisecond in which they were added.
        sleep(0.001)


def require_stopped(store: Store) -> None:
    """Refuse if a server is running. A killed server is still on record, so this waits to see a heartbeat."""
    if before := living(store):
        sleep(2.5 * BEAT_SECONDS)
        if living(store).items() - before.items():
            raise SetupError("A server is still using this record. Stop it first.")


def verified(store: Store) -> audit.Verification:
    with store.read() as db:
        return audit.verify(db)
