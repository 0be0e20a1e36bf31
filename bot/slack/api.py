"""Slack's Web API, with its errors sorted by what can be done about them."""

import ssl
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from threading import Lock
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from bot.desk.front import FileRefused, ShutOut, SignedOut, ThreadGone, Undeliverable
from bot.desk.look_ups import LookUps, Throttled
from bot.server import metrics
from bot.slack.settings import SlackSettings

_MOST_WAITS = 10
# Slack allows 50 look-ups of a channel a minute. A backlog takes 40 of them, so that a click finds one to spare.
_LOOK_UP_SECONDS = 1.5
_POST_SECONDS = 1
_tls = cache(ssl.create_default_context)


class SlackError(Exception):
    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.platform_code = code


class PermanentSlackError(SlackError, Undeliverable):
    pass


class SlackShutOut(PermanentSlackError, ShutOut):
    pass


class SlackThreadGone(PermanentSlackError, ThreadGone):
    pass


class SlackFileRefused(PermanentSlackError, FileRefused):
    pass


class SlackSignedOut(SlackError, SignedOut):
    pass


# Any code that is not here is taken to be a passing fault.
_CODES = {
    SlackSignedOut: """accesslimited account_inactive ekm_access_denied invalid_auth missing_scope not_authed
        not_allowed_token_type org_login_required team_access_not_granted token_expired token_revoked""",
    SlackShutOut: """access_denied channel_not_found is_archived no_permission not_in_channel restricted_action
        restricted_action_non_threadable_channel restricted_action_read_only_channel
        restricted_action_thread_only_channel""",
    SlackFileRefused: """blocked_file_type file_type_not_allowed file_upload_size_restricted file_uploads_disabled
        file_uploads_except_images_disabled invalid_channel posting_to_channel_denied slack_connect_blocked_file_type
        slack_connect_file_upload_sharing_blocked snippet_too_large storage_limit_reached user_is_external_guest""",
    SlackThreadGone: "thread_not_found",
    PermanentSlackError: """cannot_dm_bot cannot_reply_to_message cant_delete_file cant_delete_message
        cant_update_message edit_window_closed file_deleted message_not_found messages_tab_disabled
        method_not_supported_for_channel_type restricted_action_thread_locked user_disabled user_not_found
        user_not_visible""",
}
_ERRORS = {code: kind for kind, codes in _CODES.items() for code in codes.split()}


class RateLimited(SlackError, Throttled):
    def __init__(self, seconds: float) -> None:
        super().__init__("ratelimited")
        self.seconds = seconds


@dataclass
class _Turn:
    lock: Lock = field(default_factory=Lock)
    not_before: float = 0


class Api:
    """Slack's client. With `patient` it waits out rate limits, as jobs do. Without, it fails fast for a person."""

    def __init__(self, settings: SlackSettings, patient: bool = True) -> None:
        self.client = WebClient(
            settings.bot_token,
            base_url=settings.api_url.rstrip("/") + "/",
            ssl=_tls(),
            timeout=20 if patient else 3,
            # The SDK's default handler resends after a dropped connection, which posts twice.
            retry_handlers=[],
        )
        self._patient = patient
        self._turns: dict[tuple[str, str], _Turn] = {}
        self.channels = LookUps(lambda each: self._call("conversations_info", {"channel": each}), _LOOK_UP_SECONDS)

    def call(self, method: str, **arguments: Any) -> dict[str, Any]:
        """`method` is the SDK's name for it, such as chat_postMessage."""
        # Slack limits posts by channel, and everything else by method.
        limit = method, arguments["channel"] if method == "chat_postMessage" else ""
        turn = self._turns.setdefault(limit, _Turn())
        if not turn.lock.locked():
            try:
                return self._call(method, arguments)
            except RateLimited as limited:
                if not self._patient:
                    raise
                turn.not_before = time.monotonic() + limited.seconds
        return self._call_in_turn(turn, method, arguments)

    def _call_in_turn(self, turn: _Turn, method: str, arguments: dict[str, Any]) -> dict[str, Any]:
        """Once Slack has told us to hold back, callers queue up instead of all trying at once."""
        self.channels.slow_down()
        with turn.lock:
            for _ in range(_MOST_WAITS):
                time.sleep(max(turn.not_before - time.monotonic(), 0))
                # The next post would be refused if it came any sooner.
                turn.not_before += _POST_SECONDS if method == "chat_postMessage" else 0
                try:
                    return self._call(method, arguments)
                except RateLimited as limited:
                    turn.not_before = time.monotonic() + limited.seconds
        raise SlackError("ratelimited")

    def _call(self, method: str, arguments: dict[str, Any]) -> dict[str, Any]:
        try:
            data: dict[str, Any] = getattr(self.client, method)(**arguments).data
        except SlackApiError as error:
            if getattr(error.response, "status_code", None) == 429:
                metrics.RATE_LIMITS.labels("slack").inc()
                headers = {name.lower(): value for name, value in error.response.headers.items()}
                raise RateLimited(float(headers.get("retry-after", 1))) from None
            answer = getattr(error.response, "data", None)
            code = str(answer.get("error", "")) if isinstance(answer, dict) else ""
            raise _ERRORS.get(code, SlackError)(code or "bad_response") from None
        return data

    def pages(self, method: str, key: str, **arguments: Any) -> Iterator[Any]:
        cursor = None
        while True:
            page = self.call(method, cursor=cursor, limit=200, **arguments)
            yield from page.get(key) or []
            if not (cursor := (page.get("response_metadata") or {}).get("next_cursor")):
                return
