"""How much the bot may do alone, and its track record, by which Legal decides that."""

from dataclasses import dataclass

from sqlmodel import Session, col, func, select

from governance.policy import playbook_history
from governance.policy.kill_switch import is_paused
from governance.policy.legal_systems import legal_systems
from governance.policy.permissions import Actor, Refusal, require_approver
from governance.record.store import Transaction, controls
from governance.record.tables import Case, Reading, State, Version
from schemas.review import Review

SHADOW, ADVISE, CLEAR = LEVELS = (0, 1, 2)
MIN_CONFIDENCE = 0.9
# Of harmful edits to standard NDAs, the share that the engine still calls standard. docs/accuracy.md has the method.
HARMFUL_EDITS_CLEARED = 0.05
DOUBTED = ("changes", "rejected", "overturned")


def is_clearable(review: Review) -> bool:
    """Whether level 2 may clear this document. The test reads no setting and no playbook, so none can loosen it."""
    return (
        review.route == "standard"
        and review.kind == "commercial"
        and not review.findings
        and not review.unread
        and review.new_sentences == 0
        and review.facts.mutual is True
        and review.facts.governing_law in legal_systems()["us"]
        and review.our_party is not None
        and (review.confidence or 0) >= MIN_CONFIDENCE
    )


def may_clear(db: Session, case: Case, version: Version, review: Review) -> bool:
    """Whether to clear it now. Call this in the transaction that clears, since things may change during a read."""
    return (
        controls(db).level == CLEAR
        and not is_paused(db)
        and case.current == version.position
        and case.state in (State.READING, State.OPEN)
        and not (case.needs_lawyer or case.claimed_by or case.shared or case.own_paper or version.role == "legal_edit")
        and is_clearable(review)
        and review.playbook_version == playbook_history.current_version(db)
        and not _doubted_before(db, version)
    )


def _doubted_before(db: Session, version: Version) -> bool:
    """Whether Legal turned this same file down before. Sending it in again must not get round that."""
    same_file = select(Version.id).where(Version.sha256 == version.sha256, col(Version.outcome).in_(DOUBTED))
    return db.exec(same_file).first() is not None


def is_shadowed(db: Session, version: Version) -> bool:
    """Whether only Legal may see the review. The reason why a file was not reviewed is always shown."""
    read_in_shadow = db.exec(select(Reading.shadow).where(Reading.version_id == version.id)).first()
    return version.route != "rejected" and bool(read_in_shadow or controls(db).level == SHADOW)


def set_level(tx: Transaction, actor: Actor, level: int, company: tuple[str, ...]) -> None:
    require_approver(actor, "change autonomy")
    require_possible(level, company)
    _step(tx, level, "set")


def require_possible(level: int, company: tuple[str, ...]) -> None:
    if level == CLEAR and not company:
        raise Refusal("Level 2 needs FIRSTREAD_COMPANY, so that I can tell whether we are a party.")


def step_down(tx: Transaction) -> bool:
    if controls(tx.db).level != CLEAR:
        return False
    _step(tx, ADVISE, "overturned")
    return True


def _step(tx: Transaction, level: int, cause: str) -> None:
    switches = controls(tx.db)
    tx.log("autonomy.changed", before=switches.level, level=level, cause=cause)
    switches.level = level


@dataclass(frozen=True)
class TrackRecord:
    read: int
    would_clear: int
    approved: int
    not_approved: int


def track_record(db: Session) -> TrackRecord:
    read = db.exec(select(func.count()).where(col(Version.route).in_(("standard", "review", "escalate")))).one()
    by_outcome = select(Version.outcome, func.count()).where(Version.clearable).group_by(col(Version.outcome))
    counts = dict(db.exec(by_outcome).all())
    return TrackRecord(
        read=read,
        would_clear=sum(counts.values()),
        approved=counts.get("approved", 0) + counts.get("confirmed", 0),
        not_approved=sum(counts.get(outcome, 0) for outcome in DOUBTED),
    )
