"""The company's own paper, and the standard terms that cover pages point to."""

import json
from pathlib import Path

from sqlmodel import Session, col, select, update

from governance.cases import known_wording
from governance.cases.intake import digest_of
from governance.policy.permissions import Actor, Refusal, require_approver
from governance.record.replay import digest
from governance.record.store import Transaction
from governance.record.tables import Post, StoredFile, Template
from schemas.document import Document, File

STARTER = "Mutual NDA"
Limits = dict[str, list[str]]


def starter() -> Document:
    """The starter NDA. It is model-written, so nobody is offered it until an approver has approved it."""
    text = Path(__file__).with_name("starter_nda.txt").read_text(encoding="utf-8").strip()
    return Document(name=STARTER, format="txt", text=text)


def registered(db: Session) -> list[Template]:
    return list(db.exec(select(Template).order_by(col(Template.name))))


def documents(db: Session) -> list[Document]:
    return list(map(as_read, registered(db)))


def as_read(template: Template) -> Document:
    return Document.model_validate_json(template.document)


def limits_of(template: Template) -> Limits:
    return dict(json.loads(template.limits or "{}"))


def approval_mark(template: Template) -> str:
    """A digest of the template's words, its limits and who approved it."""
    return digest(json.dumps([template.document, template.limits, template.approved_by]))


def document_of(db: Session, template_id: int | None) -> Document | None:
    template = db.get(Template, template_id)
    return as_read(template) if template else None


def learn_again(tx: Transaction) -> None:
    """Learn the templates again at start-up, since the result depends on our company's names, which may change."""
    for template in registered(tx.db):
        known_wording.note_template(tx, template)


def named(db: Session, name: str) -> Template | None:
    return next((template for template in registered(db) if template.name.casefold() == name.casefold()), None)


def add(tx: Transaction, actor: Actor, name: str, file: File, document: Document) -> None:
    """A template of the same name is replaced."""
    require_approver(actor, "register a template")
    if named(tx.db, name):
        remove(tx, actor, name)
    stored = tx.add(StoredFile(name=file.name, data=file.data))
    template = tx.add(Template(name=name, file_id=stored.id, document=document.model_dump_json()))
    known_wording.note_template(tx, template)
    tx.log("template.added", text=name, sha256=digest_of(file), document_sha256=digest(template.document))


def approve(tx: Transaction, actor: Actor, name: str, limits: Limits) -> None:
    require_approver(actor, "approve a template")
    template = existing(tx, name)
    template.approved_by, template.limits = actor.person, json.dumps(limits, ensure_ascii=False)
    marks = {"limits": digest(template.limits), "approval": approval_mark(template)}
    tx.log("template.approved", None, f"{template.name}\n{template.limits}", **marks)


def revoke(tx: Transaction, actor: Actor, name: str) -> Template:
    require_approver(actor, "revoke a template's approval")
    if not (template := existing(tx, name)).approved_by:
        raise Refusal("That template is not approved.")
    template.approved_by = template.limits = ""
    tx.log("template.revoked", text=template.name)
    return template


def existing(tx: Transaction, name: str) -> Template:
    if (template := named(tx.db, name)) is None:
        raise Refusal("There is no template of that name.")
    return template


def remove(tx: Transaction, actor: Actor, name: str) -> None:
    require_approver(actor, "remove a template")
    template = existing(tx, name)
    known_wording.withdraw_template(tx, template)
    tx.db.delete(template)
    tx.db.flush()
    # A copy may still be on offer to someone, and SQLite gives a deleted file's id to the next one.
    tx.db.exec(update(Post).where(col(Post.file_id) == template.file_id).values(file_id=None, pending=False))
    tx.db.delete(tx.db.get_one(StoredFile, template.file_id))
    tx.log("template.removed", text=template.name)
