"""What Legal makes of each finding: right or wrong, and accepted or not."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from sqlmodel import Session, col, func, select

from governance.cases import key_terms, known_wording
from governance.policy.permissions import Actor, Refusal, require_approver
from governance.record.store import Transaction
from governance.record.tables import Case, Flag, Version
from schemas.playbook import Playbook

LAWYERS_OUTCOMES = ("approved", "changes", "rejected", "confirmed", "overturned")
PRECEDENT_WINDOW = 8
# The digest proposes a change once Legal has accepted a rule this often, and in this share of the window.
WAVED_TIMES, WAVED_SHARE = 5, 0.8


def flags_of(db: Session, version: Version) -> list[Flag]:
    return list(db.exec(select(Flag).where(Flag.version_id == version.id).order_by(col(Flag.rule))))


def correct(
    tx: Transaction, actor: Actor, case: Case, version: Version, wrong: set[str], missed: set[str], note: str
) -> None:
    """Replaces any earlier feedback on this version."""
    require_approver(actor, "correct the findings")
    if version.route is None or case.purged:
        raise Refusal("I have not read this version, so it has no findings to correct.")
    flags = flags_of(tx.db, version)
    found = {flag.rule for flag in flags if flag.feedback != "missed"}
    for flag in flags:
        if flag.rule in found:
            flag.feedback = "wrong" if flag.rule in wrong else None
        elif flag.rule not in missed:
            tx.db.delete(flag)
    for rule in missed - {flag.rule for flag in flags}:
        where: dict[str, Any] = {"version_id": version.id, "case_id": case.id, "private": case.private}
        tx.db.add(Flag(rule=rule, feedback="missed", created_at=tx.now, **where))
    case.needs_lawyer |= bool(missed - found)
    known_wording.note_correction(tx, case, version)
    if version.position == case.current:
        case.findings = key_terms.as_findings((found - wrong) | (missed - found))
    facts = {"position": version.position, "wrong": sorted(wrong & found), "missed": sorted(missed - found)}
    tx.log("feedback.given", case, note, **facts)


def note_outcome(tx: Transaction, version: Version, waived: frozenset[str], everything: bool) -> None:
    for flag in flags_of(tx.db, version):
        # A finding settled in an earlier round stays accepted, although the form never offered to waive it.
        settled = bool(flag.accepted and not flag.decided_at)
        flag.accepted, flag.decided_at = everything or flag.rule in waived or settled, tx.now


@dataclass(frozen=True)
class Precedent:
    accepted: int
    times: int


def precedent(db: Session, rule: str, other_than: int = 0) -> Precedent:
    """How often Legal accepted this rule lately. Private cases are left out, since a count would reveal them."""
    recent = (
        select(Flag.accepted)
        .where(Flag.rule == rule, col(Flag.decided_at).is_not(None), Flag.case_id != other_than)
        .where(col(Flag.private).is_(False), col(Flag.feedback).is_distinct_from("wrong"))
        .order_by(col(Flag.decided_at).desc())
        .limit(PRECEDENT_WINDOW)
    )
    outcomes = db.exec(recent).all()
    return Precedent(sum(map(bool, outcomes)), len(outcomes))


@dataclass(frozen=True)
class Proposal:
    rule: str
    precedent: Precedent
    # How many past NDAs had this as their only finding.
    would_be_standard: int


def proposals(db: Session, playbook: Playbook) -> list[Proposal]:
    precedents = {rule.id: precedent(db, rule.id) for rule in playbook.active_rules}
    waved = {r: p for r, p in precedents.items() if p.accepted >= max(WAVED_TIMES, WAVED_SHARE * p.times)}
    if not waved:
        return []
    lone_flags = (
        select(func.min(Flag.rule))
        .where(col(Flag.private).is_(False))
        .group_by(col(Flag.version_id))
        .having(func.count() == 1)
    )
    alone = Counter(db.exec(lone_flags))
    return [Proposal(rule, found, alone[rule]) for rule, found in waved.items()]


def labels(db: Session) -> dict[int, set[str]]:
    """For each version that a lawyer decided or corrected, the rules that really fire."""
    judged = select(Version.id).where(
        col(Version.route).in_(("standard", "review", "escalate")),
        col(Version.outcome).in_(LAWYERS_OUTCOMES)
        | col(Version.id).in_(select(Flag.version_id).where(col(Flag.feedback).is_not(None))),
    )
    rules: dict[int, set[str]] = defaultdict(set)
    for version_id, rule in db.exec(
        select(Flag.version_id, Flag.rule).where(col(Flag.feedback).is_distinct_from("wrong"))
    ):
        rules[version_id].add(rule)
    return {version_id: rules[version_id] for version_id in db.exec(judged)}
