"""Store uploads and queue their jobs. This must be quick, since the chat platform is waiting for an answer."""

import json
from dataclasses import replace

from bot.desk.desk import Desk
from bot.desk.front import Arrival, Attachment
from bot.server import metrics
from governance.record import inbound
from governance.record.store import Transaction
from governance.record.tables import Upload

# The file key of a request for our own NDA. It is stored like an upload, and we then make the file ourselves.
OWN_PAPER = "paper"
_LONGEST_NOTE = 1500


def store(desk: Desk, arrivals: list[Arrival]) -> None:
    with desk.write() as tx:
        known = inbound.known(tx.db, map(_message, arrivals))
        for arrival in arrivals:
            message = _message(arrival)
            if new := {each.key: each for each in arrival.attachments if (message, each.key) not in known}:
                known.update((message, key) for key in new)
                _add(desk, replace(tx, by=f"{arrival.platform}:{arrival.user}"), arrival, list(new.values()))


def _add(desk: Desk, tx: Transaction, arrival: Arrival, attachments: list[Attachment]) -> None:
    message = _message(arrival)
    for attachment in attachments:
        upload = Upload(
            message=message,
            file_key=attachment.key,
            platform=arrival.platform,
            message_id=arrival.message_id,
            private=arrival.direct,
            sender=tx.by,
            at=tx.now,
            handle=json.dumps({"name": attachment.name, "handle": attachment.handle}),
            # Characters that a database can't store are removed, or every upload in this commit would fail.
            note=arrival.text[:_LONGEST_NOTE].replace("\0", "").encode(errors="replace").decode(),
            **arrival.place._asdict(),
        )
        tx.db.add(upload)
    tx.log("upload.received", message=message, files=[attachment.key for attachment in attachments])
    job = "issue_paper" if attachments[0].key == OWN_PAPER else "take_uploads"
    desk.jobs.enqueue(tx, job, ":".join((arrival.platform, *arrival.place)), message)
    tx.after_commit.append(lambda: metrics.UPLOADS.labels(arrival.platform).inc(len(attachments)))


def _message(arrival: Arrival) -> str:
    return f"{arrival.platform}:{arrival.place.conversation}:{arrival.message_id}"
