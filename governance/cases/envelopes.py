"""An approved file that was sent to a signing service. A case has at most one that is live."""

from datetime import timedelta
from typing import Any
from uuid import uuid4

from sqlmodel import Session, col, select

from governance.cases import signing
from governance.policy.kill_switch import is_paused
from governance.policy.permissions import Actor, Refusal
from governance.record.store import Transaction
from governance.record.tables import Case, Envelope

SENDING, SENT, COMPLETED = "sending", "sent", "completed"
# DocuSign allows one look at an envelope in 15 minutes.
BETWEEN_LOOKS = timedelta(minutes=16)


def live(db: Session, case: Case) -> Envelope | None:
    return db.exec(select(Envelope).where(Envelope.case_id == case.id, col(Envelope.look_at).is_not(None))).first()


def by_id(db: Session, envelope_id: int) -> Envelope:
    return db.get_one(Envelope, envelope_id)


def require_sendable(db: Session, actor: Actor, case: Case, position: int) -> int:
    """Refuse unless this person may send this version for signature. Returns the approval's id."""
    if not actor.approver and actor.person not in (case.submitter, case.signer):
        raise Refusal("Only its sender, the signer or an approver can send it for signature.")
    if is_paused(db):
        raise Refusal("I am paused, so I can't send anything for signature. Try again when Legal resumes me.")
    if (approval := signing.approval_of(db, case)) is None or position != case.current:
        raise Refusal("Only the approved file can be sent for signature, and this one is not approved now.")
    completed = select(Envelope.id).where(Envelope.decision_id == approval.id, Envelope.status == COMPLETED)
    if live(db, case) or db.exec(completed).first():
        raise Refusal("It has already been sent for signature.")
    return approval.id


def order(tx: Transaction, actor: Actor, case: Case, position: int, name: str, email: str) -> Envelope:
    approval = require_sendable(tx.db, actor, case, position)
    whom: dict[str, Any] = {"their_name": name, "their_email": email, "by": actor.person}
    envelope = tx.add(Envelope(case_id=case.id, decision_id=approval, transaction=uuid4().hex, look_at=tx.now, **whom))
    tx.log("envelope.ordered", case, f"{name} <{email}>", position=position)
    return envelope


def is_still_approved(db: Session, case: Case, envelope: Envelope) -> bool:
    approval = signing.approval_of(db, case)
    return approval is not None and approval.id == envelope.decision_id


def due(tx: Transaction, limit: int) -> list[Envelope]:
    """The envelopes to check now, including any whose next check was set while the clock was ahead."""
    look_at = col(Envelope.look_at)
    return list(
        tx.db.exec(select(Envelope).where((look_at <= tx.now) | (look_at > tx.now + 2 * BETWEEN_LOOKS)).limit(limit))
    )


def take_turn(tx: Transaction, envelope: Envelope) -> bool:
    """Book the next check before calling the service, so that no retry or second server calls it too soon."""
    if envelope.look_at is None or tx.now < envelope.look_at <= tx.now + 2 * BETWEEN_LOOKS:
        return False
    envelope.look_at = tx.now + BETWEEN_LOOKS
    return True


def note(tx: Transaction, case: Case, envelope: Envelope, status: str, reason: str = "") -> None:
    envelope.status = status
    if status != SENT:
        envelope.look_at = None
    tx.log(f"envelope.{status}", case, reason, envelope=envelope.service_id)
