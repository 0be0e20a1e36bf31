"""The asks that were drafted for a version, before a lawyer has chosen among them."""

from sqlmodel import Session, col, select, update

from governance.policy import playbook_history
from governance.record.store import Transaction
from governance.record.tables import Case, Reading, Version
from schemas.redline import ASKS, Ask
from schemas.review import Review


def stored(db: Session, version: Version) -> list[Ask] | None:
    asks = db.exec(select(Reading.drafted_asks).where(Reading.version_id == version.id)).first()
    return None if asks is None else ASKS.validate_json(asks)


def store(tx: Transaction, version_id: int, asks: str) -> None:
    """Does nothing once the case is purged, since its reading has gone."""
    tx.db.exec(update(Reading).where(col(Reading.version_id) == version_id).values(drafted_asks=asks))


def sender_may_send(db: Session, version: Version, review: Review | None, asks: list[Ask] | None) -> bool:
    """Whether the sender may send every fix without Legal. Sending only some would imply that the rest is fine.

    Until the asks are drafted, `asks` is None and the playbook alone decides.
    """
    if review is None or review.route != "review" or review.kind == "other":
        return False
    if asks is None:
        allowed = {rule.id for rule in playbook_history.used_for(db, version).rules if rule.self_serve}
    else:
        allowed = {rule for ask in asks for rule in ask.rules} if all(ask.self_serve for ask in asks) else set()
    to_fix = {finding.rule for finding in review.findings if not finding.settled}
    return bool(to_fix) and to_fix <= allowed


def keep_with_a_lawyer(case: Case) -> None:
    """Stop the bot from clearing this case. No rule checks a lawyer's own ask, so it can't tell when that is met."""
    case.needs_lawyer = True
