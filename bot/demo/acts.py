"""What a person does on the page, handed to the desk."""

import re
from dataclasses import dataclass

from bot.demo import people
from bot.demo.chat import Chat, Post, SharedFile
from bot.demo.front import arrival_of
from bot.demo.people import BOT, INTAKE, LEGAL, PLATFORM
from bot.desk import inbox
from bot.desk.desk import Desk
from bot.desk.front import Deletion, Place, Remark, Request
from bot.desk.messages import Form, Message

_COMMAND = re.compile(r"\s*/(?:nda\b)?(.*)", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Acts:
    desk: Desk
    chat: Chat

    def say(self, user: str, place: Place, text: str, files: list[SharedFile]) -> None:
        if not files and (command := _COMMAND.match(text)):
            self._tell(user, place, inbox.command(self.desk, PLATFORM, user, command[1], place), text.strip())
            return
        post = self.chat.add(user, place, text=text.strip(), files=files)
        arrival, mentions_us = arrival_of(post), people.mentions_bot(text)
        # As in Slack, talk in Legal's channel is heard only if it mentions the bot.
        if place.conversation != LEGAL or mentions_us:
            said = (PLATFORM, user, post.place, post.id, arrival.text)
            remark = Remark(*said, arrival.direct, mentions_us, people.mentions_person(text), bool(files))
            if reply := inbox.hear(self.desk, remark):
                self._tell(user, post.place, reply)
        if files:
            inbox.receive(self.desk, arrival)

    def click(self, user: str, action: str, value: str, post: Post | None) -> Message | Form | None:
        """Returns the page or form to open in a dialog. A short reply is posted under the clicked post instead."""
        place = Place(post.conversation, post.thread) if post else None
        reply = inbox.click(self.desk, Request(PLATFORM, user, action, value, place))
        if post is None or action in inbox.PAGES or not isinstance(reply, Message):
            return reply
        self._tell(user, place if place and post.only_for else post.place, reply)
        return None

    def submit(self, user: str, action: str, value: str, answers: dict[str, str]) -> Message | None:
        return inbox.submit(self.desk, Request(PLATFORM, user, action, value, answers=answers))

    def delete(self, post: Post) -> None:
        self.chat.delete(post)
        if post.conversation == INTAKE and not post.only_for:
            inbox.deleted(self.desk, Deletion(PLATFORM, INTAKE, post.id))

    def _tell(self, user: str, place: Place, reply: Message, command: str = "") -> None:
        self.chat.add(BOT, place, message=reply, only_for=user, command=command)
