"""Teams' messages and clicks, handed to the desk. Each listener ends before Teams is answered."""

from collections.abc import Iterator
from contextlib import contextmanager

from microsoft_teams.api import ActivityBase
from microsoft_teams.api.activities.invoke import FileConsentInvokeActivity
from microsoft_teams.api.activities.message import MessageActivity, MessageUpdateActivity

from bot.desk import direct_chats, inbox
from bot.desk.desk import Desk
from bot.desk.failures import report
from bot.desk.front import Arrival, Audience, Deletion, Place, Remark, Request
from bot.desk.messages import Form, Message, say
from bot.desk.views import notices
from bot.teams import arrivals, cards, dialogs
from bot.teams.api import Json, PermanentTeamsError, TeamsError
from bot.teams.front import TeamsFront
from bot.teams.people import is_personal
from bot.teams.text import Writer, inert

DONE = "Done."
_NO_CHAT = "I answer in private, and Teams won't let me write to you. Add or unblock firstread under Apps."


class Listeners:
    def __init__(self, desk: Desk, front: TeamsFront) -> None:
        self.desk, self.front = desk, front
        self._writer = Writer(front.people.name)

    def message(self, activity: MessageActivity) -> None:
        place = _place(activity)
        personal = is_personal(place.conversation)
        if personal:
            quoted = arrivals.quoted_message(activity)
            place = self._thread(activity, quoted) if quoted else Place(place.conversation, activity.id)
        remark = arrivals.remark(activity, user_of(activity), place, personal)
        # Graph may be slow to say whether there is a file, and the kill switch waits for nothing.
        if pausing := remark.is_for_us and inbox.is_pause(remark.text):
            self._hear(remark, activity)
        if upload := self._personal_upload(activity, place) if personal else self._channel_upload(activity, place):
            inbox.receive(self.desk, upload)
        elif not pausing:
            self._hear(remark, activity)

    def edited(self, activity: MessageUpdateActivity) -> None:
        """Someone who forgot the file edits it into their post. The desk passes over the files that it has had."""
        place = _place(activity)
        if upload := self._channel_upload(activity, place):
            inbox.receive(self.desk, upload)

    def deleted(self, activity: ActivityBase) -> None:
        if (channel := _place(activity).conversation) == self.front.intake.conversation:
            inbox.deleted(self.desk, Deletion("teams", channel, activity.id))

    def _personal_upload(self, activity: MessageActivity, place: Place) -> Arrival | None:
        if not (files := arrivals.personal_files(activity)):
            return None
        return Arrival("teams", user_of(activity), place, activity.id, files, True, arrivals.words(activity))

    def _channel_upload(self, activity: MessageActivity | MessageUpdateActivity, place: Place) -> Arrival | None:
        if not (channel := self.front.channels.get(place.conversation)):
            return None
        try:
            return arrivals.in_channel(channel.id, channel.message(place.thread, activity.id, hurry=True))
        except TeamsError:
            user = user_of(activity)
            if user and isinstance(activity, MessageActivity) and (files := arrivals.stubs(activity, place)):
                return Arrival("teams", user, place, activity.id, files, text=arrivals.words(activity))
        # A message with a file may hold no stub for it, so only Graph can tell it from talk.
        inbox.look_again(self.desk, "teams", place, activity.id)
        return None

    def added(self, activity: ActivityBase) -> None:
        if not is_personal(activity.conversation.id):
            inbox.note_gap(self.desk, "teams")
        with _reporting("The welcome"):
            self._tell(activity, inbox.command(self.desk, "teams", user_of(activity), "help", None))

    def _hear(self, remark: Remark, activity: MessageActivity) -> None:
        """Teams has no reply that only one member of a channel sees, so it goes to their personal chat."""
        if not (reply := inbox.hear(self.desk, remark)):
            return
        place = _place(activity)
        # The command has already run, so a failed reply must not make Teams send it again.
        with _reporting("The reply to a command"):
            try:
                self._tell(activity, reply)
            except PermanentTeamsError:
                self.front.send(place, cards.activity(say(_NO_CHAT), self._writer))
                raise
            if not is_personal(place.conversation):
                self.front.acknowledge(place, activity.id)

    def _tell(self, activity: ActivityBase, reply: Message) -> None:
        chat = self.front.direct(user_of(activity))
        reply = reply if self.front.audience(chat) is Audience.ONE_PERSON else notices.withheld()
        self.front.send(chat, cards.activity(reply, self._writer))

    def click(self, activity: ActivityBase, data: Json) -> Json:
        """The answer shows under the card, to the clicker alone."""
        place = _place(activity)
        if is_personal(place.conversation):
            place = self._thread(activity, activity.reply_to_id or activity.id)
        reply = inbox.click(self.desk, _request(activity, data, place))
        lines = [line for block in reply.blocks for line in block.lines] if isinstance(reply, Message) else []
        text = inert(" ".join(map(self._writer.plain, lines))) or DONE
        return {"statusCode": 200, "type": "application/vnd.microsoft.activity.message", "value": text}

    def dialog(self, activity: ActivityBase, data: Json) -> Json | None:
        """A click that opens a dialog, a click inside one, or a form sent in. None closes it."""
        request = _request(activity, data, _place(activity))
        if data.get(cards.OURS, {}).get("form"):
            return self._submit(request)
        reply = inbox.click(self.desk, request)
        return dialogs.form(reply) if isinstance(reply, Form) else dialogs.page(reply or say(DONE), self._writer)

    def _submit(self, request: Request) -> Json | None:
        if not (refusal := inbox.submit(self.desk, request)):
            return None
        # The form comes back under the refusal, so that what they typed is not lost.
        form = inbox.click(self.desk, request)
        if not isinstance(form, Form):
            return dialogs.page(refusal, self._writer)
        for field in form.fields:
            field.initial = request.answers.get(field.name, field.initial)
        return dialogs.form(form, cards.body(refusal, self._writer, in_dialog=True))

    def file_allowed(self, activity: FileConsentInvokeActivity) -> None:
        chat, target = Place(activity.conversation.id), activity.value.upload_info
        if activity.value.action != "accept" or not (target and target.upload_url):
            return
        token = str((activity.value.context or {}).get("token"))
        file = direct_chats.offered_file(self.desk, "teams", chat.conversation, token)
        if isinstance(file, Message):
            self.front.send(chat, cards.activity(file, self._writer))
            return
        self.front.files.save_for_person(target.upload_url, file)
        card = {
            "contentType": "application/vnd.microsoft.teams.card.file.info",
            "name": target.name,
            "contentUrl": target.content_url,
            "content": {"uniqueId": target.unique_id, "fileType": target.file_type},
        }
        self.front.send(chat, {"attachments": [card]})

    def _thread(self, activity: ActivityBase, message_id: str) -> Place:
        return direct_chats.thread_of(self.desk, "teams", activity.conversation.id, message_id)


@contextmanager
def _reporting(doing: str) -> Iterator[None]:
    try:
        yield
    except TeamsError as error:
        report(doing, error)


def user_of(activity: ActivityBase) -> str:
    return (activity.from_.aad_object_id or "").lower()


def _place(activity: ActivityBase) -> Place:
    conversation, _, thread = activity.conversation.id.partition(";messageid=")
    return Place(conversation, thread or ("" if is_personal(conversation) else activity.id))


def _request(activity: ActivityBase, data: Json, place: Place) -> Request:
    ours = data.get(cards.OURS, {})
    answers = {name: answer for name, answer in data.items() if isinstance(answer, str)}
    return Request("teams", user_of(activity), str(ours.get("action")), str(ours.get("value", "")), place, answers)
