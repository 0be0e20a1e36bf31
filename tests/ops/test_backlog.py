"""Stored jobs, on both databases."""

from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import text

from bot.desk.jobs.backlog import Order
from bot.desk.jobs.catalogue import QUEUES
from bot.desk.jobs.engine import DurableJobs
from bot.desk.jobs.recovery import Recovery
from governance.record.store import Store
from testkit.desk.office import START


def waiting(jobs, store):
    with store.read() as db:
        return [job.order.name for job in jobs.backlog.unfinished(db.connection(), queued=True)]


def test_a_job_is_stored_with_its_cause_or_not_at_all(database):
    with closing(Store(database)) as store:
        jobs = DurableJobs(store, "here")
        with store.write() as tx:
            jobs.backlog.add(tx.db.connection(), Order("deliver", "NDA-1", ["NDA-1"]))
        with pytest.raises(ZeroDivisionError), store.write() as tx:
            jobs.backlog.add(tx.db.connection(), Order("read", "NDA-1", [1, ""]))
            raise ZeroDivisionError

        assert waiting(jobs, store) == ["deliver"]


def test_several_servers_queue_each_timer_once_between_them(database, monkeypatch):
    monkeypatch.setattr("dbos.DBOS.wake_queue", lambda _queue: None)
    now = START
    with closing(Store(database, lambda: now)) as store:
        servers = [DurableJobs(store, address) for address in "ab"]

        for seconds in (0, 20, 40, 60):
            now = START + timedelta(seconds=seconds)
            for server in servers:
                server.queue_timers()

        assert sorted(waiting(servers[0], store)) == ["catch_up", "tick", "tick"]


def test_only_a_job_that_stays_dropped_is_restarted_and_in_its_own_line(tmp_path, monkeypatch):
    resumed = []
    monkeypatch.setattr("dbos.DBOS.resume_workflows", lambda ids, **where: resumed.append((*ids, *where.values())))
    with closing(Store(f"sqlite:///{tmp_path / 'firstread.db'}")) as store:
        backlog = DurableJobs(store, "here").backlog
        with store.write() as tx:
            for job_id in ("running", "dropped"):
                backlog.add(tx.db.connection(), Order("deliver", "NDA-1", ["NDA-1"]), job_id)
            tx.db.exec(text("UPDATE workflow_status SET status = 'PENDING', executor_id = 'us'"))
        recovery = Recovery(store, backlog, "us", {"running"})

        for _ in range(4):
            recovery.sweep()
        assert resumed == []
        recovery.sweep()

        assert resumed == [("dropped", "deliver", "NDA-1")]


def test_marked_up_copies_yield_to_verdicts_and_unwatched_redraws_to_clicks_too(database):
    with closing(Store(database)) as store:
        backlog = DurableJobs(store, "here").backlog

        def yielding_after(*names):
            with store.write() as tx:
                for name in names:
                    backlog.add(tx.db.connection(), Order(name, "NDA-1", []))
            return set(filter(backlog.must_yield, QUEUES))

        assert yielding_after("read", "deliver", "mark_up", "refresh") == set()
        assert yielding_after("redraw") == {"refresh"}
        assert yielding_after(*["deliver"] * QUEUES["deliver"]) == {"refresh", "attach"}
