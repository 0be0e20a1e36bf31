"""Look-ups for Teams' personal chats, which have no threads, and where a file must be offered and accepted."""

from bot.desk.audience import may_receive
from bot.desk.desk import Desk
from bot.desk.front import Place
from bot.desk.messages import Message, say
from governance.cases.lookup import file_of
from governance.record import posts
from schemas.document import File


def thread_of(desk: Desk, platform: str, conversation: str, message_id: str) -> Place:
    """The thread that a message of ours or an upload belongs to. Any other message starts its own."""
    with desk.store.read() as db:
        return Place(conversation, posts.thread_of(db, platform, conversation, message_id) or message_id)


def offered_file(desk: Desk, platform: str, conversation: str, token: str) -> File | Message:
    """The file behind an offer. Access is checked again, since an offer may be accepted months later."""
    with desk.store.read() as db:
        post = posts.first(db, token=token, platform=platform, conversation=conversation)
        file = file_of(db, post.file_id) if post else None
    if post and file and may_receive(desk.fronts[platform], post, Place(conversation)):
        return file
    return say("I can no longer send you that file.")
