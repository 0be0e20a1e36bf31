"""A new rule or a whole playbook from chat. It waits as a draft until an approver has seen what it would change."""

import json
from typing import Any

from sqlmodel import Session, col, select

from governance.policy import playbook_history
from governance.policy.permissions import Actor, Refusal, require_approver
from governance.policy.playbook import amend
from governance.record.replay import digest
from governance.record.store import Transaction
from governance.record.tables import Case, PlaybookDraft, Reading, Version
from schemas.playbook import Playbook


def propose(tx: Transaction, actor: Actor, changes: dict[str, Any]) -> PlaybookDraft:
    require_approver(actor, "change the playbook")
    playbook_history.amended(tx.db, changes)
    base = playbook_history.current_version(tx.db)
    draft = tx.add(PlaybookDraft(base=base, changes=json.dumps(changes), by=tx.by))
    tx.log("playbook.drafted", before=base, draft=mark_of(draft))
    return draft


def mark_of(draft: PlaybookDraft) -> str:
    """The draft's id and fingerprint, for its buttons. After a restore the id alone could name another draft."""
    return f"{draft.id}-{digest(draft.base + draft.changes)[:12]}"


def waiting(db: Session, mark: str) -> PlaybookDraft | None:
    draft_id = mark.partition("-")[0]
    draft = db.get(PlaybookDraft, int(draft_id)) if draft_id.isdecimal() and len(draft_id) < 10 else None
    return draft if draft and mark_of(draft) == mark else None


def before_and_after(db: Session, draft: PlaybookDraft) -> tuple[Playbook, Playbook]:
    before = playbook_history.named(db, draft.base)
    return before, amend(before, json.loads(draft.changes))


def past_ndas(db: Session, limit: int) -> list[int]:
    """The ids of the files that the newest cases came in with. Later versions already hold our own changes."""
    first = select(Version.id).join(Case).join(Reading, col(Reading.version_id) == Version.id)
    ndas = first.where(Version.number == 1, col(Case.kind).in_(("commercial", "transaction", "employment")))
    return list(db.exec(ndas.order_by(col(Version.id).desc()).limit(limit)))


def adopt(tx: Transaction, actor: Actor, mark: str) -> Playbook:
    draft = _take(tx, actor, mark)
    if draft.base != playbook_history.current_version(tx.db):
        raise Refusal("The playbook has changed since I tried this draft. Send it again, and I will try it afresh.")
    return playbook_history.edit(tx, actor, json.loads(draft.changes))


def discard(tx: Transaction, actor: Actor, mark: str) -> None:
    _take(tx, actor, mark)
    tx.log("playbook.discarded", draft=mark)


def _take(tx: Transaction, actor: Actor, mark: str) -> PlaybookDraft:
    require_approver(actor, "change the playbook")
    if (draft := waiting(tx.db, mark)) is None:
        raise Refusal("That draft has already been put in force or discarded.")
    tx.db.delete(draft)
    return draft
