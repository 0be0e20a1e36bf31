"""Who may do what."""

from dataclasses import dataclass

from governance.record.tables import Case, Version


class Refusal(Exception):
    """A request is refused. The message is shown only to the person who asked."""


@dataclass(frozen=True)
class Actor:
    person: str
    approver: bool = False
    only_approver: bool = False
    admin: bool = False


def require_approver(actor: Actor, act: str) -> None:
    if not actor.approver:
        raise Refusal(f"Only an approver can {act}.")


def require_admin(actor: Actor, act: str) -> None:
    if not actor.admin:
        raise Refusal(f"Only an admin can {act}.")


def require_submitter(actor: Actor, case: Case, act: str) -> None:
    if actor.person != case.submitter:
        raise Refusal(f"Only the person who sent it in can {act}.")


def require_involved(actor: Actor, case: Case, version: Version, act: str) -> None:
    if not actor.approver and actor.person not in (case.submitter, version.sender):
        raise Refusal(f"Only its sender or an approver can {act}.")


def is_own_upload(actor: Actor, case: Case, version: Version) -> bool:
    """Whether they sent it in and another approver exists. A lawyer's edit of someone else's NDA does not count."""
    senders = {case.submitter} if version.role == "legal_edit" else {case.submitter, version.sender}
    return actor.person in senders and not actor.only_approver


def require_decider(actor: Actor, case: Case, version: Version) -> None:
    require_approver(actor, "decide")
    if is_own_upload(actor, case, version):
        raise Refusal("You can't decide on your own upload. Another approver has to.")
