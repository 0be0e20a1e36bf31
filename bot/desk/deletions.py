"""When someone deletes an upload from a channel, take back what we posted there about it."""

from bot.desk import outbox
from bot.desk.desk import Desk
from bot.desk.front import Deletion
from bot.desk.views import undelivered
from governance.cases import deleted_uploads, lookup
from governance.record import inbound, posts
from governance.record.store import Session
from governance.record.tables import Post, State, Upload, Version


def take_back(desk: Desk, deletion: Deletion) -> None:
    """Safe to repeat. Most deleted messages have no upload, so this reads before it takes the write lock."""
    with desk.store.read() as db:
        if not any(_left_of(db, deletion)):
            return
    with desk.write() as tx:
        waiting, versions, replies = _left_of(tx.db, deletion)
        inbound.mark_taken(tx, waiting)
        posts.retract(tx, replies)
        for version in versions:
            case = lookup.by_id(tx.db, version.case_id)
            was_read = case.state != State.BOUNCED
            if deleted_uploads.note(tx, case, version) and was_read:
                outbox.notify(tx, case, "thread", undelivered.upload_deleted(case, version), position=version.position)


def _left_of(db: Session, deletion: Deletion) -> tuple[list[Upload], list[Version], list[Post]]:
    """The waiting uploads, versions and replies that a deletion affects. A first message takes its whole thread."""
    platform, conversation, message_id, files = deletion
    uploads = inbound.in_message(db, platform, conversation, message_id)
    if files:
        # A deleted file that is still waiting needs nothing here: its download will find it gone.
        return [], deleted_uploads.versions_from(db, [each for each in uploads if each.file_key in files]), []
    versions = deleted_uploads.versions_from(db, uploads, lookup.in_thread(db, platform, conversation, message_id))
    replies = posts.in_thread(db, platform=platform, conversation=conversation, thread=message_id)
    return [each for each in uploads if each.waiting], versions, replies
