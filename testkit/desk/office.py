"""The whole bot in this process, wired as the server wires it, on a clock and a job queue that the test controls."""

import os
from collections import deque
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from threading import RLock
from unittest.mock import patch

from fastapi import FastAPI
from starlette.testclient import TestClient

from bot.desk.jobs.catalogue import JOBS
from bot.desk.jobs.timers import tick
from bot.server.bootstrap import build_desk
from bot.server.storage import open_store
from bot.settings import Settings, load
from governance.cases import known_wording
from governance.record import audit
from governance.record.tables import Lesson
from pipeline import reading
from pipeline.known_wording import template_wording

# A Tuesday.
START = datetime(2030, 3, 5, 10, 0, tzinfo=UTC)
COMPANY = "Initech, Inc."


def without_settings():
    return {
        name: value for name, value in os.environ.items() if not name.startswith(("FIRSTREAD_", "SLACK_", "TEAMS_"))
    }


class JobsInHand:
    """Runs jobs when told to, with the catalogue's retries."""

    def __init__(self):
        self.waiting, self.failures, self._running = deque(), [], RLock()

    def enqueue(self, tx, name, line, *args):
        tx.after_commit.append(lambda: self.waiting.append((name, args)))

    def run(self, desk, name, args):
        job = JOBS[name]
        for _ in range(job.attempts):
            try:
                return job.run(desk, *args)
            except Exception as error:
                self.failures.append(error)
        return job.give_up and job.give_up(desk, *args)

    def run_all(self, desk):
        with self._running:
            while self.waiting:
                self.run(desk, *self.waiting.popleft())


class ParserInHand:
    read, unpack = staticmethod(reading.read), staticmethod(reading.unpack)

    def call(self, function, *args):
        return function(*args)


class Office:
    def __init__(self, chat):
        self.chat, self.now, self.jobs = chat, START, JobsInHand()
        self.settings = load(Settings)
        self.store = open_store(self.settings, lambda: self.now)
        self.start()

    def start(self):
        """Start the bot. Call it again to simulate a restart."""
        connection, api = self.chat.connect(), FastAPI()
        self.desk = build_desk(self.settings, self.store, self.jobs, ParserInHand(), [connection.front])
        connection.attach(self.desk, api)
        self.chat.use(TestClient(api))
        self.chat.settle = self.settle

    def settle(self):
        self.jobs.run_all(self.desk)

    @contextmanager
    def jobs_held(self):
        self.chat.settle = lambda: None
        yield
        self.chat.settle = self.settle
        self.settle()

    def wait(self, **span):
        self.now += timedelta(**span)
        tick(self.desk)
        self.settle()

    def know(self, file):
        """Makes its sentences known wording, without the case or the template that would otherwise teach them."""
        with self.store.write() as tx:
            sentences = template_wording(reading.read(file), self.settings.company_names)
            known_wording.learn(tx, tx.add(Lesson()).id, sentences)

    def log(self, case=None):
        with self.store.read() as db:
            return [entry for entry, _ in audit.entries(db, case)]

    def actions(self, case=None):
        return [entry.action for entry in self.log(case)]


@contextmanager
def open_office(chat, folder, **settings):
    """At the end no job may have failed unless the test cleared the failure, and the audit log must verify."""
    ours = {"FIRSTREAD_DATA_DIR": str(folder), "FIRSTREAD_COMPANY": COMPANY, "FIRSTREAD_SPOT_CHECK_SHARE": "0"}
    with patch.dict(os.environ, without_settings() | ours | chat.environment() | settings, clear=True):
        office = Office(chat)
        try:
            yield office
            for failure in office.jobs.failures:
                raise failure
            with office.store.read() as db:
                assert audit.verify(db).problems == []
        finally:
            office.store.close()
            chat.close()
