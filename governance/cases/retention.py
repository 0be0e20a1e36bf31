"""Remove a case's files and words, and keep who decided what."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, select, update

from governance.cases import clock, known_wording
from governance.policy.permissions import Actor, Refusal, require_admin
from governance.record import posts
from governance.record.audit import PURGED
from governance.record.store import Transaction, controls
from governance.record.tables import (
    AuditEntry,
    AuditText,
    Case,
    Decision,
    Envelope,
    Post,
    Question,
    Reading,
    State,
    StoredFile,
    Version,
)


def set_period(tx: Transaction, actor: Actor, days: int | None) -> None:
    require_admin(actor, "set the retention period")
    clock.check(tx)
    # Whoever sets the period is shown today's date, and vouches for the clock.
    controls(tx.db).retention_days, controls(tx.db).retention_waits_until = days, None
    tx.log("retention.changed", days=days)


def waits_until(db: Session, now: datetime) -> datetime | None:
    """After the clock has jumped ahead, nothing is purged by age for a while, in case the clock is wrong."""
    until = controls(db).retention_waits_until
    return until if until and until > now else None


def past_their_period(tx: Transaction, limit: int) -> list[Case]:
    """The cases to purge by age. Never one that Legal still owes an answer on, or an NDA that may still bind."""
    clock.check(tx)
    days = controls(tx.db).retention_days
    if days is None or waits_until(tx.db, tx.now):
        return []
    old = select(Case).where(
        Case.changed_at <= tx.now - timedelta(days=days),
        col(Case.purged).is_(False),
        col(Case.due_at).is_(None),
        Case.state != State.READING,
        ~_may_bind(tx.now),
    )
    return list(tx.db.exec(old.limit(limit)))


def may_bind(db: Session, case: Case, now: datetime) -> bool:
    return db.exec(select(Case.id).where(Case.id == case.id, _may_bind(now))).first() is not None


def _may_bind(now: datetime) -> ColumnElement[bool]:
    """An NDA that was approved or ever signed may bind until its duty ends, and for ever if that date is unknown."""
    was_signed = select(Decision.id).where(Decision.case_id == Case.id, Decision.outcome == "signed").exists()
    ended = col(Case.binds_until).is_not(None) & (col(Case.binds_until) < now.date())
    return (col(Case.state).in_((State.APPROVED, State.SIGNED)) | was_signed) & ~ended


def require_purgeable(case: Case) -> None:
    if case.purged:
        raise Refusal("It has already been purged.")
    if case.due_at or case.state == State.READING:
        raise Refusal("Legal still owes an answer on it. It can be purged once it is decided or withdrawn.")


def purge(tx: Transaction, case: Case) -> None:
    require_purgeable(case)
    db = tx.db
    known_wording.withdraw_case(tx, case)
    entries = select(AuditEntry.seq).where(AuditEntry.case_ref == case.ref)
    db.exec(delete(AuditText).where(col(AuditText.seq).in_(entries)))
    db.exec(delete(Reading).where(col(Reading.case_id) == case.id))
    db.exec(delete(StoredFile).where(col(StoredFile.case_id) == case.id))
    versions = update(Version).where(col(Version.case_id) == case.id)
    db.exec(versions.values(name="", asks="", note="", email="", file_id=None, held=False))
    db.exec(update(Envelope).where(col(Envelope.case_id) == case.id).values(their_name="", their_email=""))
    db.exec(delete(Question).where(col(Question.case_id) == case.id))
    db.exec(update(Decision).where(col(Decision.case_id) == case.id).values(reason=""))
    db.exec(update(Post).where(col(Post.case_id) == case.id).values(body="", file_id=None, pending=False))
    case.counterparty = case.search_key = case.term = case.purpose = ""
    case.parties = case.stated_purpose = case.law = ""
    posts.forget_exports(tx, older_than=None)
    case.purged, case.warn_of_expiry_on = True, None
    tx.log(PURGED, case)
