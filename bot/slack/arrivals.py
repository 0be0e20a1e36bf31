"""Find the uploads, what people say, and the deletions of uploads in Slack's messages."""

import html
import re
from collections.abc import Iterator

from bot.desk.front import Arrival, Deletion, Place, Remark
from bot.desk.messages import AN_APP
from bot.slack.blocks import Json
from bot.slack.downloads import attachment, cloud_links

_POSTS = (None, "file_share", "thread_broadcast", "bot_message")
# An email to a channel comes in this name.
_SLACKBOT = "USLACKBOT"
_MARKUP = re.compile(r"<(?P<target>[^<>|]*)(?:\|(?P<label>[^<>]*))?>")


class Arrivals:
    def __init__(self, identity: Json, intake: Place, legal: Place) -> None:
        self._identity, self._intake, self._legal = identity, intake.conversation, legal.conversation

    def in_message(self, message: Json, shared_outside: bool = False) -> Arrival | None:
        """The message as an arrival, perhaps with no attachments. None if it is ours, or is not in our places."""
        channel, by_an_app = message.get("channel", ""), _is_by_an_app(message)
        direct = message.get("channel_type") == "im" or channel.startswith("D")
        if self.is_ours(message) or message.get("subtype") not in _POSTS:
            return None
        if direct and (shared_outside or self._is_other_team(message.get("user_team"))):
            return None
        if not (direct or channel == self._intake or (channel == self._legal and not by_an_app)):
            return None
        place = Place(channel, message.get("thread_ts") or message["ts"])
        files = [attachment(file) for file in _files(message)]
        if not files and place.thread == message["ts"] and channel != self._legal:
            files = cloud_links(" ".join(each.get("text") or "" for each in (message, *_forwards(message))))
        if by_an_app:
            # An app's words are no command, whoever uploaded its file.
            return Arrival("slack", self._behind(message), place, message["ts"], files, direct) if files else None
        text = self._plain(message)
        return Arrival("slack", message["user"], place, message["ts"], files, direct, text)

    def remark(self, message: Json, shared_outside: bool) -> Remark | None:
        """What one of our own people said, if it is in one of our places or mentions us."""
        channel, text = message.get("channel", ""), message.get("text") or ""
        if message.get("subtype") not in _POSTS or _is_by_an_app(message) or self.is_ours(message):
            return None
        direct = message.get("channel_type") == "im" or channel.startswith("D")
        if (direct and shared_outside) or self._is_other_team(message.get("user_team")):
            return None
        named = {found["target"] for found in _MARKUP.finditer(text) if found["target"].startswith(("@", "!"))}
        us = f"@{self._identity.get('user_id')}"
        if not (direct or us in named or channel == self._intake):
            return None
        place, upload = Place(channel, message.get("thread_ts") or message["ts"]), self.in_message(message)
        has_files = bool(upload.attachments if upload else message.get("files"))
        said = (message["user"], place, message["ts"], self._plain(message))
        return Remark("slack", *said, direct, us in named, bool(named - {us}), has_files)

    def _plain(self, message: Json) -> str:
        """The message as it was typed, without Slack's markup for mentions and links."""

        def as_typed(found: re.Match[str]) -> str:
            target, label = found["target"], found["label"] or ""
            if target.startswith(("@", "!")):
                return "" if target == f"@{self._identity.get('user_id')}" else "@colleague"
            is_link = target.startswith("http") and (target.partition("//")[2] != label or "/" in label)
            return target if is_link or not label else label

        return (
            html.unescape(_MARKUP.sub(as_typed, message.get("text") or "").replace("```", "\n")).strip().lstrip(",: ")
        )

    def added_by_edit(self, event: Json, shared_outside: bool) -> Arrival | None:
        """An upload that an edit added. A workflow may post its words first, and its file a moment later."""
        after, before = event.get("message") or {}, event.get("previous_message")
        if before and {file["id"] for file in _files(after)} - {file["id"] for file in _files(before)}:
            return self.in_message(after | {"channel": event["channel"]}, shared_outside)
        return None

    def deletion(self, channel: str, message: Json) -> Deletion | None:
        """The deletion that this message shows, if any. Slack leaves a tombstone for a deleted file or first post."""
        if channel != self._intake or self.is_ours(message):
            return None
        if message.get("subtype") == "tombstone":
            return Deletion("slack", channel, message["ts"])
        files = tuple(file["id"] for file in _files(message) if file.get("mode") == "tombstone")
        return Deletion("slack", channel, message["ts"], files) if files else None

    def is_ours(self, message: Json) -> bool:
        marks = (("user", "user_id"), ("bot_id", "bot_id"))
        return any(message.get(theirs) and message[theirs] == self._identity.get(ours) for theirs, ours in marks)

    def _behind(self, message: Json) -> str:
        """The sender of an app's post: whoever filled in the workflow's form. In a thread it is always the app."""
        uploader = next(_files(message), {}).get("user")
        starts_thread = message.get("thread_ts") in (None, message["ts"])
        not_people = (None, _SLACKBOT, message.get("bot_id"), self._identity.get("user_id"))
        return str(uploader) if starts_thread and uploader not in not_people else AN_APP

    def _is_other_team(self, team: str | None) -> bool:
        """Whether the sender is in another organisation. They can write to a bot that shares a channel with them."""
        ours = self._identity.get("team_id")
        return bool(ours and team not in (None, ours) and not self._identity.get("enterprise_id"))


def _is_by_an_app(message: Json) -> bool:
    return bool(message.get("bot_id")) or message.get("user") in (None, _SLACKBOT)


def _forwards(message: Json) -> Iterator[Json]:
    """The messages forwarded in this one. A pasted link to a message looks the same, but lacks `is_share`."""
    for each in message.get("attachments") or []:
        if each.get("is_share"):
            yield each
            yield from _forwards(each)


def _files(message: Json) -> Iterator[Json]:
    forwarded = [file | {"forwarded": True} for each in _forwards(message) for file in each.get("files") or []]
    return (file for file in [*(message.get("files") or []), *forwarded] if file.get("id"))
