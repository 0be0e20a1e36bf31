"""The desk's lines as card text. Nothing in them may become formatting, a link, a date or a mention."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from urllib.parse import quote

from bot.desk.messages import Line, Span
from bot.teams.api import Json

_JOINER, _MAY_BREAK = "\u2060", "\u200b"
# A TextRun wraps only between words, so a long file name would be cut off.
_WIDER_THAN_A_PHONE = re.compile(r"[!-~]{28}(?=[!-~])")
_RUN_STYLES: dict[str, Json] = {
    "plain": {},
    "bold": {"weight": "Bolder"},
    "struck": {"strikethrough": True},
    "code": {"fontType": "Monospace"},
}
# Teams' clients differ on backslash escapes, so Markdown's marks become look-alikes.
_LOOK_ALIKES = str.maketrans("*_~`[]<>\\#|", "∗＿∼ˋ［］‹›＼＃∣")
# Where a web address, an email address, an entity or a list would begin.
_TRIGGER = re.compile(r"(?<=\w)[.@](?=\w)|:(?=//)|&(?=\w)|^\s*(?:\d+[.)]|[-+])")


def literal(text: str) -> str:
    """Escape text for a TextRun, which has no Markdown but does expand {{DATE(…)}}."""
    visible = "".join(character for character in text if unicodedata.category(character) != "Cf")
    return re.sub(r"\{(?=\{)|<(?=/?at\b)", rf"\g<0>{_JOINER}", visible).replace("\n", " ")


def inert(text: str) -> str:
    """Escape text for a place where Teams reads Markdown."""
    return _TRIGGER.sub(rf"\g<0>{_JOINER}", literal(text).translate(_LOOK_ALIKES))


def paragraph(text: str, **look: object) -> Json:
    return {"type": "RichTextBlock", "inlines": [_text_run(text) | look]}


def _text_run(text: str) -> Json:
    return {"type": "TextRun", "text": _WIDER_THAN_A_PHONE.sub(rf"\g<0>{_MAY_BREAK}", literal(text))}


class Writer:
    """Writes the lines of one card, and collects whom it mentions."""

    def __init__(self, name_of: Callable[[str], str], is_here: Callable[[str], bool] = lambda _user: False) -> None:
        """Only people for whom `is_here` is true get a mention. Anyone else is just named."""
        self._name_of, self._is_here = name_of, cache(is_here)
        self.mentions: dict[str, Json] = {}

    def plain(self, line: Line) -> str:
        return "".join(map(self._words, line.spans))

    def element(self, line: Line, small: bool) -> Json:
        look = {"size": "Small", "isSubtle": True} if small else {}
        to_copy = any(span.style == "code" and _WIDER_THAN_A_PHONE.search(span.text) for span in line.spans)
        # Only a TextBlock, which is Markdown, honours a mention, or wraps a hash with no hidden marks in it.
        if to_copy or any(map(self._mentioned, line.spans)):
            markdown = "".join(map(self._markdown, line.spans)).lstrip()
            return {"type": "TextBlock", "text": markdown, "wrap": True, **look}
        return {"type": "RichTextBlock", "inlines": [self._run(span) | look for span in line.spans]}

    def _mentioned(self, span: Span) -> str:
        user = _user(span)
        return user if user and self._is_here(user) else ""

    def _words(self, span: Span) -> str:
        if user := _user(span):
            return f"@{self._name_of(user)}"
        return f"a colleague in {span.person.partition(':')[0].capitalize()}" if span.person else span.text

    def _run(self, span: Span) -> Json:
        link = {"selectAction": {"type": "Action.OpenUrl", "url": span.url}} if span.url else {}
        return _text_run(self._words(span)) | _RUN_STYLES[span.style] | link

    def _markdown(self, span: Span) -> str:
        if user := self._mentioned(span):
            # Without the @, two mentions in a row read as one person's name.
            name = f"@{inert(self._name_of(user))}"
            mentioned = {"id": user, "name": name}
            self.mentions[user] = {"type": "mention", "text": f"<at>{name}</at>", "mentioned": mentioned}
            return f"<at>{name}</at>"
        text = inert(self._words(span))
        if span.url:
            return f"[{text}]({quote(span.url, safe='%/:=&?@')})"
        return f"**{text}**" if span.style == "bold" and text else text


def _user(span: Span) -> str:
    platform, _, user = (span.person or "").partition(":")
    return user if platform == "teams" else ""
