"""The limits on a file's size, and the messages that reject a bad file."""

from io import BytesIO
from zipfile import BadZipFile, ZipFile

from schemas.document import Rejected

MAX_BYTES = 50_000_000
MAX_PAGES = 500
# For formats that have no pages: 500 full ones.
MAX_CHARACTERS = MAX_PAGES * 4000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ZIP_ENTRIES = 5000
MAX_DOCUMENTS = 50
MAX_NESTING = 3
MAX_PIXELS = 80_000_000

DAMAGED = "This file is damaged or was cut short; download or export it again, and send the new copy."
EMPTY = "This file is empty; send the agreement again."
LOCKED = "This file is password-protected; ask for a copy without a password, and send that."
TOO_LONG = f"This file is longer than {MAX_PAGES} pages; send the agreement by itself."
TOO_DEEP = f"This has emails or ZIP files inside one another, over {MAX_NESTING} layers deep; send just the agreement."
TOO_BIG_UNPACKED = f"This file unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB; send the agreement by itself."


def check_size(data: bytes) -> None:
    if not data:
        raise Rejected(EMPTY)
    if len(data) > MAX_BYTES:
        raise Rejected(f"This file is larger than {MAX_BYTES // 10**6} MB; send a smaller copy of the agreement.")


def check_length(pages: int = 0, characters: int = 0) -> None:
    if pages > MAX_PAGES or characters > MAX_CHARACTERS:
        raise Rejected(TOO_LONG)


def open_zip(data: bytes) -> ZipFile:
    """`zipfile` never gives more of an entry than its stated size, so the stated sizes can be trusted."""
    if data.count(b"PK\x01\x02") > MAX_ZIP_ENTRIES:
        raise Rejected(f"This file has more than {MAX_ZIP_ENTRIES:,} files inside it; send the agreement by itself.")
    try:
        archive = ZipFile(BytesIO(data))
    except BadZipFile:
        raise Rejected(DAMAGED) from None
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise Rejected(TOO_BIG_UNPACKED)
    if any(entry.flag_bits & 1 for entry in archive.infolist()):
        raise Rejected(LOCKED)
    return archive
