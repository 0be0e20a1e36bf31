"""Handle an upload that was deleted from its channel. The record keeps the file, and our replies are removed."""

from collections.abc import Iterable

from sqlmodel import Session, col, select

from governance.cases import decisions
from governance.cases.lookup import versions_of
from governance.record import posts
from governance.record.store import Transaction
from governance.record.tables import Case, Upload, Version


def versions_from(db: Session, uploads: list[Upload], cases: Iterable[Case] = ()) -> list[Version]:
    """The versions from these uploads, and the first version of each of these cases, unless marked as deleted."""
    brought = col(Version.upload_id).in_([upload.id for upload in uploads])
    first = col(Version.case_id).in_([case.id for case in cases]) & (col(Version.position) == 1)
    left = select(Version).where(brought | first, col(Version.deleted).is_(False))
    return list(db.exec(left.order_by(col(Version.id))))


def note(tx: Transaction, case: Case, version: Version) -> bool:
    """Mark the version as deleted, or the whole case if it is the first. Returns False if it was marked already."""
    if version.deleted:
        return False
    whole = version.position == 1
    for each in versions_of(tx.db, case) if whole else [version]:
        each.deleted = True
    case.upload_deleted |= whole
    only = {} if whole else {"position": version.position}
    posts.retract(tx, posts.in_thread(tx.db, case_id=case.id, **only))
    tx.log("upload.deleted", case, position=version.position)
    if whole or version.position == case.current:
        decisions.withdraw_if_undecided(tx, case, "The upload was deleted.")
    return True
