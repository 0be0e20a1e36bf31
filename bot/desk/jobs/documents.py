"""Get from a case's files to documents: cover pages with their terms, and our own templates."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache

from bot.desk.desk import Desk
from governance.cases import lookup
from governance.policy import templates
from governance.policy.kill_switch import is_paused
from governance.record.tables import Case, Version
from pipeline.forms import pair_covers, with_terms
from pipeline.outputs.compare import compare_versions
from schemas.document import Document, File, Rejected

Read = Callable[[File], Document]


def read_template(desk: Desk, file: File) -> Document:
    document = desk.parser.read(file)
    if any(note.rule == "unread_content" for note in document.notes) and not document.text.strip():
        raise Rejected("I could not read this template, so I have not registered it. Send it as a Word file.")
    return document


def reader_for(desk: Desk, case: Case) -> Read:
    """Reads a cover page together with its terms. Each file is opened once."""
    with desk.store.read() as db:
        registered = templates.documents(db)
        sent_with = [lookup.file_of(db, each.file_id) for each in lookup.versions_of(db, case) if each.role == "terms"]

    @cache
    def read(file: File) -> Document:
        terms = [desk.parser.read(each) for each in sent_with if each]
        return with_terms(desk.parser.read(file), terms, registered)

    return read


def document_of(desk: Desk, version: Version, read: Read) -> Document | None:
    """The version's document as Legal saw it, or else read afresh. None if its file can't be read."""
    with desk.store.read() as db:
        review, file = lookup.review_of(db, version), lookup.file_of(db, version.file_id)
    if review and review.document and review.document.text:
        return review.document
    with suppress(Rejected):
        return read(file) if file else None
    return None


def with_their_terms(desk: Desk, files: list[File]) -> dict[File, File | None]:
    """The files of one message that need a case, each with the file that holds its standard terms, if any."""
    by_name = {file.name: file for file in files}
    if len(by_name) < 2 or _paused(desk):
        return dict.fromkeys(files)
    read = []
    for file in by_name.values():
        with suppress(Rejected):
            read.append(desk.parser.read(file))
    covers = [document for document in pair_covers(read, []) if document.terms_name]
    terms = {by_name[cover.name]: by_name[cover.terms_name or ""] for cover in covers}
    return {file: terms.get(file) for file in files if file not in terms.values()}


def nearest_case(desk: Desk, file: File, cases: list[Case]) -> Case:
    """Of a thread's cases, the one that this file is most like."""
    if len(cases) == 1 or _paused(desk):
        return cases[-1]
    try:
        document = desk.parser.read(file)
    except Rejected:
        return cases[-1]

    def likeness(case: Case) -> float:
        with desk.store.read() as db:
            review = lookup.review_of(db, lookup.version_of(db, case))
        return compare_versions(review.document, document).similarity if review and review.document else 0

    return max(reversed(cases), key=likeness)


def _paused(desk: Desk) -> bool:
    with desk.store.read() as db:
        return is_paused(db)
