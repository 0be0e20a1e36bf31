"""Who may see a case: the place where it was posted, Legal, and whoever signs it. Never another organisation."""

from bot.desk.desk import Desk
from bot.desk.front import Audience, Front, Place, Undeliverable
from governance.policy.permissions import Actor, Refusal
from governance.record.tables import Case, Post


def may_receive(front: Front, post: Post, place: Place, can_wait: bool = False) -> bool:
    """Whether this post may be shown in this place. It is checked as each message or file is sent."""
    audience = front.audience(place, can_wait)
    if post.to != "legal":
        return audience is not Audience.OUTSIDERS
    if post.user:
        return audience is Audience.ONE_PERSON and post.user in front.approvers()
    return audience is Audience.MEMBERS


def require_no_outsiders(front: Front, place: Place | None) -> None:
    """Refuse a private reply in a shared channel. One that we can't inspect is allowed, as only the asker sees it."""
    try:
        shared = place is not None and front.audience(place) is Audience.OUTSIDERS
    except Undeliverable:
        return
    if shared:
        raise Refusal("This channel is shared with another organisation. Ask me in a direct message.")


def visible_to(desk: Desk, actor: Actor, cases: list[Case]) -> list[Case]:
    platform, _, user = actor.person.partition(":")
    front = desk.fronts[platform]
    readable: dict[str, bool] = {}

    def sees(case: Case) -> bool:
        if actor.approver or actor.person in (case.submitter, case.signer):
            return True
        if case.private or case.upload_deleted or case.platform not in ("", platform):
            return False
        # An imported NDA counts as posted in the intake channel.
        conversation = case.conversation or front.intake.conversation
        if conversation not in readable:
            readable[conversation] = front.can_read(user, conversation)
        return readable[conversation]

    return [case for case in cases if sees(case)]


def known_in(desk: Desk, cases: list[Case], person: str, conversation: str, direct: bool) -> list[Case]:
    """The cases that a message in this conversation may mention."""
    if direct:
        return visible_to(desk, Actor(person), cases)
    in_the_open = [case for case in cases if not (case.private or case.upload_deleted)]
    return [case for case in in_the_open if case.conversation in ("", conversation)]
