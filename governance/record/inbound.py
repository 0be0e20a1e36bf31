"""The uploads that a chat platform told us of, and how far its history has been searched for others."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from sqlmodel import Session, col, func, select

from governance.record.store import Transaction
from governance.record.tables import AuditEntry, CatchUp, Heard, Upload


def known(db: Session, messages: Iterable[str]) -> set[tuple[str, str]]:
    """The uploads of these messages that are already stored, each as its message and its file's key."""
    stored = select(Upload.message, Upload.file_key).where(col(Upload.message).in_(messages))
    return {(message, key) for message, key in db.exec(stored)}


def waiting(db: Session, message: str) -> list[Upload]:
    return list(db.exec(select(Upload).where(Upload.message == message, Upload.waiting).order_by(col(Upload.id))))


def in_message(db: Session, platform: str, conversation: str, message_id: str) -> list[Upload]:
    return list(db.exec(select(Upload).filter_by(platform=platform, conversation=conversation, message_id=message_id)))


def count_in_hour_before(db: Session, upload: Upload) -> int:
    # Bounded on both sides, since the clock may have been ahead when an earlier one was stored.
    lately = (Upload.at > upload.at - timedelta(hours=1), Upload.at < upload.at + timedelta(hours=1))
    return db.exec(select(func.count()).where(Upload.sender == upload.sender, Upload.id < upload.id, *lately)).one()


def mark_taken(tx: Transaction, uploads: list[Upload]) -> bool:
    """Mark the uploads as handled. Returns False if another run of the job got there first."""
    rows = [tx.db.get_one(Upload, upload.id) for upload in uploads]
    were_waiting = all(row.waiting for row in rows)
    for row in rows:
        row.waiting, row.handle, row.note = False, "", ""
    return were_waiting


def note_heard(tx: Transaction, message: str) -> bool:
    """Record that a typed message was handled. Returns False if it already was."""
    return tx.db.get(Heard, message) is None and bool(tx.add(Heard(message=message)))


def begin_searching(tx: Transaction, platform: str) -> None:
    """Start a platform's searches from now, so that nothing posted before the bot first ran is read."""
    if tx.db.get(CatchUp, platform) is None:
        note_searched(tx, platform, tx.now)


def share_start(tx: Transaction, platform: str, histories: list[str]) -> None:
    """Start each history that has never been searched from where its platform's main history has got to."""
    for name in histories:
        if tx.db.get(CatchUp, name) is None:
            note_searched(tx, name, searched_until(tx.db, platform))


def searched_until(db: Session, history: str) -> datetime:
    return db.get_one(CatchUp, history).until


def note_searched(tx: Transaction, history: str, until: datetime) -> None:
    tx.db.merge(CatchUp(platform=history, until=until))


def search_again_from(tx: Transaction, moment: datetime) -> None:
    """Move every search back to this moment, but never to before the record began."""
    began = datetime.fromisoformat(tx.db.get_one(AuditEntry, 1).at)
    for row in tx.db.exec(select(CatchUp)):
        row.until = min(row.until, max(moment, began))
