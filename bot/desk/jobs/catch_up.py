"""Find what the bot never heard of, such as the uploads posted while it was down."""

from contextlib import suppress
from datetime import timedelta

from bot.desk import inbox, outbox
from bot.desk.desk import Desk
from bot.desk.front import Arrival, History, Place, ShutOut
from bot.desk.views import undelivered
from governance.record import inbound

# Searches overlap by this much, since a platform's clock may differ from ours, and an upload takes time.
_OVERLAP = timedelta(minutes=10)


def catch_up(desk: Desk) -> None:
    """Searches each history that is due, and all of a platform's after a gap in its events."""
    failures = []
    for front in desk.fronts.values():
        after_gap, histories = front.name not in desk.caught_up, front.histories()
        desk.caught_up.add(front.name)
        with desk.store.write() as tx:
            inbound.share_start(tx, front.name, [history.name for history in histories])
        for history in histories:
            try:
                # Health reports a closed channel. Its search starts from the same time once we are back.
                with suppress(ShutOut):
                    _search(desk, history, after_gap)
            except Exception as error:
                failures.append(error)
                if after_gap:
                    desk.caught_up.discard(front.name)
    if failures:
        raise failures[0]


def _search(desk: Desk, history: History, after_gap: bool) -> None:
    started = desk.store.clock()
    with desk.store.read() as db:
        since = inbound.searched_until(db, history.name)
    if history.rest and not after_gap and started < since + _OVERLAP + history.rest:
        return
    for missed in history.since(since):
        if isinstance(missed, Arrival):
            inbox.receive(desk, missed)
        else:
            inbox.deleted(desk, missed)
    with desk.store.write() as tx:
        inbound.note_searched(tx, history.name, max(since, started - _OVERLAP))


def look_again(desk: Desk, platform: str, conversation: str, thread: str, message_id: str) -> None:
    if arrival := desk.fronts[platform].upload_in(Place(conversation, thread), message_id):
        inbox.receive(desk, arrival)


def give_up_looking(desk: Desk, platform: str, conversation: str, thread: str, _message_id: str) -> None:
    desk.caught_up.discard(platform)
    with desk.write() as tx:
        outbox.reply(tx, platform, Place(conversation, thread), undelivered.post_not_seen(platform))
