"""Decide, clear, claim, reopen, withdraw and sign. Each checks the case as it is inside its own transaction."""

from datetime import date, datetime

from sqlmodel import Session

from governance.cases import feedback, known_wording, register
from governance.cases.deadlines import is_overdue, move, set_deadline, start_clock
from governance.cases.lookup import decisions_of, review_of, version_of
from governance.policy import autonomy
from governance.policy.permissions import Actor, Refusal, require_approver, require_decider, require_submitter
from governance.record.store import Transaction
from governance.record.tables import Case, Decision, State, Version
from schemas.review import Review

_STATE_AFTER = {"approved": State.APPROVED, "changes": State.CHANGES, "rejected": State.REJECTED}
_UNDECIDED = (State.READING, State.OPEN, State.BOUNCED)


class AlreadyDecided(Refusal):
    def __init__(self, decision: Decision) -> None:
        super().__init__("It has already been decided.")
        self.decision = decision


class Claimed(Refusal):
    def __init__(self, claimant: str) -> None:
        super().__init__("Another approver has claimed it.")
        self.claimant = claimant


def decide(
    tx: Transaction,
    actor: Actor,
    case: Case,
    position: int,
    outcome: str,
    reason: str = "",
    waived: frozenset[str] = frozenset(),
) -> Decision:
    """Record a lawyer's decision. `waived` holds the rules that a request for changes does not ask to fix."""
    version = awaiting(tx.db, tx.now, actor, case, position, is_decidable(tx.db, case))
    if outcome != "approved":
        _require_reason(reason)
        # If Legal objects to more than the bot found, the bot can't tell when that is fixed, so it may not clear it.
        case.needs_lawyer |= outcome == "rejected" or version.route not in ("review", "escalate")
    feedback.note_outcome(tx, version, waived, everything=outcome == "approved")
    # A signed NDA that was reopened is still signed.
    signed = _was_signed(tx.db, case, since=position)
    state = State.SIGNED if signed and outcome == "approved" else _STATE_AFTER[outcome]
    return _conclude(tx, case, version, outcome, state, reason)


def is_self_served(case: Case, version: Version) -> bool:
    """Whether the sender took the redline for this version, with no lawyer's decision."""
    return case.state == State.CHANGES and case.current == version.position and version.outcome is None


def is_decidable(db: Session, case: Case) -> bool:
    return case.state == State.OPEN or is_self_served(case, version_of(db, case))


def take_redline(tx: Transaction, case: Case, position: int, asks: str) -> Version:
    """The sender takes the redline. The clock stops until the counterparty answers, and Legal may still decide."""
    version = require_current(tx.db, case, position)
    if is_self_served(case, version):
        raise Refusal("The redline is already in the thread.")
    if case.state != State.OPEN or case.needs_lawyer or case.claimed_by:
        raise Refusal("Legal has taken this one up, so wait for them to send you the redline.")
    move(tx, case, State.CHANGES)
    tx.log("redline.taken", case, position=position, state=case.state)
    note_asks(tx, case, version, asks)
    return version


def note_asks(tx: Transaction, case: Case, version: Version, asks: str) -> None:
    version.asks = asks
    tx.log("asks.chosen", case, asks, position=version.position)


def send_legal_edit(tx: Transaction, case: Case, version: Version) -> None:
    """Record a lawyer's own edit of the file as their request for changes."""
    case.needs_lawyer = True
    _conclude(tx, case, version, "changes", State.CHANGES, by=version.sender)


def clear(tx: Transaction, case: Case, version: Version, review: Review, spot_check: bool) -> bool:
    if not autonomy.may_clear(tx.db, case, version, review):
        return False
    # An approval that this rests on may have been reopened during the read.
    if (sources := known_wording.taught_by(tx.db, review.wording_keys)) is None:
        return False
    tx.log("wording.recognised", case, position=version.position, **sources)
    _conclude(tx, case, version, "cleared", State.APPROVED)
    case.cleared = True
    if spot_check:
        case.spot_check = True
        start_clock(tx, case)
        tx.log("spot_check.opened", case, position=version.position)
    return True


def approve_beforehand(tx: Transaction, case: Case, version: Version, approver: str, reason: str) -> None:
    """Approve a filled-in template in the name of the lawyer who approved that template."""
    _conclude(tx, case, version, "approved", State.APPROVED, reason, by=approver)


def confirm(tx: Transaction, actor: Actor, case: Case, position: int) -> Decision:
    version = awaiting(tx.db, tx.now, actor, case, position, case.spot_check)
    feedback.note_outcome(tx, version, frozenset(), everything=True)
    return _conclude(tx, case, version, "confirmed", State(case.state))


def reopen(tx: Transaction, actor: Actor, case: Case, position: int, reason: str) -> Decision:
    """Reopen a decided case. If the bot had cleared it, the outcome is "overturned"."""
    require_approver(actor, "reopen a case")
    version = require_current(tx.db, case, position)
    if case.state in _UNDECIDED or not case.platform:
        raise Refusal("There is no decision to reopen.")
    if case.purged:
        raise Refusal("Its files were purged. Ask for the NDA to be sent in again.")
    _require_reason(reason)
    outcome = "overturned" if case.cleared else "reopened"
    move(tx, case, State.OPEN)
    case.needs_lawyer, case.cleared = True, False
    return _record(tx, case, version, outcome, reason)


