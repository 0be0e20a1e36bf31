"""PDF files."""

from collections.abc import Container

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pipeline.reading.cleaning.coverage import restore_lost
from pipeline.reading.draft import HIDE, Draft, Struck, unread
from pipeline.reading.intake.limits import DAMAGED
from pipeline.reading.layout.headers_and_footers import flow
from pipeline.reading.layout.line_numbers import LineNumbers
from pipeline.reading.pdf.engine import LOCK, opened
from pipeline.reading.pdf.page import Page, read_page
from schemas.document import COMMENT, ReadingNote, Rejected


def read_pdf(data: bytes, by_ocr: Container[int] = ()) -> Draft:
    with opened(data) as pdf:
        with LOCK:
            count, notes = len(pdf), _unread_parts(pdf)
        # The list of layers may be inside a compressed stream of objects.
        may_have_layers = b"/OCProperties" in data or b"/ObjStm" in data
        numbers = LineNumbers()
        try:
            pages = [
                read_page(pdf, number, may_have_layers, numbers, number in by_ocr) for number in range(1, count + 1)
            ]
        except pdfium.PdfiumError:
            raise Rejected(DAMAGED) from None
        if scanned := [page for page in pages if page.rows is not None]:
            from pipeline.reading.pdf.pictures import add_ocr

            add_ocr(pdf, scanned)
    _drop_overflow(pages)
    draft = flow([page.lines for page in pages])
    draft.notes += notes
    draft.text += "".join(f"\n{said}" for said in dict.fromkeys(said for page in pages for said in page.watermarks))
    # A garbled page and a scan were read by OCR, so their own text layer is not checked.
    own = (line for page in pages if not (page.garbage or page.is_scan) for line in page.own_text)
    restore_lost(draft, own, may_be_rearranged=True)
    for page in pages:
        _account_for(page, draft)
    return draft


def _unread_parts(pdf: pdfium.PdfDocument) -> list[ReadingNote]:
    notes = []
    if pdf.count_attachments():
        notes.append(unread("The PDF has other files attached inside it, which were not read."))
    if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL:
        notes.append(unread("Only Adobe Reader can show this PDF form. Print it to a new PDF there, and send that."))
    return notes


def _drop_overflow(pages: list[Page]) -> None:
    """A browser prints a line at a page break on both pages, and clips one copy. That copy is not hidden text."""
    for index, page in enumerate(pages):
        if any(HIDE in line.text for line in page.lines):
            near = pages[max(index - 1, 0) : index] + pages[index + 1 : index + 2]
            shown = {line.text for other in near for line in other.lines}
            page.lines = [line for line in page.lines if HIDE not in line.text or line.plain not in shown]


def _account_for(page: Page, draft: Draft) -> None:
    if page.turn:
        draft.turns[page.number] = page.turn
    if page.scan:
        from pipeline.reading.scans.images import account_for

        what = "Page" if page.garbage or page.is_scan else "A picture on page"
        account_for(page.scan, draft, f"{what} {page.number}", page.number)
    draft.struck += [Struck(words, page.number) for words in page.struck + [""] * page.annotations.strikes_text]
    if page.annotations.attaches_file:
        draft.notes.append(unread(f"A file attached to page {page.number} was not read.", page.number))
    draft.text += "".join(f"\n{COMMENT}{comment}" for comment in page.annotations.comments)
