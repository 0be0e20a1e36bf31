"""Every playbook that was ever in force: the configured one, with Legal's changes from chat on top."""

import json
from contextlib import suppress
from functools import reduce
from typing import Any

from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from governance.policy.permissions import Actor, Refusal, require_approver
from governance.policy.playbook import PlaybookError, amend, for_contracts
from governance.record.replay import digest
from governance.record.store import Transaction
from governance.record.tables import PlaybookVersion, Reading, Version
from schemas.playbook import Playbook


def current(db: Session) -> Playbook:
    return Playbook.model_validate_json(db.exec(_newest_first().limit(1)).one().body)


def current_version(db: Session) -> str:
    return db.exec(select(PlaybookVersion.version).order_by(col(PlaybookVersion.id).desc()).limit(1)).one()


def used_for(db: Session, version: Version) -> Playbook:
    """The playbook that this version was read under, or the current one if it was not read."""
    used = db.exec(select(Reading.playbook_version).where(Reading.version_id == version.id)).first()
    return current(db) if used is None else named(db, used)


def named(db: Session, used: str) -> Playbook:
    if row := db.exec(select(PlaybookVersion).where(PlaybookVersion.version == used)).first():
        return Playbook.model_validate_json(row.body)
    for row in db.exec(_newest_first()).all():
        with suppress(PlaybookError):
            if (playbook := for_contracts(Playbook.model_validate_json(row.body))).version == used:
                return playbook
    # No stored playbook matches, because an upgrade has since changed the built-in contract rules.
    return for_contracts(current(db))


def history(db: Session, limit: int) -> list[PlaybookVersion]:
    return list(db.exec(_newest_first().limit(limit)))


def adopt(tx: Transaction, configured: Playbook) -> None:
    """Put the configured playbook in force at start-up. If it is new, the changes made in chat carry over to it."""
    latest = tx.db.exec(_newest_first().limit(1)).first()
    if latest and latest.base == configured.version:
        return
    playbook, edits = _carried_over(latest, configured)
    kept = _keep(tx, playbook, configured.version, edits)
    tx.log("playbook.loaded", version=playbook.version, name=playbook.name, sha256=kept)


def with_changes_from_chat(db: Session, configured: Playbook) -> Playbook:
    """What `adopt` would put in force."""
    return _carried_over(db.exec(_newest_first().limit(1)).first(), configured)[0]


def amended(db: Session, changes: dict[str, Any]) -> Playbook:
    """What `edit` would put in force."""
    before = current(db)
    try:
        playbook = amend(before, changes)
    except PlaybookError as error:
        raise Refusal(str(error)) from error
    if playbook.version == before.version:
        raise Refusal("That is what the playbook already says.")
    return playbook


def edit(tx: Transaction, actor: Actor, changes: dict[str, Any]) -> Playbook:
    require_approver(actor, "change the playbook")
    latest = tx.db.exec(_newest_first().limit(1)).one()
    playbook = amended(tx.db, changes)
    kept = _keep(tx, playbook, latest.base, [*json.loads(latest.changes), changes])
    tx.log("playbook.changed", text=json.dumps(changes), before=latest.version, version=playbook.version, sha256=kept)
    return playbook


def _carried_over(latest: PlaybookVersion | None, configured: Playbook) -> tuple[Playbook, list[dict[str, Any]]]:
    edits: list[dict[str, Any]] = json.loads(latest.changes) if latest else []
    added = {rule["id"] for edit in edits for rule in edit.get("rules", []) if {"title", "examples"} <= rule.keys()}
    known = {rule.id for rule in configured.rules} | added
    edits = [edit | {"rules": [rule for rule in edit.get("rules", []) if rule["id"] in known]} for edit in edits]
    return reduce(amend, edits, configured), edits


def _keep(tx: Transaction, playbook: Playbook, base: str, edits: list[dict[str, Any]]) -> str:
    """Store a version of the playbook, and return its digest."""
    row = tx.add(
        PlaybookVersion(
            version=playbook.version,
            base=base,
            changes=json.dumps(edits),
            body=playbook.model_dump_json(),
            by=tx.by,
            at=tx.now,
        )
    )
    return digest(row.body)


def _newest_first() -> SelectOfScalar[PlaybookVersion]:
    return select(PlaybookVersion).order_by(col(PlaybookVersion.id).desc())


def rule_titles(db: Session) -> dict[str, str]:
    """Each rule's title, by its id. Empty until the bot has first run."""
    latest = db.exec(select(PlaybookVersion.id).limit(1)).first() and current(db)
    return {rule.id: rule.title for rule in latest.rules + latest.checks} if latest else {}
