"""Make the marked-up copy and the redline, and queue them for their readers."""

from uuid import uuid4

from bot.desk import outbox
from bot.desk.desk import Desk
from bot.desk.jobs.drafting import asks_for, draft_ahead
from bot.desk.views import notices
from bot.desk.views.words import label
from governance.cases import decisions, lookup
from governance.policy.autonomy import is_shadowed
from governance.record import posts
from governance.record.store import Transaction
from governance.record.tables import Case, State, Version
from pipeline.outputs.markup import marked_up_copy
from pipeline.outputs.redline import left_out, write_redline
from schemas.document import File
from schemas.redline import ASKS
from schemas.review import Review

_REDLINE_STATES = (State.OPEN, State.CHANGES)


def order_redline(
    desk: Desk, tx: Transaction, case: Case, version: Version, to: str, keep_comments: bool = False
) -> None:
    tx.log("redline.requested", case, position=version.position, to=to, keep_comments=keep_comments)
    desk.jobs.enqueue(tx, "redline", case.ref, version.id, to, uuid4().hex, keep_comments)


def mark_up(desk: Desk, version_id: int) -> None:
    file, review = _load(desk, version_id)
    if file is None or review is None:
        return
    draft_ahead(desk, version_id)
    copy = desk.parser.call(marked_up_copy, file, review)
    # Only files are added, so no message needs to be drawn again.
    with desk.store.write() as tx:
        case, version = lookup.case_and_version(tx.db, version_id)
        caption = f"Our notes on {label(case, version)}: internal, do not forward"
        if case.purged or version.deleted or posts.first(tx.db, case_id=case.id, body=caption):
            return
        file_id = outbox.keep(tx, copy, case)
        for readers in ("legal",) if is_shadowed(tx.db, version) else ("thread", "legal"):
            outbox.attach(tx, case, readers, file_id, caption, position=version.position)
        desk.jobs.enqueue(tx, "send_files", case.ref, case.ref)


def redline(desk: Desk, version_id: int, to: str, token: str, keep_comments: bool = False) -> None:
    """Write the redline: for the sender's thread with the chosen asks, or for Legal as a draft with all of them."""
    file, review = _load(desk, version_id)
    if file is None or review is None or review.document is None:
        return
    with desk.store.read() as db:
        _, version = lookup.case_and_version(db, version_id)
        chosen = version.asks
        asks = ASKS.validate_json(chosen or "[]") if to == "thread" else asks_for(desk, db, version)
    if not asks:
        return
    written = desk.parser.call(write_redline, file, review.document, asks, keep_comments)
    if to == "legal":
        written = written._replace(warnings=(*written.warnings, *left_out(review, asks)))
    with desk.write() as tx:
        case, version = lookup.case_and_version(tx.db, version_id)
        caption = f"{'Draft redline' if to == 'legal' else 'Redline'} of {label(case, version)}"
        if case.purged or posts.first(tx.db, token=token):
            return
        if to == "thread":
            # Legal may have decided otherwise while it was being written.
            if version.asks != chosen or case.current != version.position or case.state not in _REDLINE_STATES:
                return
            decisions.note_asks(tx, case, version, ASKS.dump_json(written.asks).decode())
        outbox.notify(
            tx, case, to, notices.cover_note(case, version, written, draft=to == "legal"), position=version.position
        )
        outbox.attach(
            tx, case, to, outbox.keep(tx, written.file, case), caption, token=token, position=version.position
        )


def give_up_on_redline(desk: Desk, version_id: int, to: str, _token: str, _keep_comments: bool = False) -> None:
    with desk.write() as tx:
        case, _ = lookup.case_and_version(tx.db, version_id)
        for readers in {to, "legal"}:
            outbox.notify(tx, case, readers, notices.no_redline(case))


def _load(desk: Desk, version_id: int) -> tuple[File | None, Review | None]:
    with desk.store.read() as db:
        _, version = lookup.case_and_version(db, version_id)
        return lookup.file_of(db, version.file_id), lookup.review_of(db, version)
