"""Find a case and its parts."""

import re
from hashlib import sha256

from sqlmodel import Session, col, func, select

from governance.policy.permissions import Refusal
from governance.record.tables import Case, Decision, Reading, StoredFile, Version
from schemas.comparison import Comparison
from schemas.document import File
from schemas.review import Review


def no_such_case() -> Refusal:
    """The refusal for an unknown case. It is also given for a case that the asker may not see."""
    return Refusal("I know of no such case. Check its number.")


def by_ref(db: Session, ref: str) -> Case:
    match = re.fullmatch(r"(?:NDA-?)?([0-9]{1,9})", ref, re.IGNORECASE)
    case = db.exec(select(Case).where(Case.number == int(match[1]))).first() if match else None
    if case is None:
        raise no_such_case()
    return case


def by_id(db: Session, case_id: int) -> Case:
    return db.get_one(Case, case_id)


def case_and_version(db: Session, version_id: int) -> tuple[Case, Version]:
    version = db.get_one(Version, version_id)
    return by_id(db, version.case_id), version


def waiting_for_legal(db: Session, first: int, size: int) -> list[Case]:
    """One page of the cases that Legal owes an answer on, the most urgent first."""
    waiting = select(Case).where(col(Case.due_at).is_not(None))
    return list(db.exec(waiting.order_by(col(Case.due_at)).offset(first).limit(size)))


def count_waiting(db: Session, with_private: bool = True) -> int:
    waiting = select(func.count()).where(col(Case.due_at).is_not(None))
    return db.exec(waiting if with_private else waiting.where(col(Case.private).is_(False))).one()


def sent_by(db: Session, person: str, first: int, size: int) -> list[Case]:
    """One page of this person's cases, the newest first."""
    theirs = select(Case).where(Case.submitter == person)
    return list(db.exec(theirs.order_by(col(Case.id).desc()).offset(first).limit(size)))


def count_sent_by(db: Session, person: str) -> int:
    return db.exec(select(func.count()).where(Case.submitter == person)).one()


def in_thread(db: Session, platform: str, conversation: str, thread: str) -> list[Case]:
    here = select(Case).where(Case.platform == platform, Case.conversation == conversation, Case.thread == thread)
    return list(db.exec(here.order_by(col(Case.id))))


def version_of(db: Session, case: Case, position: int | None = None) -> Version:
    query = select(Version).where(Version.case_id == case.id, Version.position == (position or case.current))
    version = db.exec(query).first()
    if version is None:
        raise no_such_case()
    return version


def mark_of(case: Case, version: Version) -> str:
    """A fingerprint of the version, for its buttons. After a restore, another file may have the same numbers."""
    return sha256(f"{case.conversation} {case.thread} {version.sha256}".encode()).hexdigest()[:12]


def require_same_file(db: Session, case: Case, position: int, mark: str) -> None:
    """Refuse a button that was drawn for another file, before the record was restored."""
    version = db.exec(select(Version).where(Version.case_id == case.id, Version.position == position)).first()
    if version is None or not (mark == mark_of(case, version) if mark else version.unmarked_buttons):
        raise Refusal(
            f"This button is from before the record was restored from a backup, and {case.ref} may now be another "
            "file. Your click changed nothing. Use its newest message, or the queue."
        )


def versions_of(db: Session, case: Case) -> list[Version]:
    return list(db.exec(select(Version).where(Version.case_id == case.id).order_by(col(Version.position))))


def decisions_of(db: Session, case: Case) -> list[Decision]:
    return list(db.exec(select(Decision).where(Decision.case_id == case.id).order_by(col(Decision.id))))


def file_of(db: Session, file_id: int | None) -> File | None:
    stored = db.get(StoredFile, file_id) if file_id else None
    return File(stored.name, stored.data) if stored else None


def summary_of(db: Session, version: Version) -> Review | None:
    """The review without its document and handoffs, which is quick to load."""
    body = db.exec(select(Reading.summary).where(Reading.version_id == version.id)).first()
    return Review.model_validate_json(body) if body else None


def review_of(db: Session, version: Version) -> Review | None:
    body = db.exec(select(Reading.full).where(Reading.version_id == version.id)).first()
    return Review.model_validate_json(body) if body else None


def comparison_of(db: Session, version: Version) -> Comparison | None:
    body = db.exec(select(Reading.comparison).where(Reading.version_id == version.id)).first()
    return Comparison.model_validate_json(body) if body else None
