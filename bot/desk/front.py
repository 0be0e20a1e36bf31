"""What the desk needs of a chat platform, and what a platform tells the desk."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple, Protocol

from bot.desk.messages import Message
from schemas.document import File


class Place(NamedTuple):
    conversation: str
    # Empty for the top level.
    thread: str = ""


class Audience(Enum):
    """Who can read a place."""

    OUTSIDERS = auto()
    COMPANY = auto()
    MEMBERS = auto()
    ONE_PERSON = auto()


class Undeliverable(Exception):
    """Trying again won't help: the place is gone or closed to us. Any other error is retried."""


class ShutOut(Undeliverable):
    """We can't post in this conversation until someone lets us back in."""


class ThreadGone(Undeliverable):
    """The message that began the thread was deleted."""


class FileRefused(Undeliverable):
    """The platform won't take this file. The message is its own code for why."""


class SignedOut(Exception):
    """The platform refuses our token. The message is its own code for why."""


class Gone(Exception):
    """The file was deleted before we could fetch it."""


class Deletion(NamedTuple):
    """A message, or some of its files, was deleted from the intake channel."""

    platform: str
    conversation: str
    message_id: str
    # The keys of the deleted files. Empty if the whole message was deleted.
    files: tuple[str, ...] = ()


class History(NamedTuple):
    """A platform's past messages, to be searched for uploads and deletions whose events never reached us."""

    # The record stores the search's progress under this name. A platform's main history has the platform's name.
    name: str
    # Lists what happened after a time, in order within each thread. It may repeat what we already have.
    since: Callable[[datetime], Iterable["Arrival | Deletion"]]
    # The least time between two searches, unless events may have been lost.
    rest: timedelta = timedelta()


class Front(Protocol):
    """One chat platform. Called from worker threads, never inside a write transaction. Users are its own ids."""

    name: str
    intake: Place
    legal: Place
    # What comes before a command's name: "/nda " in Slack.
    command_prefix: str

    def approvers(self) -> list[str]: ...

    def is_active(self, user: str) -> bool:
        """Whether they still have an account that we can write to."""

    def name_of(self, user: str) -> str:
        """The person's name, or "" if the platform won't give it."""

    def require_access(self, place: Place) -> None:
        """Raises `ShutOut` if we could not post in this channel now. It is asked every minute."""

    def direct(self, user: str) -> Place: ...

    def audience(self, place: Place, can_wait: bool = False) -> Audience:
        """Who can read this place right now. This is asked before every message. `can_wait` if nobody is watching."""

    def can_read(self, user: str, conversation: str) -> bool:
        """Whether one of our own people could open this conversation."""

    def is_guest(self, user: str) -> bool:
        """Whether they may work for another organisation. True if the platform won't say."""

    def link(self, place: Place) -> str:
        """The address of this thread. Makes no network call."""

    def histories(self) -> list[History]: ...

    def upload_in(self, place: Place, message_id: str) -> "Arrival | None":
        """Fetch one message again, and return its upload if it has one."""

    def acknowledge(self, place: Place, message_id: str) -> None:
        """Show the sender at once that their upload was seen."""

    def download(self, handle: dict[str, str]) -> File:
        """Raises `Gone`, or `Rejected` with what the sender should do."""

    def post(self, place: Place, message: Message, token: str, again: bool) -> str:
        """Send a message and return its id, which also names its thread. With `again`, look for it first."""

    def update(self, place: Place, message_id: str, message: Message) -> None: ...

    def send_file(self, place: Place, file: File, caption: str, token: str, again: bool) -> str:
        """Send a file, and return the id that `remove_file` takes."""

    def remove(self, place: Place, token: str, message_id: str | None) -> None:
        """Delete one of our messages. With no `message_id` it may never have arrived, so find it by `token`."""

    def remove_file(self, place: Place, token: str, file_id: str | None, caption: str) -> None: ...


@dataclass(frozen=True)
class Attachment:
    # Unique among the files of its message.
    key: str
    name: str
    # Whatever `download` needs.
    handle: dict[str, str]


@dataclass(frozen=True)
class Arrival:
    """A message with files, in the intake channel, Legal's channel or a direct conversation."""

    platform: str
    user: str
    # The thread to answer in: the message's own, or the one that it starts.
    place: Place
    message_id: str
    attachments: list[Attachment]
    direct: bool = False
    text: str = ""


@dataclass(frozen=True)
class Remark:
    """What a person typed in one of our channels or a direct conversation, or anywhere with a mention of the bot."""

    platform: str
    user: str
    # The thread to answer in: the message's own, or the one that it starts.
    place: Place
    message_id: str
    # Plain text with its line breaks, and without the mention of the bot.
    text: str
    direct: bool = False
    mentions_us: bool = False
    names_others: bool = False
    has_files: bool = False

    @property
    def key(self) -> str:
        return f"{self.platform}:{self.place.conversation}:{self.message_id}"

    @property
    def is_for_us(self) -> bool:
        return self.direct or self.mentions_us

    @property
    def starts_thread(self) -> bool:
        return self.place.thread == self.message_id


@dataclass(frozen=True)
class Request:
    """A click on a button, or a form sent in."""

    platform: str
    user: str
    action: str
    value: str
    # Where the button was. None in a home view or a form.
    place: Place | None = None
    answers: dict[str, str] = field(default_factory=dict)
    # True for a command.
    typed: bool = False
