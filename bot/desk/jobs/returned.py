"""A file in a case's thread: their revision, Legal's own edit, the signed copy, or background."""

from typing import NamedTuple

from bot.desk import outbox
from bot.desk.desk import Desk
from bot.desk.jobs.documents import Read, document_of
from bot.desk.messages import Message
from bot.desk.views import notices
from governance.cases import intake, lookup, returns
from governance.cases.returns import Filed
from governance.record.store import Transaction
from governance.record.tables import Case, State, Version
from pipeline.forms import with_terms
from pipeline.outputs.compare import compare_versions, with_playbook_view
from pipeline.outputs.compare.signatures import UNNAMED
from pipeline.terms.sides import our_party
from schemas.comparison import Comparison
from schemas.document import Document, File, Rejected
from schemas.handoffs import Party
from schemas.redline import ASKS
from schemas.review import Review


class Awaited(NamedTuple):
    side: str
    names: list[str]


class CaseMoved(Exception):
    """The case changed during the comparison, so the job must run again."""


def sort(desk: Desk, case: Case, version: Version, file: File, read: Read, said_to_be: str) -> None:
    if version.role != "unsorted":
        return
    with desk.store.read() as db:
        current = lookup.version_of(db, case)
    by_legal = version.sender != case.submitter and desk.actor(version.sender).approver
    try:
        read(file)
    except Rejected as error:
        with desk.write() as tx:
            case, version = _reload(tx, case, version)
            intake.sort_file(tx, case, version, "background")
            outbox.notify(tx, case, "thread", notices.not_read(file.name, str(error)))
        return
    if not said_to_be and _took_as_terms(desk, case, version, read(file)):
        return
    comparison = _compare(desk, current, file, read, by_legal)
    relation = said_to_be or returns.relation_of(case, comparison)
    same_words = current.sha256 == version.sha256 or (comparison is not None and comparison.same_words)
    with desk.write() as tx:
        case, version = _reload(tx, case, version)
        if version.role == "unsorted" and not case.purged:
            # A person who calls it the signed copy can see a signature that is a picture.
            file_as(tx, case, version, relation, same_words, None if said_to_be else _awaited(desk, comparison))


def _took_as_terms(desk: Desk, case: Case, version: Version, document: Document) -> bool:
    with desk.store.read() as db:
        current = lookup.version_of(db, case)
        review, cover = lookup.review_of(db, current), lookup.file_of(db, current.file_id)
    if not (case.state in (State.OPEN, State.CHANGES) and cover and review and review.document):
        return False
    if review.document.terms_name or not with_terms(review.document, [document], []).terms_name:
        return False
    with desk.write() as tx:
        case, version = _reload(tx, case, version)
        if version.role == "unsorted" and not case.purged:
            desk.jobs.enqueue(tx, "read", case.ref, returns.add_terms(tx, case, version, cover).id, "")
    return True


def _awaited(desk: Desk, comparison: Comparison | None) -> Awaited | None:
    if comparison is None or not comparison.awaiting:
        return None
    names, company = comparison.awaiting, desk.settings.company_names
    if comparison.signatures != 1 or len(names) != 1 or names == [UNNAMED] or not company:
        return Awaited("someone", names)
    return Awaited("us" if our_party([Party(name=names[0])], company) else "them", names)


def file_as(
    tx: Transaction,
    case: Case,
    version: Version,
    relation: str,
    same_words: bool = False,
    awaited: Awaited | None = None,
) -> None:
    match returns.file_as(tx, case, version, relation, same_words, awaited.side if awaited else None):
        case Filed.HALF_SIGNED if awaited:
            outbox.notify(tx, case, "thread", notices.half_signed(case, version, awaited.names))
        case Filed.UNSURE:
            outbox.notify(tx, case, "thread", notices.which_is_it(case, version))
        case Filed.SIGNED:
            outbox.notify(tx, case, "thread", notices.signed(case))
        case Filed.BACKGROUND:
            outbox.notify(tx, case, "thread", notices.kept(case, version, same_words))
        case Filed.SIGNED_WITH_CHANGES:
            outbox.notify(tx, case, "thread", notices.signed_copy_differs(case))
        case Filed.DIFFERS_FROM_SIGNED:
            _tell_both(tx, case, version, notices.differs_from_signed(case, version))
        case Filed.SIGNED_TOO_SOON:
            _tell_both(tx, case, version, notices.signed_too_soon(case))


def _tell_both(tx: Transaction, case: Case, version: Version, message: Message) -> None:
    for readers in ("thread", "legal"):
        outbox.notify(tx, case, readers, message)
    if version.file_id:
        outbox.attach(tx, case, "legal", version.file_id, f"{case.ref}: the file from its thread")


def _reload(tx: Transaction, seen: Case, version: Version) -> tuple[Case, Version]:
    case, version = lookup.case_and_version(tx.db, version.id)
    if (case.state, case.current) != (seen.state, seen.current):
        raise CaseMoved
    return case, version


def against_previous(
    desk: Desk, case: Case, version: Version, file: File, read: Read, review: Review
) -> Comparison | None:
    with desk.store.read() as db:
        numbered = {each.number: each for each in lookup.versions_of(db, case) if each.number}
    previous = numbered.get((version.number or 0) - 1)
    if previous is None or previous.route == "rejected" or version.role == "with_terms":
        return None
    comparison = _compare(desk, previous, file, read, version.role == "legal_edit")
    with desk.store.read() as db:
        return comparison and with_playbook_view(comparison, review, lookup.summary_of(db, previous))


def _compare(desk: Desk, older: Version, file: File, read: Read, by_legal: bool) -> Comparison | None:
    old = document_of(desk, older, read)
    try:
        new = read(file)
    except Rejected:
        return None
    if old is None or not old.text.strip() or not new.text.strip():
        return None
    asks = ASKS.validate_json(older.asks) if older.asks and older.outcome in (None, "changes") else []
    return desk.parser.call(compare_versions, old, new, file, asks, by_legal)
