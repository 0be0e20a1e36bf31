"""A chat platform as its users see it. The behaviour tests know only this, so they run on every platform."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from schemas.document import File

# Lee and Kim are approvers.
PEOPLE = DANA, SAM, LEE, KIM = "dana", "sam", "lee", "kim"


class Thread(NamedTuple):
    conversation: str
    id: str


@dataclass
class SeenButton:
    label: str
    confirm: str | None
    raw: Any


@dataclass
class Seen:
    """A message of the bot's, as plain text with mentions as @name. One that is a file has its caption as text."""

    text: str
    buttons: list[SeenButton] = field(default_factory=list)
    file: File | None = None
    # The thread under it.
    thread: Thread | None = None
    raw: Any = None

    @property
    def labels(self):
        return [button.label for button in self.buttons]

    def button(self, label, nth=0):
        return [button for button in self.buttons if button.label == label][nth]


@dataclass
class SeenForm:
    title: str
    # Each field's name, with what it holds to begin with.
    fields: dict[str, str]
    raw: Any


class Chat:
    """A platform's driver implements every method that raises. Each user action ends by calling `self.settle()`."""

    def settle(self):
        """Runs the jobs. The fixture replaces it."""

    def environment(self) -> dict[str, str]:
        """The settings that point the bot at the stand-in."""
        raise NotImplementedError

    def connect(self):
        """The bot's `Connection`, made once `environment()` is in force."""
        raise NotImplementedError

    def use(self, client):
        """Takes the HTTP client that reaches the bot."""
        raise NotImplementedError

    def close(self):
        """Fails if the stand-in had to refuse something."""
        raise NotImplementedError

    def user_id(self, name) -> str:
        raise NotImplementedError

    def upload(self, user, *files, thread=None, direct=False, text="") -> Thread:
        raise NotImplementedError

    def say(self, user, text, thread=None, where="intake", mention=False) -> tuple[Thread, list[Seen]]:
        """Gives its thread, and what the bot then shows them anywhere. "@lee" in the text is a mention of Lee."""
        raise NotImplementedError

    def click(self, user, seen, label, nth=0) -> Seen | SeenForm | None:
        """Gives the private reply or the form, if there is one. A confirmation is accepted."""
        raise NotImplementedError

    def submit(self, user, form, answers) -> Seen | None:
        """`answers` is by field name; other fields keep what they hold. Gives the refusal, if there is one."""
        raise NotImplementedError

    def command(self, user, text, in_intake=False) -> Seen:
        raise NotImplementedError

    def home(self, user) -> Seen:
        raise NotImplementedError

    def replies(self, thread) -> list[Seen]:
        raise NotImplementedError

    def posts(self, where) -> list[Seen]:
        """The bot's top-level messages in "intake", in "legal", or in its direct conversation with this person."""
        raise NotImplementedError

    def share_with_outsiders(self, where):
        raise NotImplementedError

    def delete(self, thread, nth=0, heard=True):
        """Its author deletes the nth message that people posted in this thread. The bot may not hear of that."""
        raise NotImplementedError

    def set_bot_in(self, where, is_in):
        """Removes the bot from "intake" or "legal", or adds it again."""
        raise NotImplementedError

    def set_signed_in(self, is_valid):
        """Whether the platform accepts the bot's token."""
        raise NotImplementedError

    def set_active(self, user, is_active):
        raise NotImplementedError

    def refuse_files(self, ending):
        """From now on the bot can put no file whose name ends so in a channel."""
        raise NotImplementedError

    def verdict(self, thread) -> Seen:
        """The first reply."""
        return self.replies(thread)[0]

    def said(self, thread) -> str:
        return "\n".join(reply.text for reply in self.replies(thread))

    def files(self, thread) -> list[Seen]:
        return [reply for reply in self.replies(thread) if reply.file]

    def cards(self, where="legal") -> list[Seen]:
        return [post for post in self.posts(where) if "NDA-" in post.text and "from @" in post.text]

    def card(self, where="legal") -> Seen:
        return self.cards(where)[-1]

    def fill_in(self, user, seen, label, **answers) -> Seen | None:
        """Click, and send in the form. Gives the refusal from either step."""
        form = self.click(user, seen, label)
        return self.submit(user, form, answers) if isinstance(form, SeenForm) else form
