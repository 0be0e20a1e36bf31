"""Slack's events, clicks and commands, handed to the desk. Each listener ends before Slack is answered."""

import html
import json
import logging
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from slack_bolt import Ack, App, BoltResponse, Respond
from slack_bolt.authorization import AuthorizeResult

from bot.desk import inbox
from bot.desk.desk import Desk
from bot.desk.failures import report
from bot.desk.front import Place, Remark, Request
from bot.desk.messages import Form, Message, say
from bot.slack import blocks, modals
from bot.slack.api import Api, SlackError
from bot.slack.blocks import Json
from bot.slack.front import SlackFront
from bot.slack.settings import SlackSettings

_ANYTHING = re.compile("")
_HOME_SIZE = 40
# A click's trigger lasts three seconds.
_FORM_SECONDS = 1.0


def build_app(desk: Desk, front: SlackFront, settings: SlackSettings) -> App:
    api, identity = Api(settings, patient=False), front.identity
    ourselves = AuthorizeResult(
        enterprise_id=identity.get("enterprise_id"),
        team_id=identity.get("team_id"),
        bot_id=identity.get("bot_id"),
        bot_user_id=identity.get("user_id"),
        bot_token=settings.bot_token,
    )
    # Bolt's warnings can quote a request.
    quiet = logging.getLogger("firstread.bolt")
    quiet.setLevel(logging.ERROR)
    app = App(
        client=api.client,
        signing_secret=settings.signing_secret,
        authorize=lambda: ourselves,
        request_verification_enabled=not settings.app_token,
        process_before_response=True,
        logger=quiet,
    )
    listeners = Listeners(desk, front, api)
    app.event("message")(listeners.message)
    app.event("app_home_opened")(listeners.home_opened)
    app.event(_ANYTHING)(lambda: None)
    app.command(_ANYTHING)(listeners.command)
    app.action(_ANYTHING)(listeners.click)
    app.view(_ANYTHING)(listeners.submit)
    app.error(listeners.failed)
    return app


