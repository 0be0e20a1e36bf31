"""The desk's `Front`, for Slack."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from typing import Any

from bot.desk.front import Arrival, Audience, Deletion, History, Place, ShutOut, ThreadGone, Undeliverable
from bot.desk.messages import Message
from bot.settings import SetupError
from bot.slack import blocks, history
from bot.slack.api import Api, PermanentSlackError, SlackError
from bot.slack.arrivals import Arrivals
from bot.slack.downloads import Downloader
from bot.slack.settings import SlackSettings
from bot.slack.workspace import Approvers, audience_of, find_channel
from schemas.document import File

_LOOK_BACK = 2000
_TOO_LONG = ("invalid_blocks", "msg_blocks_too_long", "msg_too_long")


def legal_channel(api: Api, settings: SlackSettings) -> dict[str, Any]:
    channel = find_channel(api, settings.legal_channel, "FIRSTREAD_LEGAL_CHANNEL")
    if audience_of(channel) is Audience.OUTSIDERS:
        raise SetupError(f"Legal's channel {settings.legal_channel} is shared with another organisation. Use another.")
    if audience_of(channel) is not Audience.MEMBERS:
        raise SetupError(f"Legal's channel {settings.legal_channel} is public. Make it private in its settings.")
    return channel


class SlackFront:
    name = "slack"
    command_prefix = "/nda "

    def __init__(self, settings: SlackSettings) -> None:
        self.api = Api(settings)
        self._quick = Api(settings, patient=False)
        self._approvers = Approvers(self._quick, settings.approvers)
        self.identity = self.api.call("auth_test")
        self.intake = Place(find_channel(self.api, settings.intake_channel, "FIRSTREAD_INTAKE_CHANNEL")["id"])
        self.legal = Place(legal_channel(self.api, settings)["id"])
        if self.intake == self.legal:
            raise SetupError("The intake channel and Legal's channel must be two different channels.")
        self.arrivals = Arrivals(self.identity, self.intake, self.legal)
        self.download = Downloader(self.api).download

    def approvers(self) -> list[str]:
        return self._approvers.now()

    def is_active(self, user: str) -> bool:
        with suppress(PermanentSlackError):
            return not (self.api.call("users_info", user=user).get("user") or {}).get("deleted")
        return False

    def name_of(self, user: str) -> str:
        found = self.api.call("users_info", user=user).get("user") or {}
        return str(found.get("real_name") or (found.get("profile") or {}).get("real_name") or found.get("name") or "")

    def require_access(self, place: Place) -> None:
        channel = self.api.channels.get(place.conversation, can_wait=True)["channel"]
        if channel.get("is_archived") or channel.get("is_member") is False:
            raise ShutOut

    def direct(self, user: str) -> Place:
        return Place(self.api.call("conversations_open", users=user)["channel"]["id"])

    def audience(self, place: Place, can_wait: bool = False) -> Audience:
        if place.conversation.startswith("D"):
            return Audience.ONE_PERSON
        try:
            answer = self.api.channels.get(place.conversation, can_wait)
        except SlackError as error:
            # A command can be typed in a group's direct conversation, which we have no scope for.
            if error.platform_code == "missing_scope":
                raise ShutOut from error
            raise
        return audience_of(answer["channel"])

    def can_read(self, user: str, conversation: str) -> bool:
        with suppress(SlackError, Undeliverable):
            audience = self.audience(Place(conversation))
            if audience is Audience.COMPANY and not self.is_guest(user):
                return True
            if audience in (Audience.COMPANY, Audience.MEMBERS):
                return user in self.api.pages("conversations_members", "members", channel=conversation)
        return False

    def is_guest(self, user: str) -> bool:
        with suppress(SlackError):
            profile = self.api.call("users_info", user=user).get("user") or {}
            return any(profile.get(mark) for mark in ("is_restricted", "is_ultra_restricted", "is_stranger"))
        return True

    def link(self, place: Place) -> str:
        workspace = self.identity.get("url") or "https://slack.com/"
        return f"{workspace.rstrip('/')}/archives/{place.conversation}/p{place.thread.replace('.', '')}"

    def histories(self) -> list[History]:
        return [
            History("slack", partial(self._missed, self.intake)),
            History("slack:legal", partial(self._missed, self.legal)),
            History("slack:direct", partial(self._missed, None), rest=timedelta(days=1)),
        ]

    def _missed(self, channel: Place | None, since: datetime) -> Iterator[Arrival | Deletion]:
        us = self.identity.get("user_id", "")
        if channel:
            messages = history.messages_since(self.api, channel.conversation, since, us)
        else:
            messages = history.direct_messages_since(self.api, since, us)
        for message in messages:
            if (arrival := self.arrivals.in_message(message)) and arrival.attachments:
                yield arrival
            if deletion := self.arrivals.deletion(message["channel"], message):
                yield deletion

    def upload_in(self, place: Place, message_id: str) -> Arrival | None:
        found = (each | {"channel": place.conversation} for each in self._recent(place) if each["ts"] == message_id)
        return next((each for each in map(self.arrivals.in_message, found) if each and each.attachments), None)

    def acknowledge(self, place: Place, message_id: str) -> None:
        """Add a reaction. It is skipped under a rate limit, so that the review never waits for it."""
        try:
            self._quick.call("reactions_add", channel=place.conversation, timestamp=message_id, name="eyes")
        except SlackError as error:
            if error.platform_code not in ("already_reacted", "ratelimited"):
                raise

    def post(self, place: Place, message: Message, token: str, again: bool) -> str:
        if again and (earlier := self._already_posted(place, token)):
            return earlier
        posted = self._send(
            "chat_postMessage",
            message,
            token,
            channel=place.conversation,
            thread_ts=place.thread or None,
            metadata={"event_type": "firstread_post", "event_payload": {"token": token}},
            unfurl_links=False,
            unfurl_media=False,
        )
        # Slack puts a reply to a deleted message at the top of the channel, and reports no error.
        strayed = place.thread and "message" in posted and not posted["message"].get("thread_ts")
        if strayed and place.conversation == self.intake.conversation:
            self.remove(place, token, posted["ts"])
            raise ThreadGone
        return str(posted["ts"])

    def update(self, place: Place, message_id: str, message: Message) -> None:
        self._send("chat_update", message, "", channel=place.conversation, ts=message_id)

    def _send(self, method: str, message: Message, token: str, **arguments: Any) -> dict[str, Any]:
        """Slack does not say how long a message may be, so one that it refuses is sent again shortened."""
        try:
            return self.api.call(method, **arguments, **_marked(blocks.message(message), token))
        except SlackError as error:
            if error.platform_code not in _TOO_LONG:
                raise
        return self.api.call(method, **arguments, **_marked(blocks.message(message, short=True), token))

    def send_file(self, place: Place, file: File, caption: str, token: str, again: bool) -> str:
        """A file's message can carry no token, so an earlier attempt is known by the file's title and size."""
        for _, earlier in self._our_files(place) if again else []:
            if (earlier.get("title"), earlier.get("size")) == (caption, len(file.data)):
                return str(earlier["id"])
        if place.thread and place.conversation == self.intake.conversation:
            self._require_thread(place)
        where = {"channel": place.conversation, "thread_ts": place.thread or None}
        uploaded = self.api.call("files_upload_v2", **where, file=file.data, filename=file.name, title=caption)
        return str(uploaded["files"][0]["id"])

    def _require_thread(self, place: Place) -> None:
        """Check that the thread still exists before an upload, since Slack does not say where a file landed."""
        thread = self.api.call("conversations_replies", channel=place.conversation, ts=place.thread, limit=1)
        if any(each.get("subtype") == "tombstone" and each["ts"] == place.thread for each in thread["messages"]):
            raise ThreadGone

    def remove(self, place: Place, token: str, message_id: str | None) -> None:
        if message_id := message_id or self._already_posted(place, token):
            self.api.call("chat_delete", channel=place.conversation, ts=message_id)

    def remove_file(self, place: Place, token: str, file_id: str | None, caption: str) -> None:
        """The file and the message that shows it are deleted separately."""
        ours = self._our_files(place)
        shown = [(ts, file["id"]) for ts, file in ours if file["id"] == file_id or file.get("title") == caption]
        for each in {file_id, *(shown_id for _, shown_id in shown)} - {None}:
            try:
                self.api.call("files_delete", file=each)
            except SlackError as error:
                if error.platform_code not in ("file_deleted", "file_not_found"):
                    raise
        for ts, _ in shown:
            self.remove(place, token, ts)

    def _our_files(self, place: Place) -> list[tuple[str, dict[str, Any]]]:
        """The files that we posted here, each with the id of its message."""
        ours = filter(self.arrivals.is_ours, self._recent(place))
        return [(message["ts"], file) for message in ours for file in message.get("files") or []]

    def _already_posted(self, place: Place, token: str) -> str | None:
        return next((str(earlier["ts"]) for earlier in self._recent(place) if token in _tokens(earlier)), None)

    def _recent(self, place: Place) -> list[dict[str, Any]]:
        """The thread's messages. If the thread is gone, the channel's, since replies to it would land there."""
        where = {"channel": place.conversation, "include_all_metadata": True}
        if place.thread:
            with suppress(ThreadGone):
                return list(self.api.pages("conversations_replies", "messages", ts=place.thread, **where))
        return list(islice(self.api.pages("conversations_history", "messages", **where), _LOOK_BACK))


def _marked(rendered: blocks.Json, token: str) -> blocks.Json:
    """The token is also the first block's id, since Slack may drop metadata with no more than a warning."""
    if token:
        rendered["blocks"][0]["block_id"] = token
    return rendered


def _tokens(message: dict[str, Any]) -> list[str | None]:
    payload = (message.get("metadata") or {}).get("event_payload") or {}
    return [payload.get("token"), *(block.get("block_id") for block in message.get("blocks") or [])]
