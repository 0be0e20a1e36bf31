"""Draft a version's asks (the changes to request) in advance, since drafting is too slow for opening a form."""

from bot.desk.desk import Desk
from governance.cases import drafts, lookup
from governance.policy import playbook_history
from governance.record.store import Session
from governance.record.tables import Version
from pipeline.outputs.redline import Us, draft_asks
from schemas.redline import ASKS, Ask


def asks_for(desk: Desk, db: Session, version: Version) -> list[Ask]:
    """The version's asks, as stored, or else drafted now under the playbook that it was read under."""
    if (stored := drafts.stored(db, version)) is not None:
        return stored
    review = lookup.review_of(db, version)
    if review is None or review.document is None or review.unread or not review.findings:
        return []
    us = Us(desk.settings.company_names, desk.settings.company_address)
    return draft_asks(review, playbook_history.used_for(db, version), us)


def draft_ahead(desk: Desk, version_id: int) -> None:
    with desk.store.read() as db:
        case, version = lookup.case_and_version(db, version_id)
        asks, review = asks_for(desk, db, version), lookup.summary_of(db, version)
        before, after = (drafts.sender_may_send(db, version, review, each) for each in (None, asks))
    with desk.write() as tx:
        drafts.store(tx, version_id, ASKS.dump_json(asks).decode())
        if before != after:
            # Drafting has changed whether the verdict may offer the redline, so it is drawn again.
            tx.lines.add(case.ref)
