"""Draw one post, and send, redraw or remove it. A retry never sends it twice."""

from hashlib import sha256
from typing import Any

from bot.desk.desk import Desk
from bot.desk.front import Front, Place, ShutOut, Undeliverable
from bot.desk.messages import AN_APP, APPROVERS, Message, Span, mention
from bot.desk.views.card import card
from bot.desk.views.snapshot import snapshot
from bot.desk.views.verdict import verdict
from governance.cases import lookup
from governance.record import posts
from governance.record.tables import Case, Post

_MOST_MENTIONS = 20


def draw(desk: Desk, post: Post) -> tuple[Case | None, Message | None]:
    """The post's case, and its message as it should read now. A file has no message."""
    with desk.store.read() as db:
        case = lookup.by_id(db, post.case_id) if post.case_id else None
        if case and post.kind in posts.LIVE:
            return case, (verdict if post.kind == "verdict" else card)(snapshot(desk, db, case, post.position, post.to))
    return case, Message.model_validate_json(post.body) if post.kind == "notice" and post.body else None


def digest(message: Message | None) -> str:
    return sha256(message.model_dump_json().encode()).hexdigest()[:16] if message else ""


def place_of(desk: Desk, front: Front, post: Post) -> Place:
    if post.conversation:
        return Place(post.conversation, post.thread)
    if post.user == AN_APP:
        raise Undeliverable
    top = front.direct(post.user) if post.user else front.legal if post.to == "legal" else front.intake
    if post.kind == "card" or post.to != "legal" or not post.case_id:
        return top
    with desk.store.read() as db:
        return Place(top.conversation, posts.latest_card(db, post.case_id, top.conversation) or "")


def send(desk: Desk, front: Front, post: Post, place: Place, message: Message | None, failure: str = "") -> None:
    """Send or update a post. With a `failure` it is still sent, but stays pending for that reason."""
    drawn, message_id = digest(message), post.message_id
    if not message_id:
        again = post.attempted
        if not _claim(desk, post, place):
            return
        message_id = _post(desk, front, post, place, message, again)
        # What arrived on an earlier attempt may be out of date, so it is drawn again.
        drawn = "" if again else drawn
    elif message and drawn != post.drawn:
        front.update(place, message_id, _name_approvers(front, message))
    save(desk, post, pending=bool(failure), failure=failure, message_id=message_id, drawn=drawn)


def _post(desk: Desk, front: Front, post: Post, place: Place, message: Message | None, again: bool) -> str | None:
    if message:
        return front.post(place, _name_approvers(front, message), post.token, again)
    with desk.store.read() as db:
        file = lookup.file_of(db, post.file_id)
    return front.send_file(place, file, post.body, post.token, again) if file else None


def _claim(desk: Desk, post: Post, place: Place) -> bool:
    """Record the attempt first, so that after a crash or a dropped connection we look before we send again.

    False if the post has moved on since it was loaded, as when another server took us for dead.
    """
    with desk.store.write() as tx:
        return posts.claim(tx, post, place.conversation, place.thread)


def remove(desk: Desk, front: Front, post: Post) -> None:
    place = Place(post.conversation, post.thread)
    try:
        if post.attempted and post.kind == "file":
            front.remove_file(place, post.token, post.message_id, post.body)
        elif post.attempted:
            front.remove(place, post.token, post.message_id)
    except Undeliverable as error:
        # Any other such error means that it has gone already.
        if isinstance(error, ShutOut):
            raise
    save(desk, post, pending=False, retracted=False, attempted=False, message_id=None)


def _name_approvers(front: Front, message: Message) -> Message:
    message = message.model_copy(deep=True)
    for line in (line for block in message.blocks for line in block.lines):
        if mention(APPROVERS) in line.spans:
            named = [mention(f"{front.name}:{user}") for user in front.approvers()[:_MOST_MENTIONS]]
            at = line.spans.index(mention(APPROVERS))
            line.spans[at : at + 1] = [span for person in named for span in (Span(text=" "), person)][1:]
    return message


def save(desk: Desk, post: Post, pending: bool, failure: str = "", **values: Any) -> None:
    values |= {"pending": pending, "failure": failure}
    if post.kind == "notice" and not pending:
        # A notice may name another case's counterparty, where a purge of that case would not find it.
        values["body"] = ""
    with desk.store.write() as tx:
        posts.save(tx, post, **values)
    post.sqlmodel_update(values)
