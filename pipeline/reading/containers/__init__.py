"""The documents inside emails and ZIP archives."""

import re
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from email.message import EmailMessage
from html import escape
from pathlib import PureWindowsPath
from zipfile import BadZipFile

from pipeline.reading.containers.mail_wrappers import ENCRYPTED, HOLDS_EMAIL, signed_content, winmail_attachments
from pipeline.reading.intake import limits
from pipeline.reading.intake.email_message import parse_email
from pipeline.reading.intake.formats import CONTAINERS, IMAGES, kind_of
from schemas.document import File, Rejected

_CLUTTER = re.compile(r"(?i)__MACOSX|(?:^|/)(?:\._|~\$|\.DS_Store|Thumbs\.db|desktop\.ini)|\.(?:ics|vcf|p7s|asc)$")
# A picture in an email's body with fewer bytes than this is too small to be a photo of a page.
_LARGEST_ICON = 40_000
# An Outlook attachment has this property when it is shown inside the body.
_CONTENT_ID = 0x3712


class Unpacker:
    def __init__(self) -> None:
        self.unpacked = 0
        self.count = 0
        self.unopened: list[File] = []

    def documents(self, file: File, depth: int = 0) -> Iterator[File]:
        kind = kind_of(file.data)
        if kind not in CONTAINERS:
            yield self._counted(file)
            return
        if depth == limits.MAX_NESTING:
            raise Rejected(limits.TOO_DEEP)
        try:
            entries = list(_OPENERS[kind](file))
        except Rejected:
            if not depth:
                raise
            # A bad inner file is rejected later, on its own, so that the files beside it are still read.
            self.unopened.append(self._counted(file))
            return
        for name, data in entries:
            self.unpacked += len(data)
            if self.unpacked > limits.MAX_UNPACKED_BYTES:
                raise Rejected(limits.TOO_BIG_UNPACKED)
            if not _CLUTTER.search(name):
                name = PureWindowsPath(name.encode(errors="replace").decode()).name
                yield from self.documents(File(name or "attachment", data), depth + 1)

    def _counted(self, file: File) -> File:
        self.count += 1
        if self.count > limits.MAX_DOCUMENTS:
            raise Rejected(f"This upload holds more than {limits.MAX_DOCUMENTS} files; send them in smaller batches.")
        return file


def _zip_entries(file: File) -> Iterator[File]:
    archive = limits.open_zip(file.data)
    if any(name.endswith(".iwa") for name in archive.namelist()):
        raise Rejected("This is an Apple Pages file; export it as a PDF or Word file, and send that.")
    try:
        yield from (File(entry.filename, archive.read(entry)) for entry in archive.infolist() if not entry.is_dir())
    except (BadZipFile, zlib.error, EOFError):
        raise Rejected(limits.DAMAGED) from None
    except NotImplementedError:
        raise Rejected("This kind of ZIP file can't be opened; unzip it, and send the agreement by itself.") from None


def _email_parts(file: File) -> list[File]:
    try:
        message = parse_email(file.data)
        if message.get_content_subtype() == "encrypted":
            raise Rejected(ENCRYPTED)
        return _with_body(file, list(_attachments(message)), _as_one_text(_body_parts(message)))
    except (RecursionError, LookupError):
        raise Rejected(limits.DAMAGED) from None


def _body_parts(part: EmailMessage) -> list[EmailMessage]:
    """The parts of an email's body. A picture or file that is shown inline splits the body into several."""
    if part.get_content_maintype() != "multipart":
        return [] if _is_attached(part) or part.get_content_subtype() not in ("plain", "html") else [part]
    children = [found for child in part.iter_parts() if (found := _body_parts(child))]  # type: ignore[arg-type]
    if part.get_content_subtype() == "alternative":
        # The alternatives all say the same, and a mail program shows the last.
        return children[-1] if children else []
    return [found for child in children for found in child]


def _as_one_text(parts: list[EmailMessage]) -> str:
    if all(part.get_content_subtype() == "plain" for part in parts):
        return "\n".join(part.get_content() for part in parts)
    return "<html>" + "".join(
        part.get_content() if part.get_content_subtype() == "html" else f"<pre>{escape(part.get_content())}</pre>"
        for part in parts
    )


def _is_attached(part: EmailMessage) -> bool:
    return bool(part.get_filename() or part.is_attachment() or part.get_content_maintype() != "text")


def _attachments(part: EmailMessage) -> Iterator[File]:
    if part.get_content_type() == "message/rfc822":
        yield File(part.get_filename() or "forwarded.eml", b"MIME-Version: 1.0\n" + part.get_content().as_bytes())
    elif part.is_multipart():
        for child in part.iter_parts():
            yield from _attachments(child)  # type: ignore[arg-type]
    elif _is_attached(part) and not part.get_content_subtype().endswith("-signature"):
        data = part.get_payload(decode=True)
        attachment = File(part.get_filename() or "attachment", data if isinstance(data, bytes) else b"")
        if not ((part["content-id"] or part.get_content_disposition() == "inline") and _is_logo(attachment)):
            yield attachment


def _outlook_parts(file: File) -> list[File]:
    from oxmsg import Message

    try:
        message = Message.load(file.data)
        parts = [(File(part.file_name or "attachment", part.file_bytes or b""), part) for part in message.attachments]
        if any(not attachment.data for attachment, _ in parts):
            raise Rejected(HOLDS_EMAIL)
        kept = [found for found, part in parts if not (part.properties.str_prop_value(_CONTENT_ID) and _is_logo(found))]
        return _with_body(file, kept, message.html_body or message.body or "")
    except (OSError, ValueError, LookupError, struct.error):
        raise Rejected(limits.DAMAGED) from None


def _signed_parts(file: File) -> list[File]:
    content = File(file.name.removesuffix(".p7m"), signed_content(file.data))
    return _email_parts(content) if kind_of(content.data) == "eml" else [content]


def _is_logo(file: File) -> bool:
    from pipeline.reading.scans.images import is_decoration

    return kind_of(file.data) in IMAGES and (len(file.data) < _LARGEST_ICON or is_decoration(file.data))


def _with_body(email: File, attachments: list[File], body: str) -> list[File]:
    """The body is a document when nothing is attached, or when it is an agreement itself and not a cover note."""
    attachments = [attachment for attachment in attachments if not _is_clutter(attachment)]
    if attachments and len(re.findall(r"(?i)\b(?:shall|hereby|agrees|party)\b", body)) < 12:
        return attachments
    return [File(email.name, body.encode()), *attachments]


def _is_clutter(attachment: File) -> bool:
    """Outlook also sends a winmail.dat that holds nothing but the body's formatting."""
    with suppress(Rejected):
        if kind_of(attachment.data) == "tnef":
            return not winmail_attachments(attachment.data)
    return bool(_CLUTTER.search(attachment.name))


_OPENERS: dict[str | None, Callable[[File], Iterable[File]]] = {
    "zip": _zip_entries,
    "eml": _email_parts,
    "msg": _outlook_parts,
    "p7m": _signed_parts,
    "tnef": lambda file: winmail_attachments(file.data),
}
