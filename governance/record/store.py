"""Transactions. A change and its audit entry are committed together, or not at all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from threading import Lock
from typing import Any, TypeVar

from sqlmodel import Session as Session

from governance.policy.business_time import Calendar
from governance.record import audit, database
from governance.record.tables import Case, Controls

BOT = "firstread"
Clock = Callable[[], datetime]
T = TypeVar("T")


def wall_clock() -> datetime:
    return datetime.now(UTC)


def controls(db: Session) -> Controls:
    return db.get_one(Controls, 1)


@dataclass
class Transaction:
    """A write transaction, with who is making it and when."""

    db: Session
    by: str
    now: datetime
    calendar: Calendar
    # The lines whose posts may need sending or redrawing. A line is an ordered queue of posts, such as "NDA-1".
    lines: set[str] = field(default_factory=set)
    # Whether an approval or a template is waiting to be learned as known wording.
    has_lessons: bool = False
    after_commit: list[Callable[[], None]] = field(default_factory=list)

    @property
    def today(self) -> date:
        return self.now.astimezone(self.calendar.zone).date()

    def add(self, row: T) -> T:
        self.db.add(row)
        self.db.flush()
        return row

    def fresh(self, case: Case) -> Case:
        """The case as it is now, which may not be as it was loaded before the transaction."""
        return self.db.get_one(Case, case.id)

    def log(self, action: str, case: Case | None = None, text: str = "", **facts: Any) -> None:
        """`facts` are kept for ever. Anyone's words go in `text`, which a purge removes."""
        if case:
            # Retention counts from this, so a clock that is behind must not age the case.
            case.changed_at = max(case.changed_at, self.now)
            self.lines.add(case.ref)
        audit.append(self.db, self.now, self.by, action, case.ref if case else "", facts, text)


class Store:
    def __init__(self, url: str, clock: Clock = wall_clock, calendar: Calendar | None = None) -> None:
        self.engine = database.connect(url)
        self.clock = clock
        self.calendar = calendar or Calendar()
        # Threads queue here, since SQLite's own waiting is by sleeping and is not fair.
        self._writer = Lock()
        self._closed = False
        database.migrate(self.engine)

    @property
    def place(self) -> str:
        """Where the record is, without any password."""
        url = self.engine.url
        return f"{url.host}/{url.database}" if url.host else str(url.database)

    @property
    def today(self) -> date:
        return self.clock().astimezone(self.calendar.zone).date()

    def read(self) -> Session:
        return Session(self.engine, expire_on_commit=False)

    @contextmanager
    def write(self, by: str = BOT) -> Iterator[Transaction]:
        """Take the write lock for a transaction. Do nothing slow inside it, such as a network call or parsing."""
        with self._writer, self.engine.connect() as connection, Session(connection, expire_on_commit=False) as db:
            if self._closed:
                raise RuntimeError("The record is closed.")
            database.take_write_lock(db.connection())
            tx = Transaction(db, by, self.clock(), self.calendar)
            yield tx
            try:
                db.commit()
            except BaseException:
                # After a failed commit it could go back to the pool with the write lock still held.
                connection.invalidate()
                raise
        for callback in tx.after_commit:
            callback()

    def close(self) -> None:
        self._closed = True
        self.engine.dispose()
