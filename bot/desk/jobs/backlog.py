"""Stored jobs. They are DBOS workflows in the record's database, so each commits with the change that needs it."""

import json
from typing import NamedTuple

from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions, WorkflowSerializationFormat
from sqlalchemy import Connection, Engine, text

from bot.desk.jobs.catalogue import JOBS, QUEUES, TO_A_VERDICT, YIELDING

# Pinned, or jobs from before an upgrade would be stranded.
VERSION = "1"
APPLICATION, WORKFLOW = "firstread", "job"


class Order(NamedTuple):
    name: str
    line: str
    args: list[int | str]
    # Run the job's `give_up` in its place.
    giving_up: bool = False

    @property
    def queue(self) -> str:
        return JOBS[self.name].queue


class Unfinished(NamedTuple):
    id: str
    status: str
    server: str | None
    order: Order


class Backlog:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.url = engine.url.render_as_string(hide_password=False)
        self._schema = "" if engine.dialect.name == "sqlite" else "dbos."
        DBOS.migrate(self.url)
        self._client = DBOSClient(system_database_url=self.url, serializer=DBOSPortableJSONSerializer(), lazy=True)

    def add(self, connection: Connection, order: Order, job_id: str | None = None) -> None:
        """A job whose id is already taken is left out."""
        options: EnqueueOptions = {
            "workflow_name": WORKFLOW,
            "queue_name": order.queue,
            "queue_partition_key": order.line,
            "app_version": VERSION,
            "application_name": APPLICATION,
            "serialization_type": WorkflowSerializationFormat.PORTABLE,
        }
        if job_id:
            options["workflow_id"] = job_id
        self._client.enqueue_in_transaction(connection, options, *order)

    def unfinished(self, connection: Connection, queued: bool) -> list[Unfinished]:
        """The unfinished jobs, oldest first. Unlike DBOS's listing, this uses the caller's transaction, for backups."""
        statuses = "'PENDING', 'ERROR', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'" + (", 'ENQUEUED'" if queued else "")
        rows = connection.execute(
            text(
                f"SELECT workflow_uuid, status, executor_id, input.inputs FROM {self._schema}workflow_status "
                f"JOIN {self._schema}workflow_input input USING (workflow_uuid) "
                f"WHERE status IN ({statuses}) ORDER BY created_at"
            )
        )
        return [
            Unfinished(job_id, status, server, Order(*json.loads(inputs)["positionalArgs"]))
            for job_id, status, server, inputs in rows
        ]

    def is_running(self, job_id: str) -> bool:
        status = text(f"SELECT status FROM {self._schema}workflow_status WHERE workflow_uuid = :id")
        with self._engine.connect() as connection:
            return bool(connection.scalar(status, {"id": job_id}) == "PENDING")

    def depths(self, connection: Connection) -> dict[str, tuple[int, int]]:
        """For each queue: how many jobs are waiting or running, and when the oldest was added, in milliseconds."""
        rows = connection.execute(
            text(
                f"SELECT queue_name, count(*), min(created_at) FROM {self._schema}workflow_status "
                "WHERE status IN ('ENQUEUED', 'PENDING') GROUP BY queue_name"
            )
        )
        return {queue: (count, oldest) for queue, count, oldest in rows}

    def must_yield(self, queue: str) -> bool:
        """Whether this queue's jobs should wait for more pressing ones."""
        if queue not in YIELDING:
            return False
        with self._engine.connect() as connection:
            counts = {name: count for name, (count, _) in self.depths(connection).items()}
        are_verdicts_behind = sum(counts.get(name, 0) for name in TO_A_VERDICT) > QUEUES["deliver"]
        return are_verdicts_behind or any(name in counts for name in YIELDING[queue])

    def close(self) -> None:
        self._client.destroy()
