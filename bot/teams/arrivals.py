"""Find the words and the files in a message."""

import html
import re

from microsoft_teams.api.activities.message import MessageActivity

from bot.desk.front import Arrival, Attachment, Place, Remark
from bot.desk.messages import AN_APP
from bot.teams.api import Json
from bot.teams.files import files_in

_DOWNLOAD = "application/vnd.microsoft.teams.file.download.info"
_FORWARD = "forwardedMessageReference"
_NOT_FILES = ("text/html", "messageReference", "application/vnd.microsoft.card")
# A channel's activity holds no file, but its HTML may hold a stub for each.
_STUB = re.compile(r'<attachment id="([0-9a-fA-F-]{36})"')
_PASTED_PICTURE = re.compile(r"<img [^<>]*/hostedContents/")
_QUOTED = re.compile(r'(?:<quoted messageId|schema\.skype\.com/Reply" itemid)="(\d+)"')
_HREF = re.compile(r'<a [^<>]*?href="(https?://[^"]+)"')
_MARKUP = re.compile(r"<at\b[^<>]*>[^<]*</at>|<quoted [^<>]*>")


def words(activity: MessageActivity) -> str:
    """What they typed, without mentions."""
    return _tidy(_MARKUP.sub(" ", activity.text or ""))


def remark(activity: MessageActivity, user: str, place: Place, direct: bool) -> Remark:
    named = {each["mentioned"]["id"] for each in _mentions(activity)}
    ours = [each["text"] for each in _mentions(activity) if each["mentioned"]["id"] == activity.recipient.id]
    text = _MARKUP.sub(lambda tag: "" if tag[0] in ours or "quoted" in tag[0] else "@colleague", activity.text or "")
    # The plain text of a link is only its label.
    links = [
        url
        for url in map(html.unescape, _HREF.findall(_html(activity)))
        if url.partition("//")[2].strip("/") not in text
    ]
    said = " ".join([html.unescape(text), *links]).strip().lstrip(",: ")
    return Remark("teams", user, place, activity.id, said, direct, bool(ours), len(named) > bool(ours))


def _tidy(text: str) -> str:
    return " ".join(html.unescape(text).split())


def _mentions(activity: MessageActivity) -> list[Json]:
    return [entity.model_dump() for entity in activity.entities or [] if entity.type == "mention"]


def quoted_message(activity: MessageActivity) -> str | None:
    """The id of the message that this one replies to. A personal chat has no threads, but Reply adds a quote."""
    quoted = _QUOTED.search(f"{activity.text} {_html(activity)}")
    return quoted[1] if quoted else None


def personal_files(activity: MessageActivity) -> list[Attachment]:
    """The message's files. One with no link, such as a pasted picture, is kept so that its sender hears what to do."""
    found = []
    for each in activity.attachments or []:
        if not (each.content_type or "").startswith(_NOT_FILES):
            content = each.model_dump().get("content") if each.content_type == _DOWNLOAD else None
            found.append((each.name or "file", (content or {}).get("downloadUrl") or ""))
    found = found or [("file", "") for _ in _STUB.findall(_html(activity))]
    return [Attachment(str(number), name, {"name": name, "url": url}) for number, (name, url) in enumerate(found)]


def stubs(activity: MessageActivity, place: Place) -> list[Attachment]:
    where = {"channel": place.conversation, "thread": place.thread, "message": activity.id}
    return [Attachment(key.lower(), "file", where | {"id": key.lower()}) for key in _STUB.findall(_html(activity))]


def in_channel(channel: str, message: Json) -> Arrival | None:
    """The upload in a message as Graph gives it. A flow or an email has no user."""
    user = ((message.get("from") or {}).get("user") or {}).get("id")
    body = message["body"].get("content") or ""
    files = [_attachment(channel, file) for file in files_in(message)]
    if user and not files and (name := _left_behind(message, body)):
        # It may be the NDA, so its sender hears how to attach it.
        files = [Attachment(name, name, {"name": name, "url": ""})]
    if not files or message.get("deletedDateTime"):
        return None
    text = re.sub(r"<[^<>]*>", " ", _MARKUP.sub(" ", body)) if user else ""
    place = Place(channel, message.get("replyToId") or message["id"])
    return Arrival("teams", user.lower() if user else AN_APP, place, message["id"], files, text=_tidy(text))


def _left_behind(message: Json, body: str) -> str | None:
    """A name for a pasted picture, or for a forwarded message's file. Teams gives us neither."""
    forwards = [each for each in message.get("attachments") or [] if each.get("contentType") == _FORWARD]
    if any("<attachment " in (each.get("content") or "") for each in forwards):
        return "forwarded file"
    return "picture" if _PASTED_PICTURE.search(body) else None


def _attachment(channel: str, file: Json) -> Attachment:
    name = file.get("name") or "file"
    return Attachment(file["id"].lower(), name, {"channel": channel, "name": name, "url": file.get("contentUrl") or ""})


def _html(activity: MessageActivity) -> str:
    return "".join(str(each.content) for each in activity.attachments or [] if each.content_type == "text/html")
