"""Which cases a thread is about."""

from bot.desk.desk import Desk
from bot.desk.front import Place
from governance.cases import lookup
from governance.record import posts
from governance.record.tables import Case


def cases_at(desk: Desk, platform: str, place: Place) -> list[Case]:
    """The cases in a sender's thread, or the case whose card or notice began this thread."""
    with desk.store.read() as db:
        if cases := lookup.in_thread(db, platform, *place):
            return cases
        post = posts.first(db, platform=platform, conversation=place.conversation, message_id=place.thread)
        return [lookup.by_id(db, post.case_id)] if post and post.case_id else []
