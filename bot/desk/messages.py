"""What the desk says. A front end renders it, and shows every string as plain text."""

from typing import Literal

from pydantic import BaseModel

# A mention of this becomes a mention of each approver as the message is sent.
APPROVERS = "approvers"
# The user behind a file that a workflow or an email posted, when the platform names no person.
AN_APP = "app"


class Span(BaseModel):
    text: str = ""
    style: Literal["plain", "bold", "struck", "code"] = "plain"
    # Only ever a link that the front end itself gave us.
    url: str | None = None
    # "platform:id". The span is then a mention.
    person: str | None = None


class Line(BaseModel):
    spans: list[Span]
    quoted: bool = False


class Button(BaseModel):
    label: str
    # Both come back unchanged in the Request.
    action: str
    value: str = ""
    style: Literal["plain", "primary", "danger"] = "plain"
    # A question that the platform must ask before it sends the click.
    confirm: str | None = None


class Block(BaseModel):
    lines: list[Line] = []
    buttons: list[Button] = []
    small: bool = False


class Message(BaseModel):
    """A chat message. Its first line is also the text of its notification."""

    blocks: list[Block]


class Field(BaseModel):
    name: str
    label: str
    kind: Literal["text", "paragraph", "date", "choice", "choices"] = "text"
    # Value → label.
    options: dict[str, str] = {}
    # A date is ISO; several choices are joined by commas. An answer comes back the same way.
    initial: str = ""
    hint: str = ""
    optional: bool = False


class Form(BaseModel):
    title: str
    submit: str
    # Both come back unchanged in the Request.
    action: str
    value: str
    fields: list[Field]


Part = str | Span


def bold(text: str) -> Span:
    return Span(text=text, style="bold")


def struck(text: str) -> Span:
    return Span(text=text, style="struck")


def code(text: str) -> Span:
    return Span(text=text, style="code")


def link(text: str, url: str) -> Span:
    return Span(text=text, url=url or None)


def mention(person: str) -> Span:
    if person.partition(":")[2] == AN_APP:
        return Span(text="an app or email")
    return Span(person=person) if ":" in person or person == APPROVERS else Span(text=person)


def line(*parts: Part, quoted: bool = False) -> Line:
    return Line(spans=[Span(text=part) if isinstance(part, str) else part for part in parts if part], quoted=quoted)


def block(*lines: Line | None, buttons: list[Button] | None = None, small: bool = False) -> Block:
    return Block(lines=[each for each in lines if each], buttons=buttons or [], small=small)


def message(*blocks: Block | None) -> Message:
    return Message(blocks=[each for each in blocks if each and (each.lines or each.buttons)])


def say(*parts: Part, buttons: list[Button] | None = None) -> Message:
    return message(block(line(*parts), buttons=buttons))


def clip(text: str, limit: int) -> str:
    """Shorten text to the limit, on one line, so that a document can't add lines of its own to a message."""
    words = " ".join(text.split())
    if len(words) <= limit:
        return words
    # Cut between words, since half a number would misquote: "30" for "300".
    whole = words[:limit].rpartition(" ")[0]
    return (whole if len(whole) > limit / 2 else words[: limit - 1]) + "…"
