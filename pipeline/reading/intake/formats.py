"""Tell a file's format from its content."""

import re

import filetype

from pipeline.reading.intake.limits import DAMAGED, LOCKED, open_zip
from pipeline.text.encoding import decoded
from schemas.document import Rejected

IMAGES = {"png", "jpg", "tif", "webp", "heic", "gif"}
CONTAINERS = {"zip", "eml", "msg", "p7m", "tnef"}
UNKNOWN = "This kind of file can't be read; send the agreement as a PDF or Word file."

_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_BYTE_ORDER_MARKS = (b"\xff\xfe", b"\xfe\xff", b"\x00\x00\xfe\xff")
_HEADER = re.compile(rb"(?im)^(received|message-id|mime-version|return-path|content-type):")
_HEADERS = re.compile(rb"(?:\xef\xbb\xbf)?(?:From \S+ .*\n)?[\w-]+:.*\n(?:(?:[\w-]+:|[ \t]).*\n)+")
# The content inside an S/MIME signature may have this header and no other.
_MIME_PART = re.compile(rb"(?i)content-type: *\w+/[\w.+-]+")
_WINMAIL = b"\x78\x9f\x3e\x22"
# An ASN.1 sequence that opens with one of the object ids of PKCS #7, or of its authenticated encryption.
_PKCS7 = re.compile(rb"0.{1,5}\x06[\x09\x0b]\x2a\x86\x48\x86\xf7\x0d\x01[\x07\x09]", re.DOTALL)


def identify(data: bytes) -> str:
    """A usual extension for the format. "txt" stands for any text, which must be decoded to tell more."""
    if data.startswith(b"PK\x03\x04"):
        open_zip(data)
        return _office_format(data) or "zip"
    if data.startswith(_OLE):
        return _office_format(data) or _ole_format(data)
    if data.startswith(_WINMAIL):
        return "tnef"
    if _PKCS7.match(data):
        return "p7m"
    guess: str | None = filetype.guess_extension(data[:1024])
    if guess and guess in {"pdf", "rtf", *IMAGES} and (guess != "gif" or data[3:4] == b"8"):
        return guess
    if headers := _HEADERS.match(data[:65536]):
        if re.search(rb"(?i)multipart/related", headers[0]) and not re.search(rb"(?im)^to:", headers[0]):
            return "mhtml"
        if _HEADER.search(headers[0]):
            return "eml"
    if _MIME_PART.match(data):
        return "eml"
    if b"%PDF-" in data[:1024]:
        return "pdf"
    if data.count(0, 0, 4096) > 3 and not data.startswith(_BYTE_ORDER_MARKS):
        raise Rejected(UNKNOWN if data.strip(b"\x00") else DAMAGED)
    return "txt"


def kind_of(data: bytes) -> str | None:
    """As `identify`, but None for a bad file, so that it doesn't stop the files sent with it from being read."""
    try:
        return identify(data)
    except Rejected:
        return None


def _office_format(data: bytes) -> str | None:
    import anydoc

    return anydoc.format_from_bytes(data)


def _ole_format(data: bytes) -> str:
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise Rejected(LOCKED)
    if "__substg1.0_".encode("utf-16-le") in data:
        return "msg"
    raise Rejected(DAMAGED)


def decode(data: bytes) -> str:
    text = decoded(data)
    if text is None:
        raise Rejected("This text file's encoding can't be read; save it as a PDF, Word or UTF-8 file, and send that.")
    return text.removeprefix("\ufeff").replace("\0", "")
