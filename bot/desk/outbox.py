"""Queue messages and files in the same transaction as the change that they report. `jobs.delivery` sends them."""

from typing import Any
from uuid import uuid4

from bot.desk.front import Place
from bot.desk.messages import Message
from governance.cases.intake import digest_of
from governance.cases.lookup import version_of, versions_of
from governance.record import posts
from governance.record.store import Transaction
from governance.record.tables import Case, Post, StoredFile
from schemas.document import File


def show_verdict(tx: Transaction, case: Case) -> bool:
    """Queue the current version's verdict. Returns False if it already has one."""
    return _show(tx, case, "verdict", "thread")


def show_card(tx: Transaction, case: Case) -> bool:
    """Queue the current version's card, with its file. Returns False if it already has one."""
    if not _show(tx, case, "card", "legal"):
        return False
    for version in versions_of(tx.db, case):
        if version.file_id and version.position == case.current:
            attach(tx, case, "legal", version.file_id, f"{case.ref}, as it was sent")
        elif version.file_id and version.role == "terms":
            attach(tx, case, "legal", version.file_id, f"{case.ref}: the terms that came with it")
    return True


def _show(tx: Transaction, case: Case, kind: str, to: str) -> bool:
    is_new = posts.first(tx.db, case_id=case.id, kind=kind, position=case.current) is None
    if is_new:
        _about(tx, case, kind=kind, to=to, position=case.current)
    return is_new


def notify(tx: Transaction, case: Case, to: str, message: Message, **fields: Any) -> None:
    """Queue a message about a case. `to` is "thread" or "legal"."""
    _about(tx, case, kind="notice", to=to, body=message.model_dump_json(), **fields)


def attach(tx: Transaction, case: Case, to: str, file_id: int, caption: str, **fields: Any) -> None:
    _about(tx, case, kind="file", to=to, file_id=file_id, body=caption, **fields)


def keep(tx: Transaction, file: File, case: Case | None = None) -> int:
    stored = tx.add(StoredFile(case_id=case.id if case else None, name=file.name, data=file.data))
    if case:
        tx.log("file.made", case, id=stored.id, sha256=digest_of(file))
    return stored.id


def _about(tx: Transaction, case: Case, to: str, **fields: Any) -> None:
    where = {"conversation": case.conversation, "thread": case.thread} if to == "thread" else {}
    position = fields.get("position")
    if where and (case.upload_deleted or (position and version_of(tx.db, case, position).deleted)):
        # Nothing more is said in the channel about an upload that was deleted from it.
        where = {"user": case.submitter.partition(":")[2]}
    add(tx, case.ref, case.platform, to, case_id=case.id, **where, **fields)


def reply(tx: Transaction, platform: str, place: Place, message: Message) -> None:
    """Queue a message in a thread that has no case."""
    where = place._asdict()
    add(
        tx,
        f"{platform}:{place.thread or place.conversation}",
        platform,
        "thread",
        body=message.model_dump_json(),
        **where,
    )


def tell(tx: Transaction, case: Case, person: str, message: Message, **fields: Any) -> None:
    """Queue a direct message about a case."""
    platform, _, user = person.partition(":")
    add(tx, case.ref, platform, "person", user=user, case_id=case.id, body=message.model_dump_json(), **fields)


def write_to(tx: Transaction, person: str, message: Message) -> None:
    """Send a person a direct message that is about no case."""
    platform, _, user = person.partition(":")
    add(tx, person, platform, "person", user=user, body=message.model_dump_json())


def hand(tx: Transaction, case: Case, person: str, file_id: int, caption: str) -> None:
    platform, _, user = person.partition(":")
    add(tx, case.ref, platform, "person", "file", user=user, case_id=case.id, file_id=file_id, body=caption)


def announce(tx: Transaction, platforms: list[str], to: str, message: Message) -> None:
    """Queue a message in a channel on each platform. `to` is "intake" or "legal"."""
    for platform in platforms:
        add(tx, f"{platform}:{to}", platform, to, body=message.model_dump_json())


def add(tx: Transaction, line: str, platform: str, to: str, kind: str = "notice", **fields: Any) -> None:
    fields.setdefault("token", uuid4().hex)
    tx.add(Post(line=line, platform=platform, to=to, kind=kind, created_at=tx.now, **fields))
    tx.lines.add(line)
