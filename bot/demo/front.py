"""The desk's `Front`, for the demo's chat."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from bot.demo import people
from bot.demo.chat import Chat, Post
from bot.demo.people import BOT, INTAKE, LEGAL, PEOPLE, PLATFORM
from bot.desk.front import Arrival, Attachment, Audience, Gone, History, Place, ThreadGone
from bot.desk.messages import Message
from schemas.document import File


def arrival_of(post: Post) -> Arrival:
    attachments = [Attachment(file.id, file.name, {"id": file.id}) for file in post.files]
    is_direct = post.conversation == people.direct(post.author)
    return Arrival(PLATFORM, post.author, post.place, post.id, attachments, is_direct, people.without_bot(post.text))


class DemoFront:
    name = PLATFORM
    command_prefix = "/nda "
    intake, legal = Place(INTAKE), Place(LEGAL)

    def __init__(self, chat: Chat) -> None:
        self._chat = chat

    def approvers(self) -> list[str]:
        return [people.LAWYER]

    def is_active(self, user: str) -> bool:
        return user in PEOPLE

    def name_of(self, user: str) -> str:
        return PEOPLE[user].name

    def require_access(self, place: Place) -> None:
        """Nobody can remove the bot from a channel here."""

    def direct(self, user: str) -> Place:
        return Place(people.direct(user))

    def audience(self, place: Place, can_wait: bool = False) -> Audience:
        return {INTAKE: Audience.COMPANY, LEGAL: Audience.MEMBERS}.get(place.conversation, Audience.ONE_PERSON)

    def can_read(self, user: str, conversation: str) -> bool:
        return conversation in people.conversations_of(user)

    def is_guest(self, user: str) -> bool:
        return False

    def link(self, place: Place) -> str:
        return f"#{place.conversation}/{place.thread}"

    def histories(self) -> list[History]:
        return [History(PLATFORM, self._uploads_since)]

    def _uploads_since(self, since: datetime) -> Iterator[Arrival]:
        uploads = (post for post in self._chat.posts() if post.files and post.author != BOT)
        return (arrival_of(post) for post in uploads if post.at > since)

    def upload_in(self, place: Place, message_id: str) -> Arrival | None:
        post = self._chat.post(message_id)
        return arrival_of(post) if post and post.files else None

    def acknowledge(self, place: Place, message_id: str) -> None:
        self._chat.change(message_id, acknowledged=True)

    def download(self, handle: dict[str, str]) -> File:
        if shared := self._chat.shared(handle["id"]):
            return self._chat.open(shared)
        raise Gone

    def post(self, place: Place, message: Message, token: str, again: bool) -> str:
        earlier = self._chat.with_token(token)
        return earlier.id if earlier else self._add(place, message=message, token=token)

    def update(self, place: Place, message_id: str, message: Message) -> None:
        self._chat.change(message_id, message=message)

    def send_file(self, place: Place, file: File, caption: str, token: str, again: bool) -> str:
        earlier = self._chat.with_token(token)
        return earlier.id if earlier else self._add(place, text=caption, files=[self._chat.keep(file)], token=token)

    def _add(self, place: Place, **content: Any) -> str:
        if place.thread and not self._chat.post(place.thread):
            raise ThreadGone
        return self._chat.add(BOT, place, **content).id

    def remove(self, place: Place, token: str, message_id: str | None) -> None:
        if post := self._chat.with_token(token):
            self._chat.delete(post)

    def remove_file(self, place: Place, token: str, file_id: str | None, caption: str) -> None:
        self.remove(place, token, file_id)
