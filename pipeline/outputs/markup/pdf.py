"""The marked-up copy as a PDF: highlights on each page, and the notes in its margin."""

from collections import defaultdict
from contextlib import closing
from io import BytesIO
from itertools import accumulate
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdf import PdfWriter

from pipeline.outputs.markup.canvas import BLACK, WHITE, Canvas, Colour, text_width, wrapped
from pipeline.outputs.markup.marks import Mark, marks_of
from pipeline.outputs.markup.notes import Note
from pipeline.outputs.markup.sheets import BANNER, MARGIN, PAGE_WIDTH, Sheet, blank_sheet, sheets
from pipeline.outputs.markup.typeset import PAGE_HEIGHT
from pipeline.reading.pdf.engine import LOCK
from schemas.document import Document

_SIZE, _LEADING = 9, 11.5
_STRONG: dict[str, Colour] = {"hard": (179, 38, 30), "review": (138, 90, 0), "note": (23, 78, 166)}
_PALE: dict[str, Colour] = {"hard": (255, 205, 198), "review": (255, 236, 150), "note": (208, 226, 255)}


class _Card(NamedTuple):
    note: Note
    # How far down the page its passage starts.
    beside: float
    lines: list[tuple[str, Colour, bool]]

    @property
    def height(self) -> float:
        return len(self.lines) * _LEADING + 14


def marked_up_pdf(data: bytes | None, document: Document, notes: list[Note]) -> bytes:
    """Without `data`, the pages are drawn from the document's text."""
    marks: dict[int, list[Mark]] = defaultdict(list)
    homes: dict[int, list[Note]] = defaultdict(list)
    for note in notes:
        found = marks_of(note, document)
        homes[found[0].places[0].page if found else min(note.finding.page or 1, len(document.page_starts))].append(note)
        for mark in found:
            marks[mark.places[0].page].append(mark)
    left_over: list[_Card] = []
    with LOCK, pdfium.PdfDocument.new() as copy, closing(sheets(data, document, copy, set(marks))) as pages:
        for number, sheet in enumerate(pages, 1):
            tops = _highlight(sheet, marks[number], document.text)
            left_over += _fill_margin(sheet.canvas, [_card(note, tops) for note in homes[number]])
            sheet.canvas.close()
        while left_over:
            canvas = blank_sheet(copy, PAGE_HEIGHT)
            canvas.write("Notes that did not fit beside their page", 48, 72, 14, bold=True)
            left_over = _fill_margin(canvas, [card._replace(beside=0) for card in left_over])
            canvas.close()
        copy.save(saved := BytesIO())
    # PDFium copies the fonts again for every page.
    writer = PdfWriter(clone_from=saved)
    writer.compress_identical_objects()
    writer.write(smaller := BytesIO())
    return smaller.getvalue()


def _highlight(sheet: Sheet, marks: list[Mark], text: str) -> dict[int, float]:
    """Draw the highlights, and give the height at which each note's passage starts."""
    tops: dict[int, float] = {}
    free = 0.0
    for mark in sorted(marks, key=lambda mark: mark.places[0].top):
        note, boxes = mark.note, [sheet.on_canvas(box) for box in mark.boxes(text, sheet.words)]
        for box in boxes:
            sheet.canvas.fill(box, _PALE[note.finding.severity], see_through=True)
        for part in mark.stressed():
            for left, _, right, bottom in map(sheet.on_canvas, part.boxes(text, sheet.words)):
                sheet.canvas.fill((left, bottom - 1, right, bottom + 0.5), _STRONG[note.finding.severity])
        sheet.canvas.annotate(boxes, " ".join([f"{note.heading}.", *note.paragraphs]))
        top = max(boxes[0][1], free)
        free = top + 12
        tops.setdefault(note.number, top)
        sheet.canvas.fill((PAGE_WIDTH, top, PAGE_WIDTH + 14, top + 11), _STRONG[note.finding.severity])
        centred = PAGE_WIDTH + 7 - text_width(str(note.number), 8) / 2
        sheet.canvas.write(str(note.number), centred, top + 8.5, 8, WHITE, bold=True)
    return tops


def _card(note: Note, tops: dict[int, float]) -> _Card:
    """A note with no passage goes below the others, so that it doesn't push them away from their passages."""
    finding = note.finding
    parts = [(note.heading, BLACK, True), (note.status, _STRONG[finding.severity], False)]
    if finding.quote and (note.number not in tops or finding.rule == "hidden_text"):
        parts.append((f"“{finding.quote[:300]}{'…' * (len(finding.quote) > 300)}”", BLACK, False))
    parts += [(text, BLACK, False) for text in note.paragraphs]
    width = MARGIN - 40
    lines = [(line, colour, bold) for text, colour, bold in parts for line in wrapped(text, _SIZE + bold, width)]
    return _Card(note, tops.get(note.number, max(tops.values(), default=0) + 1), lines[:60])


def _fill_margin(canvas: Canvas, cards: list[_Card]) -> list[_Card]:
    """Draw each card as near to its passage as the others allow. Gives back those for which there is no room."""
    top, bottom = BANNER + 10.0, canvas.height - 6
    heights = accumulate(card.height for card in cards)
    fitting = [card for card, height in zip(cards, heights, strict=True) if height <= bottom - top]
    needed = sum(card.height for card in fitting)
    for card in sorted(fitting, key=lambda card: card.beside):
        top = max(top, min(card.beside, bottom - needed))
        bar = PAGE_WIDTH + 20, top, PAGE_WIDTH + 23, top + card.height - 10
        canvas.fill(bar, _STRONG[card.note.finding.severity])
        for row, (text, colour, bold) in enumerate(card.lines):
            canvas.write(text, PAGE_WIDTH + 29, top + 10 + row * _LEADING, _SIZE, colour, bold)
        top, needed = top + card.height, needed - card.height
    return cards[len(fitting) :]
