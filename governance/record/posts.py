"""The messages and files that are owed to someone, or were sent."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from sqlmodel import Session, col, delete, func, select, update

from governance.record.store import Transaction
from governance.record.tables import Post, StoredFile, Upload

# These kinds are drawn again whenever their case changes.
LIVE = ("verdict", "card")
# The `line` of the posts that carry the register's spreadsheets.
EXPORTS = "exports"
_SHOWN = col(Post.kind).in_(LIVE) & col(Post.message_id).is_not(None)
_BLOCKED = col(Post.pending) & (col(Post.failure) != "")


def first(db: Session, **having: Any) -> Post | None:
    return db.exec(select(Post).filter_by(**having).limit(1)).first()


def count_owed(db: Session, with_files: bool = True) -> int:
    owed = select(func.count()).where(Post.pending)
    return db.exec(owed if with_files else owed.where(Post.kind != "file")).one()


def to_send_or_redraw(db: Session, line: str, platforms: Collection[str]) -> list[Post]:
    in_line = select(Post).where(Post.line == line, col(Post.platform).in_(platforms))
    return list(db.exec(in_line.where(col(Post.pending) | col(Post.retracted) | _SHOWN).order_by(col(Post.id))))


def any_shown(db: Session, line: str) -> bool:
    return db.exec(select(Post.id).where(Post.line == line, _SHOWN).limit(1)).first() is not None


def why_owed(db: Session, platforms: Collection[str]) -> list[str]:
    return sorted(db.exec(select(Post.failure).where(_BLOCKED, col(Post.platform).in_(platforms)).distinct()))


def is_thread_blocked(db: Session, case_id: int) -> bool:
    blocked = select(Post.id).where(Post.case_id == case_id, Post.to == "thread", _BLOCKED)
    return db.exec(blocked.where(col(Post.retracted).is_(False)).limit(1)).first() is not None


def cards(db: Session, case_id: int, position: int) -> list[Post]:
    return list(db.exec(select(Post).filter_by(case_id=case_id, kind="card", position=position)))


def in_thread(db: Session, **having: Any) -> list[Post]:
    """The posts that are in a sender's thread, or are waiting to be sent there."""
    there = select(Post).filter_by(to="thread", user=None, retracted=False, **having)
    return list(db.exec(there.where(col(Post.pending) | col(Post.attempted))))


def lines_owed_for(tx: Transaction, span: timedelta, platforms: Collection[str], limit: int) -> list[str]:
    """The lines with a post that is older than `span`, is blocked, or was made while the clock was ahead."""
    not_new = ~col(Post.created_at).between(tx.now - span, tx.now + span)
    old = select(Post.line).where(Post.pending, not_new | _BLOCKED, col(Post.platform).in_(platforms))
    # In no set order, so that lines which stay blocked never crowd the others out.
    return list(tx.db.exec(old.group_by(Post.line).order_by(func.random()).limit(limit)))


def latest_card(db: Session, case_id: int, conversation: str) -> str | None:
    """The message id of the case's newest card in this conversation."""
    cards = select(Post.message_id).where(Post.case_id == case_id, Post.kind == "card")
    return db.exec(cards.where(Post.conversation == conversation).order_by(col(Post.id).desc())).first()


def thread_of(db: Session, platform: str, conversation: str, message_id: str) -> str | None:
    """The thread that a post of ours, or an upload, belongs to."""
    for table in (Post, Upload):
        same = (table.platform == platform, table.conversation == conversation, table.message_id == message_id)
        if thread := db.exec(select(table.thread).where(*same)).first():
            return thread
    return None


def claim(tx: Transaction, post: Post, conversation: str, thread: str) -> bool:
    """Mark the post as attempted. Returns False if it has changed since it was loaded."""
    as_loaded = update(Post).where(col(Post.id) == post.id, col(Post.pending), col(Post.attempted) == post.attempted)
    as_loaded = as_loaded.where(col(Post.retracted).is_(False))
    return tx.db.exec(as_loaded.values(attempted=True, conversation=conversation, thread=thread)).rowcount == 1


def save(tx: Transaction, post: Post, **values: Any) -> None:
    tx.db.exec(update(Post).where(col(Post.id) == post.id).values(**values))


def note_failure(tx: Transaction, post: Post, why: str) -> None:
    """Record why the post can't be sent, unless another job has sent it meanwhile."""
    tx.db.exec(update(Post).where(col(Post.id) == post.id, col(Post.pending)).values(failure=why))


def start_again(tx: Transaction, post: Post) -> None:
    save(tx, post, pending=True, failure="", attempted=False, message_id=None, conversation="", thread="")
    tx.lines.add(post.line)


def retract(tx: Transaction, posts: list[Post]) -> None:
    for post in posts:
        post.retracted = post.pending = True
        tx.lines.add(post.line)


def copy_for(tx: Transaction, post: Post, user: str) -> Post:
    """One approver's copy of a post. It is made once, and is queued again if it could not be delivered before."""
    token = f"{post.token}-{user}"
    if (copy := first(tx.db, token=token)) is None:
        same = post.model_dump(include={"line", "platform", "to", "kind", "case_id", "position", "body", "file_id"})
        return tx.add(Post(token=token, user=user, created_at=tx.now, **same))
    if copy.failure and not copy.pending:
        copy.pending, copy.failure, copy.body = True, "", post.body
    return copy


def forget_exports(tx: Transaction, older_than: timedelta | None) -> None:
    """Delete exported spreadsheets. They hold text that a purge must remove, so they are not kept for long."""
    sheets = select(Post).where(Post.line == EXPORTS, col(Post.file_id).is_not(None))
    for post in tx.db.exec(sheets.where(Post.created_at < tx.now - older_than) if older_than else sheets).all():
        tx.db.exec(delete(StoredFile).where(col(StoredFile.id) == post.file_id))
        post.file_id, post.pending = None, False