class Listeners:
    def __init__(self, desk: Desk, front: SlackFront, api: Api) -> None:
        self.desk, self.front, self.api = desk, front, api
        self._forms = ThreadPoolExecutor(thread_name_prefix="form")

    def message(self, body: Json, event: Json) -> None:
        arrivals, shared_outside = self.front.arrivals, bool(body.get("is_ext_shared_channel"))
        if event.get("subtype") == "message_deleted":
            self._deleted(event, {"subtype": "tombstone", "ts": event["deleted_ts"]})
        if event.get("subtype") == "message_changed":
            self._deleted(event, event.get("message") or {})
        remark = arrivals.remark(event, shared_outside)
        if remark and not (shared_outside and self.front.is_guest(remark.user)):
            self._hear(remark)
        arrival = arrivals.in_message(event, shared_outside) or arrivals.added_by_edit(event, shared_outside)
        if arrival and arrival.attachments:
            inbox.receive(self.desk, arrival)

    def _hear(self, remark: Remark) -> None:
        if reply := inbox.hear(self.desk, remark):
            # Slack shows a private reply in a thread only if the thread already has messages.
            self._tell(remark.user, Place(remark.place.conversation) if remark.starts_thread else remark.place, reply)

    def _deleted(self, event: Json, message: Json) -> None:
        if deletion := self.front.arrivals.deletion(event["channel"], message):
            inbox.deleted(self.desk, deletion)

    def failed(self, error: Exception) -> BoltResponse:
        """Answer 500, so that Slack resends the event. It does that only for a few minutes, so we also search later."""
        report("A request from Slack", error)
        inbox.note_gap(self.desk, "slack")
        return BoltResponse(status=500)

    def home_opened(self, event: Json) -> None:
        if event.get("tab", "home") == "home":
            self._publish_home(event["user"])

    def command(self, ack: Ack, body: Json) -> None:
        place = Place(body["channel_id"]) if body.get("channel_id") else None
        reply = blocks.message(
            inbox.command(self.desk, "slack", body["user_id"], html.unescape(body.get("text") or ""), place)
        )
        ack(text=reply["text"], blocks=reply["blocks"], response_type="ephemeral")

    def click(self, ack: Ack, body: Json, respond: Respond) -> None:
        ack()
        action, container = body["actions"][0], body.get("container") or {}
        channel = (body.get("channel") or {}).get("id") or container.get("channel_id")
        thread = _thread_of(container, body.get("message") or {})
        place = Place(channel, thread or "") if channel else None
        request = Request(
            "slack", body["user"]["id"], action["action_id"].partition(":")[0], action.get("value", ""), place
        )
        opens_form = request.action in inbox.FORMS
        reply = self._form(request, body["trigger_id"]) if opens_form else inbox.click(self.desk, request)
        if isinstance(reply, Message) and (body.get("view") or {}).get("type") == "modal":
            # Slack opens no second modal over an open one.
            self.api.call("views_update", view_id=body["view"]["id"], view=modals.modal(reply))
        elif isinstance(reply, Form) or (reply and place is None):
            self.api.call("views_open", trigger_id=body["trigger_id"], view=modals.modal(reply, place is None))
        elif reply and place and (container.get("is_ephemeral") or not self._tell(request.user, place, reply)):
            # This way works where the bot, or whoever clicked, is no member of the channel.
            shown = blocks.message(reply)
            respond(shown["text"], shown["blocks"], response_type="ephemeral", replace_original=False, thread_ts=thread)
        if place is None and not opens_form:
            self._publish_home(request.user)

    def _tell(self, user: str, place: Place, reply: Message) -> bool:
        """Reply so that only this user sees it. Returns False if Slack refused."""
        with suppress(SlackError):
            where = {"channel": place.conversation, "thread_ts": place.thread or None}
            self.api.call("chat_postEphemeral", user=user, **where, **blocks.message(reply))
            return True
        return False

    def _form(self, request: Request, trigger: str) -> Message | Form | None:
        """If the form is slow to come, an empty one opens in time and is filled in afterwards."""
        coming = self._forms.submit(inbox.click, self.desk, request)
        try:
            return coming.result(_FORM_SECONDS)
        except TimeoutError:
            waiting = self.api.call("views_open", trigger_id=trigger, view=modals.modal(say("One moment…")))
            view_id = waiting["view"]["id"]

        def fill() -> None:
            if content := coming.result():
                self.api.call("views_update", view_id=view_id, view=modals.modal(content, request.place is None))

        coming.add_done_callback(lambda _: fill())
        return None

    def submit(self, ack: Ack, body: Json, view: Json) -> None:
        kept, answers = json.loads(view["private_metadata"]), modals.answers(view)
        request = Request("slack", body["user"]["id"], view["callback_id"], kept["value"], answers=answers)
        refusal = inbox.submit(self.desk, request)
        spans = [span for block in refusal.blocks for line in block.lines for span in line.spans] if refusal else []
        if refusal is None:
            ack()
        elif answers and not any(span.person for span in spans):
            # Under a field, so that what they typed is not lost.
            ack(response_action="errors", errors={next(iter(answers)): "".join(span.text for span in spans)})
        else:
            ack(response_action="update", view=modals.modal(refusal))
        if kept["from_home"]:
            self._publish_home(request.user)

    def _publish_home(self, user: str) -> None:
        home = inbox.home(self.desk, "slack", user, _HOME_SIZE)
        self.api.call("views_publish", user_id=user, view={"type": "home", "blocks": blocks.view_blocks(home)})


def _thread_of(container: Json, message: Json) -> str | None:
    """The thread that a click was in. A first post names itself as its thread, but its answer belongs beside it."""
    thread = container.get("thread_ts") or message.get("thread_ts")
    return None if thread == (container.get("message_ts") or message.get("ts")) else thread
