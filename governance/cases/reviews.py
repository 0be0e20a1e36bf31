"""Record a version's review and move its case on, or hold the version unread while the bot is paused."""

from enum import Enum, auto
from typing import Any

from sqlmodel import Session, col, select

from governance.cases import decisions, lookup, negotiation, own_paper, register
from governance.cases.deadlines import move
from governance.policy import playbook_history
from governance.policy.autonomy import SHADOW, is_clearable
from governance.record.replay import digest
from governance.record.store import Transaction, controls
from governance.record.tables import Case, Flag, Reading, State, Version
from schemas.comparison import Comparison
from schemas.review import Review

_STAGES = {"ClauseMap": "extractor", "DraftPayload": "analyzer", "AdversaryReview": "adversary", "Verdict": "critic"}


class Routed(Enum):
    """Where a review sent its case."""

    # The case was decided, or got a newer version, during the review.
    NOWHERE = auto()
    BACK_TO_SENDER = auto()
    AS_LEGALS_EDIT = auto()
    TO_LEGAL = auto()
    CLEARED = auto()
    AS_APPROVED_TEMPLATE = auto()


def is_wanted(case: Case, version: Version) -> bool:
    return not (version.route or case.purged)


def route(
    tx: Transaction,
    case: Case,
    version: Version,
    review: Review,
    comparison: Comparison | None,
    spot_check: bool,
    for_legal_only: bool = False,
) -> Routed:
    case.needs_lawyer |= negotiation.has_run_out(review) and case.current == version.position
    shadow = for_legal_only or controls(tx.db).level == SHADOW
    _record(tx, case, version, review, comparison.model_dump_json() if comparison else "", shadow)
    if case.current != version.position or case.state not in (State.READING, State.OPEN):
        return Routed.NOWHERE
    if comparison:
        _note_comparison(tx, case, version, comparison)
    unknown_to_legal = case.due_at is None and not lookup.decisions_of(tx.db, case) and not case.needs_lawyer
    bounced = review.route == "rejected" and unknown_to_legal
    if not bounced and version.role == "legal_edit" and case.state == State.READING:
        decisions.send_legal_edit(tx, case, version)
        return Routed.AS_LEGALS_EDIT
    if own_paper.approve(tx, case, version, review):
        return Routed.AS_APPROVED_TEMPLATE
    if decisions.clear(tx, case, version, review, spot_check):
        return Routed.CLEARED
    move(tx, case, State.BOUNCED if bounced else State.OPEN)
    tx.log("case.routed", case, state=case.state, due_at=case.due_at)
    return Routed.BACK_TO_SENDER if bounced else Routed.TO_LEGAL


def unread(db: Session, version: Version, why: str) -> Review:
    """Stands in for the review of a file that we failed to fetch or read."""
    playbook = playbook_history.current(db)
    findings = [playbook.rule("unread_content").finding(explanation=why)]
    return Review(file=version.name, playbook_version=playbook.version, route="review", unread=True, findings=findings)


def refused(db: Session, version: Version, reason: str) -> Review:
    """Stands in for the review of a file that its sender has to fix."""
    in_force = playbook_history.current_version(db)
    return Review(file=version.name, playbook_version=in_force, route="rejected", reason=reason)


def hold(tx: Transaction, case: Case, version: Version) -> bool:
    """Send the file to Legal unread, because the bot is paused. Returns False if there was nothing to do."""
    if version.held or case.purged:
        return False
    version.held = True
    if (case.state, case.current) == (State.READING, version.position):
        move(tx, case, State.OPEN)
    tx.log("review.held", case, position=version.position, state=case.state)
    return True


def to_resume(db: Session) -> list[Version]:
    """The held files that still matter: those not yet sorted, and those that Legal has not decided."""
    held = db.exec(select(Version, Case).join(Case).where(Version.held).order_by(col(Version.id)))
    return [
        version
        for version, case in held
        if version.number is None or (case.state == State.OPEN and case.current == version.position)
    ]


def _record(tx: Transaction, case: Case, version: Version, review: Review, comparison: str, shadow: bool) -> None:
    # Known sentences come from other cases. They are not stored here, where those cases' purges would miss them.
    review = review.with_nearest({})
    reading = Reading(
        version_id=version.id,
        case_id=case.id,
        playbook_version=review.playbook_version,
        shadow=shadow,
        summary=review.model_dump_json(exclude={"document", "handoffs", "provisions", "wording_keys"}),
        comparison=comparison,
        full=review.model_dump_json(),
    )
    tx.db.add(reading)
    version.route, version.clearable, version.held = review.route, is_clearable(review), False
    if case.seconds_to_read is None:
        case.seconds_to_read = (tx.now - case.created_at).total_seconds()
    if version.position == case.current:
        register.note_facts(case, review)
    for rule in {finding.rule for finding in review.findings}:
        flag = Flag(version_id=version.id, case_id=case.id, private=case.private, rule=rule, created_at=tx.now)
        flag.accepted = all(finding.settled for finding in review.findings if finding.rule == rule) or None
        tx.db.add(flag)
    _log_reading(tx, case, version, review, reading)


def _log_reading(tx: Transaction, case: Case, version: Version, review: Review, reading: Reading) -> None:
    for handoff in review.handoffs.in_order():
        tx.log(
            f"stage.{_STAGES[type(handoff).__name__]}",
            case,
            handoff.model_dump_json(),
            position=version.position,
            calls=[call.model_dump() for call in handoff.calls],
            fell_back=handoff.fell_back is not None,
        )
    tx.log(
        "review.recorded",
        case,
        reading.summary,
        position=version.position,
        sha256=version.sha256,
        review_sha256=digest(reading.full),
        rules=[finding.rule for finding in review.findings],
        clauses=review.clause_outcomes(),
        **review.model_dump(
            include={"route", "kind", "confidence", "unread", "playbook", "playbook_version", "engine_version"}
        ),
    )


def _note_comparison(tx: Transaction, case: Case, version: Version, comparison: Comparison) -> None:
    """If their answer to our redline changes other words untracked, a person must see that, standard or not."""
    slipped_in = any(each.kind == "wording" and not each.ask for each in comparison.untracked)
    case.needs_lawyer |= slipped_in and bool(comparison.asks)
    counts: dict[str, Any] = {"changes": len(comparison.substantive), "untracked": len(comparison.untracked)}
    tx.log("version.compared", case, position=version.position, needs_lawyer=case.needs_lawyer, **counts)
