"""A case on our own template. Legal's approval of the template covers the case's first version only."""

from governance.cases import decisions
from governance.policy import templates
from governance.record.store import Transaction
from governance.record.tables import Case, State, Template, Version
from schemas.review import Review


def note_issued(tx: Transaction, case: Case, template: Template, within_limits: bool) -> None:
    case.own_paper, case.paper_approval = True, templates.approval_mark(template) if within_limits else ""
    tx.log("paper.issued", case, template.name, approval=case.paper_approval)


def approve(tx: Transaction, case: Case, version: Version, review: Review) -> bool:
    """Approve the filled-in template, if its approval still stands: it may have been withdrawn during the read."""
    untouched = version.position == case.current == 1 and case.state == State.READING and not case.needs_lawyer
    as_approved = review.form is not None and not (review.form.changes or review.unread)
    if not (case.paper_approval and untouched and as_approved):
        return False
    for template in templates.registered(tx.db):
        if template.approved_by and templates.approval_mark(template) == case.paper_approval:
            reason = f"It is our template {template.name}, filled in within the limits that Legal approved."
            decisions.approve_beforehand(tx, case, version, template.approved_by, reason)
            return True
    return False


def stands_on_template(case: Case, version: Version) -> bool:
    """Whether this version is approved only through its template, so that its findings need not be shown."""
    is_approved = case.state in (State.APPROVED, State.SIGNED) and not case.needs_lawyer
    return bool(case.paper_approval) and version.position == 1 and is_approved
