"""What a case's earlier rounds mean for a returned version: the points that Legal dropped, and the next position."""

from sqlmodel import Session

from governance.cases import feedback, lookup
from governance.policy import playbook_history
from governance.policy.routing import is_hard
from governance.record.tables import Case, Version
from schemas.findings import Finding, worst_first
from schemas.playbook import Playbook
from schemas.redline import ASKS
from schemas.review import Review

# These rules are about the file itself, so Legal's view of an earlier file does not carry over.
_ABOUT_THE_FILE = ("hidden_text", "unread_content", "tracked_changes")

# A rule, whom it binds, and the sentences that it rests on. A clause that has changed is a new point.
Point = tuple[str, str | None, frozenset[str]]


def after_earlier_rounds(db: Session, case: Case, version: Version, review: Review) -> Review:
    """Turn the points that Legal has settled into notes. They still keep the NDA from being standard."""
    earlier = [each for each in lookup.versions_of(db, case) if each.number and each.position < version.position]
    if not earlier or not review.findings or review.unread:
        return review
    dropped = {point for each in earlier for point in _dropped_from(db, each)}
    rounds = [{rule for ask in ASKS.validate_json(each.asks or "[]") for rule in ask.rules} for each in earlier]
    playbook, findings = playbook_history.named(db, review.playbook_version), []
    for finding in review.findings:
        times_asked = sum(finding.rule in asked for asked in rounds)
        if _point(finding, review) in dropped:
            findings.append(_settled(finding, "dropped"))
        elif times_asked and finding.positions and finding.fallback:
            findings.append(_next_position(finding, times_asked, playbook))
        else:
            findings.append(finding)
    still_open = {finding.rule for finding in findings if not finding.settled}
    settled = {finding.rule for finding in findings if finding.severity == "note"} - still_open
    return review.model_copy(
        update={
            "findings": worst_first(findings),
            "route": "review" if review.route == "escalate" and not is_hard(findings) else review.route,
            "combinations": [each for each in review.combinations if settled.isdisjoint(each.rules)],
        }
    )


def has_run_out(review: Review) -> bool:
    """Whether the counterparty has refused a rule's last position."""
    return any(each.positions and each.positions.to_offer is None and not each.settled for each in review.findings)


def _dropped_from(db: Session, version: Version) -> list[Point]:
    """The points that Legal dropped, by leaving them out of a request for changes or by marking them wrong."""
    waived = version.outcome == "changes"
    rules = {f.rule for f in feedback.flags_of(db, version) if f.feedback == "wrong" or (waived and f.accepted)}
    review = lookup.review_of(db, version) if rules else None
    if review is None:
        return []
    return [_point(each, review) for each in review.findings if each.rule in rules - set(_ABOUT_THE_FILE)]


def _point(finding: Finding, review: Review) -> Point:
    clauses = review.handoffs.clause_map.clauses if review.handoffs.clause_map else []
    texts = [clause.text for clause in clauses if clause.id in finding.clause_ids] or [finding.quote or ""]
    return finding.rule, finding.binds, frozenset(" ".join(text.lstrip("0123456789. ").split()) for text in texts)


def _next_position(finding: Finding, refused: int, playbook: Playbook) -> Finding:
    assert finding.positions
    if finding.positions.met:
        return _settled(finding, "position")
    positions = playbook.rule(finding.rule).positions
    to_offer = refused + 1 if refused < len(positions) else None
    return finding.model_copy(
        update={
            "positions": finding.positions.model_copy(update={"to_offer": to_offer}),
            "fallback": positions[min(refused, len(positions) - 1)],
            "ask": finding.ask if to_offer else "They have refused our wording, so Legal decides.",
        }
    )


def _settled(finding: Finding, how: str) -> Finding:
    return finding.model_copy(update={"settled": how, "severity": "note", "ask": "", "fallback": ""})
