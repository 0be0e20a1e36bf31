"""Record that this server is alive, and remove the servers that have gone silent."""

import secrets
import time

from sqlmodel import col, delete, select

from governance.record.store import Store
from governance.record.tables import Server

BEAT_SECONDS = 2
# Silence is counted in our own beats, so clocks need not agree, and a database outage removes nobody.
_SILENT_BEATS = 5


class Heartbeat:
    def __init__(self, store: Store, address: str) -> None:
        self._store, self._address = store, address
        self.name = secrets.token_hex(6)
        self._beats, self._beat_at = 0, 0.0
        # For each server: its count of beats, and ours when we first saw that count.
        self._seen: dict[str, tuple[int, int]] = {}

    @property
    def is_fresh(self) -> bool:
        """Whether the record took a write lately."""
        return time.monotonic() - self._beat_at < 3 * BEAT_SECONDS

    def join(self) -> None:
        """Register this server. Any earlier one at our address is dead, so it is removed without waiting."""
        with self._store.write() as tx:
            tx.db.exec(delete(Server).where(col(Server.address) == self._address))
        self.beat()

    def beat(self) -> None:
        with self._store.write() as tx:
            tx.db.merge(Server(name=self.name, address=self._address, beats=self._beats + 1))
            seen = {}
            for server in tx.db.exec(select(Server)).all():
                before = self._seen.get(server.name)
                seen[server.name] = before if before and before[0] == server.beats else (server.beats, self._beats)
                if self._beats - seen[server.name][1] >= _SILENT_BEATS:
                    tx.db.delete(server)
        self._seen, self._beats, self._beat_at = seen, self._beats + 1, time.monotonic()

    def leave(self) -> None:
        with self._store.write() as tx:
            tx.db.exec(delete(Server).where(col(Server.name) == self.name))


def living(store: Store) -> dict[str, int]:
    """Each server's count of beats, by its name."""
    with store.read() as db:
        return dict(db.exec(select(Server.name, Server.beats)).all())
