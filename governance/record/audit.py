"""The audit log: append-only, gapless and hash-chained. Words sit beside the chain, bound to it by salted digests."""

import json
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from typing import Any

from sqlmodel import Session, col, select

from governance.record.database import hold_snapshot
from governance.record.guards import is_append_only
from governance.record.replay import Replay
from governance.record.tables import AuditEntry, AuditText, Controls

PURGED = "case.purged"
_SALT_LENGTH = 32


def append(db: Session, at: datetime, actor: str, action: str, case_ref: str, facts: dict[str, Any], text: str) -> None:
    head = db.get_one(Controls, 1)
    salt = secrets.token_hex(_SALT_LENGTH // 2)
    entry = AuditEntry(
        seq=head.audit_seq + 1,
        at=at.isoformat(),
        actor=actor,
        action=action,
        case_ref=case_ref,
        facts=json.dumps(facts, sort_keys=True, default=str),
        digest=_digest(salt, text) if text else "",
        previous=head.audit_hash,
        hash="",
    )
    entry.hash = _hash(entry)
    head.audit_seq, head.audit_hash = entry.seq, entry.hash
    db.add(entry)
    if text:
        db.flush()
        db.add(AuditText(seq=entry.seq, salt=salt, body=text))


def entries(db: Session, case_ref: str | None = None) -> Iterator[tuple[AuditEntry, AuditText | None]]:
    query = select(AuditEntry, AuditText).outerjoin(AuditText).order_by(col(AuditEntry.seq))
    if case_ref is not None:
        query = query.where(AuditEntry.case_ref == case_ref)
    yield from db.exec(query.execution_options(yield_per=200))


def latest(db: Session) -> AuditEntry | None:
    return db.get(AuditEntry, db.get_one(Controls, 1).audit_seq)


@dataclass
class Verification:
    entries: int = 0
    head: str = ""
    problems: list[str] = field(default_factory=list)


def verify(db: Session, known_hash: str | None = None) -> Verification:
    """Check the chain and the record. `known_hash`, kept elsewhere, reveals a log whose hashes were all redone."""
    hold_snapshot(db.connection())
    result, replay = Verification(), Replay()
    last_seq = 0
    known_hash_seen = known_hash is None
    textless: dict[str, int] = {}
    for entry, text in entries(db):
        result.problems += _problems(entry, text, last_seq, result.head)
        replay.take(entry, text)
        if entry.action == PURGED:
            textless.pop(entry.case_ref, None)
        elif entry.digest and text is None:
            textless.setdefault(entry.case_ref, entry.seq)
        known_hash_seen |= entry.hash == known_hash
        result.entries, result.head, last_seq = result.entries + 1, entry.hash, entry.seq
    result.problems += [f"The text of entry {seq} was removed, and no purge is on record." for seq in textless.values()]
    head = db.get_one(Controls, 1)
    if (head.audit_seq, head.audit_hash) != (last_seq, result.head):
        result.problems.append(f"The log ends at entry {last_seq}, which is not its recorded end ({head.audit_seq}).")
    if not known_hash_seen:
        result.problems.append("No entry has the given hash: the log was rewritten or shortened since.")
    if not is_append_only(db.connection()):
        result.problems.append("The triggers that keep the log append-only were removed, changed or switched off.")
    result.problems += replay.differences(db)
    return result


def _problems(entry: AuditEntry, text: AuditText | None, last_seq: int, last_hash: str) -> Iterator[str]:
    if entry.seq != last_seq + 1:
        yield f"Entry {last_seq + 1} is missing: the next is {entry.seq}."
    elif entry.previous != last_hash:
        yield f"Entry {entry.seq} does not follow from the one before it."
    if entry.hash != _hash(entry):
        yield f"Entry {entry.seq} was edited or moved."
    # The digest does not show where the salt ends, so a longer salt could hide the start of the text.
    if text and (len(text.salt) != _SALT_LENGTH or _digest(text.salt, text.body) != entry.digest):
        yield f"The text of entry {entry.seq} was edited."


def _hash(entry: AuditEntry) -> str:
    fields = [entry.seq, entry.at, entry.actor, entry.action, entry.case_ref, entry.facts, entry.digest, entry.previous]
    return sha256(json.dumps(fields).encode()).hexdigest()


def _digest(salt: str, text: str) -> str:
    return sha256((salt + text).encode()).hexdigest()
