"""Read one page of a PDF: its own text, and whether it needs OCR."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import pypdfium2 as pdfium

from pipeline.reading.draft import Box, Line, Row, hidden
from pipeline.reading.layout.columns import by_cell
from pipeline.reading.layout.headers_and_footers import is_status_label
from pipeline.reading.layout.line_numbers import LineNumbers
from pipeline.reading.layout.rows import as_line, in_reading_order
from pipeline.reading.layout.sentences import MARKER
from pipeline.reading.pdf.annotations import Annotations, flattened_page
from pipeline.reading.pdf.engine import LOCK
from pipeline.reading.pdf.objects import Objects
from pipeline.reading.pdf.strikes import struck_words
from pipeline.reading.pdf.text_layer import TICK_BOX, TextLayer
from pipeline.reading.pdf.visibility import unseen_characters
from pipeline.reading.pdf.watermarks import watermarks

if TYPE_CHECKING:
    from pipeline.reading.scans.ocr import Scan

_UNMAPPED = re.compile(r"[\x00-\x08\x0e-\x1f\ufffd\ue000-\uf8ff]")
_PLAUSIBLE_WORD = re.compile(r"\b(?=[a-zA-Z]{0,30}[aeiouyAEIOUY])(?:[A-Z]?[a-z]+|[A-Z]+)\b|[^\x00-\xff\W]")


@dataclass
class Page:
    number: int
    lines: list[Line]
    annotations: Annotations
    turn: int = 0
    struck: list[str] = field(default_factory=list)
    # What a watermark says, where that is more than a label such as "Draft".
    watermarks: list[str] = field(default_factory=list)
    # The lines of the text layer, before anything is moved or left out.
    own_text: list[str] = field(default_factory=list)
    typed: list[Row] = field(default_factory=list)
    # For a page that still needs OCR: its words, where and how large its pictures are, and whether its text is garbage.
    rows: list[Row] | None = None
    pictures: list[Box] = field(default_factory=list)
    picture_share: float = 0.0
    garbage: bool = False
    scan: "Scan | None" = None

    @property
    def is_scan(self) -> bool:
        return self.picture_share > 0.4


def read_page(pdf: pdfium.PdfDocument, number: int, may_have_layers: bool, numbers: LineNumbers, by_ocr: bool) -> Page:
    with LOCK:
        page, annotations = flattened_page(pdf, number)
        try:
            layer, objects = TextLayer(page, number), Objects(page, may_have_layers)
            marks = watermarks(layer, objects)
            for label in [mark for mark in marks if is_status_label(layer.wording(mark))]:
                marks.remove(label)
                layer.leave_out(label)
            unseen = unseen_characters(page, layer, objects)
            said = [(hidden if unseen.issuperset(mark[:1]) else str)(layer.wording(mark)) for mark in marks]
            for mark in marks:
                layer.leave_out(mark)
            read = Page(number, layer.lines(), annotations, layer.turn, watermarks=said)
            read.own_text = [line.text for line in read.lines]
            boxes = objects.upright(layer.matrix)
            read.struck = struck_words(layer, objects, boxes, annotations.strokes)
            read.garbage = by_ocr or _is_garbage(layer.text, read.lines)
            read.pictures = [layer.matrix.on_rect(*box) for box in objects.pictures().tolist()]
            read.picture_share = objects.picture_share()
            read.typed = [[word] for word in annotations.words(layer.matrix, number)]
            needs_ocr = read.pictures or read.garbage
            misplaced = TICK_BOX.search(layer.text) or _out_of_order(read.lines) or numbers.may_be_in(read.lines)
            if unseen or read.typed or needs_ocr or misplaced or objects.has_gutter():
                rows = in_reading_order(numbers.removed_from(layer.rows(unseen)), read.typed)
                read.lines, read.rows = [as_line(row) for row in rows], rows if needs_ocr else None
            elif cells := _with_cells(read.lines, boxes[objects.text]):
                whole = {index: line for index, line in enumerate(read.lines) if index not in cells}
                if len(rows := by_cell(layer.rows(unseen, whole))) > len(read.lines):
                    read.lines = [as_line(row) for row in rows]
            return read
        finally:
            page.close()


def _with_cells(lines: list[Line], text_boxes: np.ndarray) -> set[int]:
    """The lines that are drawn in pieces with a wide gap between them."""
    left, top, right, bottom = text_boxes.T
    middles = (top + bottom)[1:][(left[1:] - right[:-1] > 9) & (top[1:] < bottom[:-1])] / 2
    found = {index for y in set(middles.tolist()) for index, line in enumerate(lines) if line.top < y < line.bottom}
    # On most pages, every such gap follows a clause's number.
    return set() if all(MARKER.match(lines[index].text) for index in found) else found


def _is_garbage(text: str, lines: list[Line]) -> bool:
    """Whether a font gives other characters than those that it draws."""
    if _UNMAPPED.search(text) and any(len(_UNMAPPED.findall(line.text)) > 4 for line in lines):
        return True
    if text.count("the ") + text.count("THE ") > len(text) / 1000:
        return False
    printed = re.sub(r"[\s\d_.,$%()/-]", "", text)
    return len(printed) > 100 and sum(map(len, _PLAUSIBLE_WORD.findall(text.replace("_", " ")))) < len(printed) / 2


def _out_of_order(lines: list[Line]) -> bool:
    return any(below.top < above.bottom - 0.4 * below.height for above, below in pairwise(lines))
