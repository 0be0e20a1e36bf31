"""What keeps one review from holding up the rest: the kill switch, a time cap, and a queue for long files."""

from contextlib import suppress
from time import monotonic

from bot.desk.desk import Desk
from bot.desk.jobs.documents import Read
from governance.policy.kill_switch import is_paused
from governance.record.database import DatabaseError
from pipeline.orchestrator import Stopped
from pipeline.reading.effort import is_slow_to_read
from schemas.document import File

# About 20 pages, which the engine reviews in a few seconds.
_LONG_CHARACTERS = 60_000
_SECONDS, _SECONDS_WITH_MODELS = 300, 1800
# Within one stage the engine checks in every few sentences, which is too often to ask the database.
_PAUSE_CHECK_SECONDS = 0.2


class OutOfTime(Stopped):
    """The review passed its time cap. The message is shown in the verdict and on Legal's card."""


class Checkpoint:
    """The callback that a review calls as it goes."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._seconds = desk.settings.review_seconds or (_SECONDS_WITH_MODELS if desk.council else _SECONDS)
        self._started = self._asked_at = monotonic()
        self._stage = ""

    def __call__(self, stage: str) -> None:
        now = monotonic()
        if stage != self._stage or now - self._asked_at > _PAUSE_CHECK_SECONDS:
            self._stage, self._asked_at = stage, now
            stop_if_paused(self._desk)
        if now - self._started > self._seconds:
            raise OutOfTime(f"Reading this file took more than {self._seconds:,} seconds, so I stopped.")


def stop_if_paused(desk: Desk) -> None:
    """Raise `Stopped` if paused, or if the database is down: the reviewer would take that error for a bad file."""
    with suppress(DatabaseError), desk.store.read() as db:
        if not is_paused(db):
            return
    raise Stopped


def is_long(desk: Desk, file: File, read: Read) -> bool:
    # An error is ignored here, since the review will meet it again and handle it.
    with suppress(Exception):
        return desk.parser.call(is_slow_to_read, file) or len(read(file).text) > _LONG_CHARACTERS
    return False
