"""Read Slack's history for uploads whose events may never have reached us."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from time import sleep
from typing import Any

from bot.desk.front import ThreadGone
from bot.slack.api import Api, PermanentSlackError, SlackError

# History lists a reply only under its thread, so threads that began this much earlier are looked into as well.
_THREAD_LIFE = timedelta(days=90)
_PAUSES = (0.2, 1)


def direct_messages_since(api: Api, since: datetime, bot: str) -> Iterator[dict[str, Any]]:
    """Direct messages from our own people. This takes a call for each person, and Slack allows about 50 a minute."""
    for direct in _listed(api, "conversations_list", "channels", types="im"):
        if not (direct.get("is_ext_shared") or direct.get("is_user_deleted")):
            with suppress(PermanentSlackError):
                yield from messages_since(api, direct["id"], since, bot)


def messages_since(api: Api, channel: str, since: datetime, bot: str) -> Iterator[dict[str, Any]]:
    """New messages, oldest first in each thread. Deleted first posts of any age come too: deletions have no time."""
    after = since.timestamp()

    def recent(messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
        in_order = sorted(messages, key=lambda message: float(message["ts"]))
        wanted = (each for each in in_order if float(each["ts"]) >= after or each.get("subtype") == "tombstone")
        return [message | {"channel": channel} for message in wanted]

    oldest = f"{after - _THREAD_LIFE.total_seconds():.6f}"
    posts = _listed(api, "conversations_history", "messages", channel=channel, oldest=oldest)
    yield from recent(posts)
    for post in posts:
        if float(post.get("latest_reply", 0)) >= after and post.get("reply_users") != [bot]:
            thread = _listed(api, "conversations_replies", "messages", channel=channel, ts=post["ts"])
            yield from recent([reply for reply in thread if reply["ts"] != post["ts"]])


def _listed(api: Api, method: str, key: str, **arguments: Any) -> list[dict[str, Any]]:
    """A search may take hundreds of calls, so one that fails is tried again before the whole search is."""

    def every_page() -> list[dict[str, Any]]:
        with suppress(ThreadGone):
            return list(api.pages(method, key, **arguments))
        return []

    for seconds in _PAUSES:
        try:
            return every_page()
        except PermanentSlackError:
            raise
        except (SlackError, OSError):
            sleep(seconds)
    return every_page()
