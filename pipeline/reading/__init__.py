"""From a file's bytes to a `Document`. Each format's library is imported only when a file needs it."""

from pipeline.reading.cleaning.finish import finish
from pipeline.reading.draft import Draft, Unreadable, unread
from pipeline.reading.intake import limits
from pipeline.reading.intake.formats import CONTAINERS, IMAGES, decode, identify
from pipeline.reading.intake.limits import MAX_BYTES
from pipeline.reading.intake.wrong_uploads import reject_shortcut, reject_sign_in_page
from pipeline.reading.plain import MARKDOWN, OFFICE_XML, WEB_PAGE, read_text
from pipeline.reading.programs import missing_programs
from pipeline.reading.scans.photos import join_pictures
from schemas.document import Document, File, Rejected

__all__ = ["MAX_BYTES", "join_pictures", "missing_programs", "read", "unpack"]


def unpack(file: File) -> list[File]:
    """The documents inside an email or archive. Any other file is returned as it is. Raises `Rejected`."""
    limits.check_size(file.data)
    if identify(file.data) not in CONTAINERS:
        return [file]
    from pipeline.reading.containers import Unpacker

    unpacker = Unpacker()
    if documents := join_pictures(list(unpacker.documents(file))) + unpacker.unopened:
        return documents
    raise Rejected("This email or ZIP file has no document in it; send the agreement itself.")


def read(file: File) -> Document:
    """Raises `Rejected` for a bad file. A good file that we can't read gives a `Document` with a note saying why."""
    limits.check_size(file.data)
    file_format = identify(file.data)
    if file_format in CONTAINERS:
        return _read_first(file)
    try:
        if file_format == "txt":
            file_format, draft = _draft_of_text(file.data)
        else:
            draft = _draft(file.data, file_format)
    except Unreadable as why:
        draft = Draft(notes=[unread(str(why))])
    limits.check_length(characters=len(draft.text))
    document = finish(file.name, file_format, draft)
    if file_format == "pdf" and draft.garbled_pages and document.legibility == 1:
        document = _as_shown(file, draft.garbled_pages, document)
    if not document.text and not document.notes:
        raise Rejected("There is no text in this file; check that it is the agreement, and send it again.")
    reject_sign_in_page(document.text)
    return document


def _as_shown(file: File, pages: set[int], garbled: Document) -> Document:
    """A PDF font may look right but give the wrong letters, so pages with garbled text are read again by OCR."""
    from pipeline.reading.pdf import read_pdf

    shown = finish(file.name, "pdf", read_pdf(file.data, by_ocr=pages))
    if len(shown.text) > 0.8 * len(garbled.text):
        return shown
    garbled.notes += [note for note in shown.notes if note.start is None and note not in garbled.notes]
    return garbled


def _read_first(container: File) -> Document:
    first, *others = unpack(container)
    document = read(File(container.name, first.data))
    document.notes += [unread(f"The upload also holds {other.name}, which was not read.") for other in others]
    return document


def _draft(data: bytes, file_format: str) -> Draft:
    if file_format == "pdf":
        from pipeline.reading.pdf import read_pdf

        return read_pdf(data)
    if file_format in IMAGES:
        from pipeline.reading.scans.images import read_image

        return read_image(data)
    if file_format in ("mhtml", "epub"):
        from pipeline.reading.web import read_epub, read_mhtml

        return read_mhtml(data) if file_format == "mhtml" else read_epub(data)
    from pipeline.reading.office import read_office

    return read_office(data, file_format)


def _draft_of_text(data: bytes) -> tuple[str, Draft]:
    if b"<" not in data[:1024]:
        limits.check_length(characters=len(data) // 4)
    source = decode(data)
    if OFFICE_XML.search(source[:2048]):
        raise Unreadable("This is an office file saved as XML, which can't be read; ask for a PDF or DOCX copy.")
    if WEB_PAGE.search(source[:2048]):
        from pipeline.reading.web import read_html

        return "html", read_html(source)
    reject_shortcut(source)
    limits.check_length(pages=source.count("\f"), characters=len(source))
    if MARKDOWN.search(source):
        from pipeline.reading.web.markdown import read_markdown

        return "md", read_markdown(source)
    return "txt", read_text(source)
