"""Parse an email, and get the subject and cover note that came with its attachments."""

import re
from contextlib import suppress
from email import message_from_bytes, policy
from email.message import EmailMessage

from lxml import etree, html

from pipeline.reading.intake.formats import kind_of
from pipeline.reading.intake.limits import DAMAGED
from schemas.document import File, Rejected

_LONGEST = 1500


def is_email(file: File) -> bool:
    return file.name.lower().endswith((".eml", ".msg"))


def parse_email(data: bytes) -> EmailMessage:
    """Raises `Rejected` for one that was cut short."""
    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf"), policy=policy.default)
    if any("CloseBoundary" in type(defect).__name__ for defect in message.defects):
        raise Rejected(DAMAGED)
    return message


def message_of(file: File) -> str:
    """Empty if nothing is attached, since the body is then the agreement itself."""
    kind, subject, text, is_html = kind_of(file.data), "", "", False
    if kind == "eml":
        email = parse_email(file.data)
        if (body := email.get_body(("plain", "html"))) and any(part.get_filename() for part in email.walk()):
            subject, is_html = email["subject"] or "", body.get_content_subtype() == "html"
            with suppress(LookupError):
                text = body.get_content()
    elif kind == "msg":
        from oxmsg import Message

        if (outlook := Message.load(file.data)).attachments:
            subject, text, is_html = outlook.subject or "", outlook.body or outlook.html_body or "", not outlook.body
    if is_html and text.strip():
        source = re.sub(r"(?i)<(?=br|/p|/div)", "\n<", text).encode()
        page = html.fromstring(source, parser=html.HTMLParser(encoding="utf-8"))
        etree.strip_elements(page, "style", "script", "head", with_tail=False)
        text = page.text_content()
    lines = (" ".join(line.split()) for line in f"{subject}\n{text}".splitlines())
    return "\n".join(filter(None, lines))[:_LONGEST].replace("\0", "").encode(errors="replace").decode()
