"""Run the stored jobs on DBOS, with the timers that queue periodic jobs and recover abandoned ones."""

import time
from contextlib import suppress
from functools import partial
from threading import Event, Thread

from dbos import DBOS, DBOSPortableJSONSerializer

from bot.desk import health
from bot.desk.desk import Desk
from bot.desk.jobs import attempts, recovery
from bot.desk.jobs.backlog import APPLICATION, VERSION, WORKFLOW, Backlog, Order
from bot.desk.jobs.catalogue import QUEUES
from bot.desk.jobs.repeating import Repeating, reporting
from governance.record.database import DatabaseError
from governance.record.heartbeat import BEAT_SECONDS, Heartbeat
from governance.record.store import Store, Transaction

# A job is given up once this many servers have died while running it: it may be what kills them.
MOST_DEATHS = 5
_GRACE_SECONDS, _GIVE_WAY_SECONDS = 8, 2
# A job that yields still runs after this long, since the jobs ahead of it may be stuck.
_YIELD_SECONDS = 60
# A server wakes its own queues. Polling, which is costly, only finds what another server has no room for.
_POLL_SECONDS = 2
_CATCH_UP_MINUTES = 15


class DurableJobs:
    def __init__(self, store: Store, address: str) -> None:
        self._store = store
        self.backlog, self.heartbeat = Backlog(store.engine), Heartbeat(store, address)
        self._running: set[str] = set()
        self._stopping = Event()
        self._timers = Repeating()

    def enqueue(self, tx: Transaction, name: str, line: str, *args: int | str, job_id: str | None = None) -> None:
        order = Order(name, line, list(args))
        self.backlog.add(tx.db.connection(), order, job_id)
        tx.after_commit.append(partial(self._wake, order.queue))

    def start(self, desk: Desk) -> None:
        self.heartbeat.join()
        self._launch(desk)
        sweep = recovery.Recovery(self._store, self.backlog, self.heartbeat.name, self._running).sweep
        self._timers.add("The heartbeat", self.heartbeat.beat, BEAT_SECONDS)
        self._timers.add("The recovery of jobs", sweep, BEAT_SECONDS)
        self._timers.add("Queueing the timers", self.queue_timers, 20)
        self._timers.add("Clearing away finished jobs", recovery.prune, 300)
        self._timers.add("Checking for posts that can't be sent", partial(health.read_record, desk), BEAT_SECONDS)
        for front in desk.fronts.values():
            self._timers.add(f"Checking {front.name}", partial(health.ask_platform, desk, front), 60)
        self._timers.start()

    def catch_up(self) -> None:
        with self._store.write() as tx:
            self.enqueue(tx, "catch_up", "history")

    def stop(self) -> None:
        """Jobs get a few seconds to end. The rest stay on record, for another server or the next start."""
        self._stopping.set()
        self._timers.stop()
        deadline = time.monotonic() + _GRACE_SECONDS
        while self._running and time.monotonic() < deadline:
            time.sleep(0.05)
        DBOS.destroy()
        reporting("Signing off", self.heartbeat.leave)

    def _launch(self, desk: Desk) -> None:
        DBOS(
            config={
                "name": APPLICATION,
                "system_database_url": self.backlog.url,
                "sys_db_pool_size": 8,
                "application_version": VERSION,
                "executor_id": self.heartbeat.name,
                "serializer": DBOSPortableJSONSerializer(),
                "log_level": "WARNING",
            }
        )

        @DBOS.workflow(name=WORKFLOW, max_recovery_attempts=MOST_DEATHS - 1)
        def run(name: str, line: str, args: list[int | str], giving_up: bool) -> None:
            job_id, order = str(DBOS.workflow_id), Order(name, line, args, giving_up)
            self._running.add(job_id)
            try:
                self._yield(order.queue)
                self._give_way(desk)
                # DBOS lets only a step queue other jobs.
                DBOS.run_step({"name": "run"}, attempts.carry_out, desk, order, self._pause)
            finally:
                self._running.discard(job_id)
            Thread(target=self._start_next, args=(job_id, order.queue), daemon=True).start()

        DBOS.launch()
        for queue, at_once in QUEUES.items():
            DBOS.register_queue(
                queue, worker_concurrency=at_once, partition_concurrency=1, polling_interval_sec=_POLL_SECONDS
            )

    def _start_next(self, ended: str, queue: str) -> None:
        """Wake the queue once DBOS has recorded this job's end. It would otherwise idle until its next poll."""
        with suppress(DatabaseError):
            for seconds in (0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.6):
                if self._stopping.wait(seconds) or not self.backlog.is_running(ended):
                    break
            self._wake(queue)

    def _yield(self, queue: str) -> None:
        deadline = time.monotonic() + _YIELD_SECONDS
        with suppress(DatabaseError):
            while self.backlog.must_yield(queue) and time.monotonic() < deadline:
                self._pause(0.5)

    def _give_way(self, desk: Desk) -> None:
        """Wait briefly while uploads are being stored, since the platform is waiting and a job would slow that."""
        deadline = time.monotonic() + _GIVE_WAY_SECONDS
        self._pause(0)
        while desk.arriving.is_busy and time.monotonic() < deadline:
            self._pause(0.1)

    def _pause(self, seconds: float) -> None:
        """Sleep. If the server is stopping, block for good, so that the job is not recorded as finished."""
        if self._stopping.wait(seconds):
            self._running.discard(str(DBOS.workflow_id))
            Event().wait()

    def _wake(self, queue: str) -> None:
        if not self._stopping.is_set():
            DBOS.wake_queue(queue)

    def queue_timers(self) -> None:
        """Queue the periodic jobs. Each id holds its due time, so that several servers run it only once."""
        with self._store.write() as tx:
            minute = tx.now.replace(second=0, microsecond=0)
            quarter = minute.replace(minute=minute.minute - minute.minute % _CATCH_UP_MINUTES)
            self.enqueue(tx, "tick", "timers", job_id=f"tick-{minute:%Y%m%d%H%M}")
            self.enqueue(tx, "catch_up", "history", job_id=f"catch-up-{quarter:%Y%m%d%H%M}")
