"""Word, OpenDocument, PowerPoint and Excel files.

anydoc reads the text and its numbering. Before it does, each format's XML is rewritten so that nothing is left out
and hidden text is marked. Each rewriter returns the passages that the XML holds, to check that anydoc gave them all.
"""

import anydoc

from pipeline.reading.cleaning.characters import same_characters
from pipeline.reading.cleaning.coverage import restore_lost
from pipeline.reading.draft import Draft, Unreadable, unread
from pipeline.reading.intake.limits import DAMAGED, LOCKED, TOO_LONG, check_length
from pipeline.reading.layout.numbering import padded
from pipeline.reading.office import opendocument, slides_and_sheets, word
from pipeline.reading.office.blocks import Walk
from pipeline.reading.office.package import Package
from pipeline.reading.plain import unwrap
from pipeline.reading.programs import to_docx
from schemas.document import Rejected

_REWRITERS = {
    "docx": word.rewrite,
    "odt": opendocument.rewrite,
    "pptx": slides_and_sheets.rewrite_slides,
    "xlsx": slides_and_sheets.rewrite_sheets,
}


def read_office(data: bytes, file_format: str) -> Draft:
    draft = Draft()
    pictures: list[bytes] = []
    passages: list[str] = []
    if file_format in ("doc", "rtf"):
        if file_format == "rtf" and not data.rstrip(b"\0 \r\n").endswith(b"}"):
            raise Rejected(DAMAGED)
        # This finds a locked, damaged or overlong file without waiting for LibreOffice.
        check_length(characters=len(Walk([], Draft()).blocks(_parse(data).blocks)))
        data, file_format = to_docx(data, file_format), "docx"
    if file_format in _REWRITERS and data.startswith(b"PK"):
        package = Package(data)
        passages = _REWRITERS[file_format](package, draft)
        data, pictures = package.saved(), package.pictures()
    else:
        draft.notes.append(
            unread("This file format can't be checked for hidden text or headers; ask for a PDF or Word copy.")
        )
    document = _parse(data)
    walk = Walk(document.assets, draft)
    body_and_notes = [document.blocks, *(note.blocks for note in document.notes)]
    texts = [unwrap(padded(walk.blocks(blocks))) for blocks in body_and_notes]
    draft.text = same_characters("\n".join([*texts, walk.other_pictures(pictures), draft.text]))
    restore_lost(draft, map(same_characters, passages))
    return draft


def _parse(data: bytes) -> anydoc.Document:
    try:
        return anydoc.to_document(data)
    except anydoc.EncryptedError:
        raise Rejected(LOCKED) from None
    except anydoc.ResourceLimitError:
        raise Rejected(TOO_LONG) from None
    except anydoc.UnsupportedError:
        raise Unreadable("This version of the file format can't be read; ask for a PDF or Word copy.") from None
    except anydoc.ConvertError:
        raise Rejected(DAMAGED) from None
