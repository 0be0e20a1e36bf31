"""From an approval to the signatures: who was asked to sign which file, and when they are reminded."""

from sqlmodel import Session, col, select

from governance.cases import lookup
from governance.policy.business_time import DAY
from governance.policy.permissions import Actor, Refusal
from governance.record.store import Transaction
from governance.record.tables import Case, Decision, Signing, State, Version

_BETWEEN_REMINDERS = 2 * DAY
_MOST_REMINDERS = 3


def approval_of(db: Session, case: Case) -> Decision | None:
    """The approval under which the case may be signed now, if there is one."""
    if case.state != State.APPROVED or case.purged:
        return None
    return next((each for each in lookup.decisions_of(db, case)[::-1] if each.outcome in ("approved", "cleared")), None)


def under_way(db: Session, case: Case) -> Signing | None:
    return db.exec(select(Signing).where(Signing.case_id == case.id, col(Signing.ended).is_(False))).first()


def begin(tx: Transaction, case: Case, approval: Decision, signer: str) -> Signing:
    """Start waiting for signatures. The counterparty signs our own paper first, so its reminders wait for that."""
    case.signer = signer
    signing = tx.add(Signing(case_id=case.id, decision_id=approval.id, handed=case.current))
    if signer and not case.own_paper:
        signing.remind_at = tx.calendar.after(tx.now, _BETWEEN_REMINDERS)
    tx.log("signing.begun", case, position=case.current, signer=signer)
    return signing


def end(tx: Transaction, case: Case, signing: Signing) -> None:
    signing.ended, signing.remind_at = True, None
    tx.log("signing.ended", case, signed=case.state == State.SIGNED)


def hand_on_their_copy(tx: Transaction, case: Case, signing: Signing) -> Version | None:
    """A copy that the other side has signed and our signer has not yet been given, if there is one."""
    halves = [each for each in lookup.versions_of(tx.db, case) if each.role == "half_signed"]
    if not (case.signer and halves and case.awaits in ("us", "someone")):
        return None
    if (copy := halves[-1]).position <= signing.handed or copy.sender == case.signer:
        return None
    signing.handed, signing.reminders, signing.signed = copy.position, 0, False
    signing.remind_at = tx.calendar.after(tx.now, _BETWEEN_REMINDERS)
    tx.log("signing.handed_on", case, position=copy.position)
    return copy


def note_signed(tx: Transaction, actor: Actor, case: Case) -> None:
    """The signer says that they have signed. That ends the reminders, but only a signed copy gets the NDA filed."""
    if actor.person != case.signer:
        raise Refusal("Only the signer can say that they have signed.")
    if (signing := under_way(tx.db, case)) is None or case.state != State.APPROVED:
        raise Refusal("It is not waiting for a signature. If you have signed it, tell Legal now.")
    if signing.signed:
        raise Refusal("I have already noted that you signed it.")
    signing.signed, signing.remind_at = True, None
    tx.log("signing.reported", case)


def to_remind_of(tx: Transaction, limit: int) -> list[Case]:
    due = select(Signing.case_id).where(col(Signing.remind_at) <= tx.now)
    return list(tx.db.exec(select(Case).where(col(Case.id).in_(due)).limit(limit)))


def note_reminder(tx: Transaction, case: Case, elsewhere: bool) -> Signing | None:
    """Record a reminder, or return None if none is due. `elsewhere` means that a signing service is reminding."""
    if (signing := under_way(tx.db, case)) is None or not signing.remind_at or signing.remind_at > tx.now:
        return None
    is_our_turn = approval_of(tx.db, case) is not None and case.awaits != "them"
    signing.reminders += not elsewhere
    goes_on = is_our_turn and signing.reminders < _MOST_REMINDERS
    signing.remind_at = tx.calendar.after(tx.now, _BETWEEN_REMINDERS) if goes_on else None
    if elsewhere or not is_our_turn:
        return None
    tx.log("signing.reminded", case, signer=case.signer)
    return signing


def awaiting_copy_from(db: Session, person: str) -> list[Case]:
    """The approved cases that this person sent in or is to sign, the newest first."""
    approved = select(Case).where(Case.state == State.APPROVED, (Case.submitter == person) | (Case.signer == person))
    return list(db.exec(approved.where(Case.search_key != "").order_by(col(Case.id).desc()).limit(100)))
