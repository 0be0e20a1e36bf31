"""Run duties every few seconds, whatever the wall clock does."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from threading import Event, Thread

from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger

from bot.desk.failures import report

_WATCH_SECONDS = 1


class _Every(BaseTrigger):  # type: ignore[misc]
    """A trigger that counts from now. APScheduler's own lists every missed run: millions, after a year's jump."""

    def __init__(self, seconds: float) -> None:
        self.interval = timedelta(seconds=seconds)

    def get_next_fire_time(self, _previous: datetime | None, now: datetime) -> datetime:
        return now + self.interval


class Repeating:
    def __init__(self) -> None:
        self._scheduler = BackgroundScheduler(timezone="UTC", job_defaults={"misfire_grace_time": None})
        self._stopping = Event()

    def add(self, doing: str, duty: Callable[[], None], seconds: float) -> None:
        """Run the duty now, and then at this interval."""
        reporting(doing, duty)
        self._scheduler.add_job(reporting, _Every(seconds), (doing, duty))

    def start(self) -> None:
        self._scheduler.start()
        Thread(target=self._watch, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        self._scheduler.shutdown(wait=False)

    def _watch(self) -> None:
        """Reschedule duties after the clock goes back. APScheduler would otherwise sleep until it caught up."""
        while not self._stopping.wait(_WATCH_SECONDS):
            for job in self._scheduler.get_jobs():
                if job.next_run_time > (now := datetime.now(UTC)) + 2 * job.trigger.interval:
                    job.modify(next_run_time=now)


def reporting(doing: str, duty: Callable[[], None]) -> None:
    try:
        duty()
    except Exception as error:
        report(doing, error)
