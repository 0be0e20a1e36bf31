"""Put back the jobs that nobody is running any more, and clear away those that are done."""

import logging
from datetime import UTC, datetime, timedelta

from dbos import DBOS

from bot.desk.jobs.backlog import Backlog, Unfinished
from bot.server import metrics
from governance.record.heartbeat import living
from governance.record.store import Store

log = logging.getLogger("firstread")

# A timer's id must outlast any difference between the servers' clocks, or it could fire twice.
_KEPT = timedelta(hours=1)
_PRUNED_AT_ONCE = 500
# On a busy machine a job also looks idle for a while as it starts and ends.
_SWEEPS_UNTIL_DROPPED = 5


class Recovery:
    def __init__(self, store: Store, backlog: Backlog, our_name: str, running: set[str]) -> None:
        self._store, self._backlog, self._our_name, self._running = store, backlog, our_name, running
        self._sweeps_idle: dict[str, int] = {}

    def sweep(self) -> None:
        with self._store.read() as db:
            jobs = self._backlog.unfinished(db.connection(), queued=False)
        taken = [job for job in jobs if job.status == "PENDING"]
        self._take_over(taken)
        self._restart_dropped(taken)
        for job in jobs:
            if job.status != "PENDING":
                self._replace(job)

    def _take_over(self, taken: list[Unfinished]) -> None:
        """Take over dead servers' jobs. Servers are listed after the jobs, so a new one is never taken for dead."""
        if dead := {job.server for job in taken if job.server} - {self._our_name, *living(self._store)}:
            count = len(DBOS.recover_workflows(sorted(dead)))
            metrics.JOBS_TAKEN_OVER.inc(count)
            log.warning("Took over the jobs of a stopped server", extra={"facts": {"jobs": count}})

    def _restart_dropped(self, taken: list[Unfinished]) -> None:
        """Restart a job that DBOS dropped because it could not record its end. It would block its line for good."""
        idle = [job for job in taken if job.server == self._our_name and job.id not in self._running]
        self._sweeps_idle = {job.id: self._sweeps_idle.get(job.id, 0) + 1 for job in idle}
        for job in idle:
            if self._sweeps_idle[job.id] >= _SWEEPS_UNTIL_DROPPED:
                # Back in its own line. DBOS would otherwise run it at once, beside that line's next job.
                DBOS.resume_workflows([job.id], queue_name=job.order.queue, queue_partition_key=job.order.line)
                del self._sweeps_idle[job.id]

    def _replace(self, job: Unfinished) -> None:
        """Queue a failed workflow again, or give the job up if servers kept dying while they ran it."""
        order = job.order if job.status == "ERROR" else job.order._replace(giving_up=True)
        with self._store.write() as tx:
            self._backlog.add(tx.db.connection(), order, f"{job.id}+")
        DBOS.delete_workflow(job.id)


def prune() -> None:
    before = (datetime.now(UTC) - _KEPT).isoformat()
    while done := DBOS.list_workflows(
        status="SUCCESS", end_time=before, limit=_PRUNED_AT_ONCE, load_input=False, load_output=False
    ):
        DBOS.delete_workflows([job.workflow_id for job in done])