def claim(tx: Transaction, actor: Actor, case: Case, position: int) -> None:
    awaiting(tx.db, tx.now, actor, case, position, case.state == State.OPEN or case.spot_check)
    case.claimed_by = actor.person
    tx.log("case.claimed", case)


def release(tx: Transaction, actor: Actor, case: Case) -> None:
    if case.claimed_by != actor.person:
        raise Refusal("Only the approver who claimed it can release it.")
    case.claimed_by = None
    tx.log("case.released", case)


def withdraw(tx: Transaction, actor: Actor, case: Case) -> Decision:
    require_submitter(actor, case, "withdraw it")
    if case.state in (State.SIGNED, State.REJECTED, State.WITHDRAWN):
        raise Refusal("This case is already closed, so it can't be withdrawn.")
    move(tx, case, State.WITHDRAWN)
    return _record(tx, case, version_of(tx.db, case), "withdrawn")


def withdraw_if_undecided(tx: Transaction, case: Case, reason: str) -> None:
    if case.state in _UNDECIDED:
        move(tx, case, State.WITHDRAWN)
        _record(tx, case, version_of(tx.db, case), "withdrawn", reason)


def ask_for_lawyer(tx: Transaction, actor: Actor, case: Case) -> None:
    require_submitter(actor, case, "ask for a lawyer")
    if case.state in (State.OPEN, State.READING) and case.needs_lawyer:
        raise Refusal("A lawyer already has it.")
    if case.purged or not (case.state in _UNDECIDED or (case.state == State.APPROVED and case.cleared)):
        raise Refusal("It is no longer waiting for a decision. Ask an approver to reopen it.")
    case.needs_lawyer, case.cleared = True, False
    if case.state != State.READING:
        move(tx, case, State.OPEN)
    tx.log("lawyer.requested", case, state=case.state)


def add_details(tx: Transaction, actor: Actor, case: Case, purpose: str, deadline: date | None) -> None:
    require_submitter(actor, case, "add the deal's details")
    if case.purged:
        raise Refusal("This case was purged.")
    case.purpose = purpose
    tx.log("details.added", case, purpose, deadline=deadline)
    set_deadline(tx, case, deadline)


def record_signed(tx: Transaction, case: Case, copy: Version, review: Review | None) -> Decision:
    """File the signed copy. A spot check that is still open stays open."""
    case.state = State.SIGNED
    register.note_signing(tx, case, review)
    return _record(tx, case, copy, "signed", by=copy.sender)


def require_current(db: Session, case: Case, position: int) -> Version:
    if position != case.current:
        raise Refusal("A newer version has arrived, so this one can no longer be decided. Use the newest message.")
    return version_of(db, case)


def awaiting(db: Session, now: datetime, actor: Actor, case: Case, position: int, is_open: bool) -> Version:
    """The version that awaits this person's decision. Refuses if they may not decide it now."""
    require_approver(actor, "decide")
    version = require_current(db, case, position)
    require_decider(actor, case, version)
    if not is_open:
        decided = [decision for decision in decisions_of(db, case) if decision.position >= position]
        raise AlreadyDecided(decided[-1]) if decided else Refusal("It is not waiting for a decision.")
    if case.claimed_by and case.claimed_by != actor.person and not is_overdue(case, now):
        raise Claimed(case.claimed_by)
    return version


def _was_signed(db: Session, case: Case, since: int = 0) -> bool:
    return any(each.outcome == "signed" and each.position >= since for each in decisions_of(db, case))


def _require_reason(reason: str) -> None:
    if not reason.strip():
        raise Refusal("Give a reason.")


def _conclude(
    tx: Transaction, case: Case, version: Version, outcome: str, state: State, reason: str = "", by: str = ""
) -> Decision:
    move(tx, case, state)
    if state == State.APPROVED and not _was_signed(tx.db, case):
        register.note_duty(tx, case, review_of(tx.db, version))
    if case.seconds_to_decide is None:
        case.seconds_to_decide = (tx.now - case.created_at).total_seconds()
    return _record(tx, case, version, outcome, reason, by)


def _record(tx: Transaction, case: Case, version: Version, outcome: str, reason: str = "", by: str = "") -> Decision:
    by = by or tx.by
    if outcome not in ("withdrawn", "reopened"):
        version.outcome = outcome
    # Only a lawyer's approval adds to the known wording, so the bot's own mistakes can't spread.
    if outcome in ("approved", "confirmed") and by == tx.by:
        known_wording.note_approval(tx, case, version)
    elif outcome in ("reopened", "overturned"):
        known_wording.withdraw_case(tx, case)
    tx.log(f"case.{outcome}", case, reason, position=version.position, sha256=version.sha256, state=case.state, by=by)
    return tx.add(
        Decision(case_id=case.id, position=version.position, outcome=outcome, by=by, at=tx.now, reason=reason)
    )
