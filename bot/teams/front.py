"""The desk's `Front`, for Teams."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from urllib.parse import quote, urlencode

from microsoft_teams.api.activities.message import MessageActivityInput

from bot.desk.front import Arrival, Audience, Deletion, History, Place
from bot.desk.messages import Message, block, bold, line, link, message
from bot.settings import split
from bot.teams import arrivals, cards
from bot.teams.api import Api, Json, PermanentTeamsError
from bot.teams.channels import Channel
from bot.teams.files import Files, saved_name
from bot.teams.people import People, is_personal
from bot.teams.settings import TeamsSettings
from bot.teams.text import Writer, inert
from schemas.document import File

_LOOK_BACK = 200
_EYES = "1f440_eyes"


class TeamsFront:
    """It starts without asking Microsoft anything: the app can't be added to a team until the bot is running."""

    name = "teams"
    command_prefix = "@firstread "

    def __init__(self, settings: TeamsSettings) -> None:
        self.settings, self.api = settings, Api(settings)
        self.people = People(self.api)
        self.channels = {each.channel: Channel(self.api, self.people, each) for each in settings.addresses()}
        self.intake, self.legal = map(Place, self.channels)
        self.files = Files(self.api, self.channels)
        self.download = self.files.download

    def approvers(self) -> list[str]:
        return list(dict.fromkeys(split(self.settings.approvers)))

    def is_active(self, user: str) -> bool:
        return self.people.is_active(user)

    def name_of(self, user: str) -> str:
        return self.people.name(user, unknown="")

    def require_access(self, place: Place) -> None:
        self._channel(place).require_access()

    def direct(self, user: str) -> Place:
        return Place(self.people.chat_with(user))

    def audience(self, place: Place, can_wait: bool = False) -> Audience:
        if is_personal(place.conversation):
            outside = any(map(self.people.is_outsider, self.people.in_chat(place.conversation)))
            return Audience.OUTSIDERS if outside else Audience.ONE_PERSON
        return self._channel(place).audience(open_team=self._channel(self.intake).team, can_wait=can_wait)

    def can_read(self, user: str, conversation: str) -> bool:
        channel = self.channels.get(conversation)
        return bool(channel and channel.has_member(user) and self.audience(Place(conversation)) != Audience.OUTSIDERS)

    def is_guest(self, user: str) -> bool:
        try:
            return self.audience(self.direct(user)) is Audience.OUTSIDERS
        except PermanentTeamsError:
            return True

    def link(self, place: Place) -> str:
        if is_personal(place.conversation):
            return f"https://teams.microsoft.com/l/chat/0/0?users=28:{self.settings.client_id}"
        channel = self.channels.get(place.conversation)
        team = {"groupId": channel.address.team} if channel and channel.address.team else {}
        query = urlencode({"tenantId": self.settings.tenant_id, **team, "parentMessageId": place.thread})
        return f"https://teams.microsoft.com/l/message/{quote(place.conversation)}/{place.thread}?{query}"

    def histories(self) -> list[History]:
        """A bot can't read the history of a personal chat, and Graph's terms allow polling once a day."""
        names = {"teams": self.intake, "teams:legal": self.legal}
        return [History(name, partial(self._missed, place), timedelta(days=1)) for name, place in names.items()]

    def _missed(self, channel: Place, since: datetime) -> Iterator[Arrival | Deletion]:
        for each in self._channel(channel).messages_since(since):
            if arrival := arrivals.in_channel(channel.conversation, each):
                yield arrival
            elif each.get("deletedDateTime") and channel == self.intake:
                yield Deletion("teams", channel.conversation, each["id"])

    def upload_in(self, place: Place, message_id: str) -> Arrival | None:
        return arrivals.in_channel(place.conversation, self._channel(place).message(place.thread, message_id))

    def acknowledge(self, place: Place, message_id: str) -> None:
        if self._is_ours(place):
            self.api.connector(lambda teams: teams.conversations.add_reaction(_address(place), message_id, _EYES))

    def post(self, place: Place, message: Message, token: str, again: bool) -> str:
        earlier = self._already_posted(place, token) if again else None
        return earlier or self.send(place, cards.activity(message, self._writer(place), token), repeatable=False)

    def update(self, place: Place, message_id: str, message: Message) -> None:
        content = MessageActivityInput.model_validate(cards.activity(message, self._writer(place)) | {"id": message_id})
        address = _address(Place(place.conversation, place.thread or message_id))
        self.api.connector(lambda teams: teams.conversations.update_activity(address, message_id, content))

    def send_file(self, place: Place, file: File, caption: str, token: str, again: bool) -> str:
        if is_personal(place.conversation):
            return self.send(place, _offer(file, caption, token))
        url = self.files.save_in(self._channel(place), file, token)
        return self.post(place, message(block(line(bold(caption)), line("📎 ", link(file.name, url)))), token, again)

    def remove(self, place: Place, token: str, message_id: str | None) -> None:
        if ours := message_id or self._already_posted(place, token):
            self.api.connector(lambda teams: teams.conversations.delete_activity(_address(place), ours))

    def remove_file(self, place: Place, token: str, file_id: str | None, caption: str) -> None:
        self.files.remove_from(self._channel(place), token)
        self.remove(place, token, file_id)

    def send(self, place: Place, activity: Json, repeatable: bool = True) -> str:
        if not self._is_ours(place):
            raise PermanentTeamsError("shared_channel")
        content = MessageActivityInput.model_validate(activity | {"replyToId": place.thread or None})
        address = _address(place)
        return self.api.connector(lambda teams: teams.conversations.create_activity(address, content), repeatable).id

    def _is_ours(self, place: Place) -> bool:
        """Whether we may post here. Any channel but our own two might be shared, so the answer for those is no."""
        channel = self.channels.get(place.conversation)
        return not channel.is_shared if channel else is_personal(place.conversation)

    def _writer(self, place: Place) -> Writer:
        channel = self.channels.get(place.conversation)
        return Writer(self.people.name, channel.has_member) if channel else Writer(self.people.name)

    def _channel(self, place: Place) -> Channel:
        if place.conversation not in self.channels:
            raise PermanentTeamsError("not_our_channel")
        return self.channels[place.conversation]

    def _already_posted(self, place: Place, token: str) -> str | None:
        if is_personal(place.conversation):
            return None
        channel = self._channel(place)
        for earlier in channel.replies(place.thread) if place.thread else islice(channel.threads(), _LOOK_BACK):
            by_an_app = (earlier.get("from") or {}).get("application")
            if by_an_app and any(token in (each.get("content") or "") for each in earlier.get("attachments") or []):
                return str(earlier["id"])
        return None


def _address(place: Place) -> str:
    threaded = place.thread and not is_personal(place.conversation)
    return f"{place.conversation};messageid={place.thread}" if threaded else place.conversation


def _offer(file: File, caption: str, token: str) -> Json:
    """A bot may put a file in a personal chat only after its reader allows that."""
    content = {"description": inert(caption), "sizeInBytes": len(file.data), "acceptContext": {"token": token}}
    kind = "application/vnd.microsoft.teams.card.file.consent"
    return {"attachments": [{"contentType": kind, "name": saved_name(file.name), "content": content}]}
