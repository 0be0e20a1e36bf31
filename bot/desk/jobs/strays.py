"""A signed copy that was sent outside its case's thread."""

from contextlib import suppress

from bot.desk.audience import known_in
from bot.desk.desk import Desk
from governance.cases import lookup, register, signing
from governance.policy.kill_switch import is_paused
from governance.record.tables import Case, Upload
from pipeline.outputs.compare import compare_versions
from pipeline.reading.isolated import Unreadable
from schemas.document import File, Rejected

_MOST_COMPARED = 3


def case_signed_by(desk: Desk, upload: Upload, file: File) -> Case | None:
    """The case that awaits a signed copy from this sender, and whose approved wording this file matches."""
    with desk.store.read() as db:
        awaiting = [] if is_paused(db) else signing.awaiting_copy_from(db, upload.sender)
    if not (awaiting := known_in(desk, awaiting, upload.sender, upload.conversation, upload.private)):
        return None
    with suppress(Rejected, Unreadable):
        document = desk.parser.read(file)
        opening = register.search_key(document.text[:3000])
        named = [case for case in awaiting if all(party in opening for party in case.search_key.split(" | "))]
        for case in named[:_MOST_COMPARED]:
            with desk.store.read() as db:
                review = lookup.review_of(db, lookup.version_of(db, case))
            if review and review.document:
                comparison = desk.parser.call(compare_versions, review.document, document)
                if comparison.relation == "signed_copy" and comparison.same_words:
                    return case
    return None
