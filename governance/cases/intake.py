"""Open a case, and add files to it."""

import secrets
from typing import Any

from sqlmodel import Session, col, func, select

from governance.cases.deadlines import move
from governance.cases.lookup import versions_of
from governance.record.replay import digest
from governance.record.store import Transaction
from governance.record.tables import Case, State, StoredFile, Version
from schemas.document import File

_PRIVATE_NUMBERS = range(10_000_000, 100_000_000)


def digest_of(file: File) -> str:
    return digest(file.data)


def open_case(tx: Transaction, file: File, sender: str, private: bool, **where: Any) -> tuple[Case, Version]:
    number = _free_number(tx.db, private)
    case = tx.add(Case(number=number, private=private, submitter=sender, created_at=tx.now, changed_at=tx.now, **where))
    tx.log("case.opened", case, private=private, platform=case.platform, conversation=case.conversation)
    version = add_file(tx, case, file, sender)
    version.role, version.number = "original", 1
    return case, version


def _free_number(db: Session, private: bool) -> int:
    """A private case takes a random number, since a gap in the sequence would give it away."""
    if not private:
        return (db.exec(select(func.max(Case.number)).where(col(Case.private).is_(False))).one() or 0) + 1
    while True:
        number = secrets.choice(_PRIVATE_NUMBERS)
        if db.exec(select(Case.id).where(Case.number == number)).first() is None:
            return number


def add_file(tx: Transaction, case: Case, file: File, sender: str) -> Version:
    """`file.data` is empty when we were told of a file and never got it."""
    stored = tx.add(StoredFile(case_id=case.id, name=file.name, data=file.data)) if file.data else None
    version = Version(
        case_id=case.id,
        position=len(versions_of(tx.db, case)) + 1,
        role="unsorted",
        sender=sender,
        name=file.name,
        sha256=digest_of(file) if stored else "",
        file_id=stored.id if stored else None,
        created_at=tx.now,
    )
    facts = {"position": version.position, "sha256": version.sha256, "bytes": len(file.data), "sender": sender}
    tx.log("file.received", case, file.name, **facts)
    return tx.add(version)


def add_note(tx: Transaction, case: Case, version: Version, typed: str, emailed: str) -> None:
    version.note, version.email = typed, emailed
    tx.log("note.added", case, f"{typed}\n{emailed}".strip(), position=version.position)


def mark_pasted(case: Case) -> None:
    """Keep a pasted NDA from being cleared: chat may cut a long message, so the text may be only a part of it."""
    case.needs_lawyer = True


def sort_file(tx: Transaction, case: Case, version: Version, role: str) -> None:
    version.role, version.held = role, False
    tx.log("file.sorted", case, position=version.position, role=role)


def make_current(tx: Transaction, case: Case, version: Version, role: str) -> None:
    """Make this the version to decide on. Earlier decisions stop applying, since its wording is new."""
    sort_file(tx, case, version, role)
    version.number = max(other.number or 0 for other in versions_of(tx.db, case)) + 1
    case.current, case.cleared, case.awaits = version.position, False, None
    case.needs_lawyer |= case.spot_check
    move(tx, case, State.READING)
    tx.log("version.added", case, position=version.position, number=version.number)


def mark_shared(tx: Transaction, case: Case, withheld: str) -> None:
    """Note that a post was withheld, because the case's thread is shared with another organisation."""
    case.shared = True
    tx.log("post.withheld", case, kind=withheld)


def mark_long(case: Case) -> None:
    case.long = True
