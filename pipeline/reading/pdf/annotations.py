"""Form fields, typed-on text and comments, which are not part of a page's own text."""

import ctypes
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pipeline.reading.draft import Box, Line

_NOTHING_TO_READ = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)
_TICK_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_TYPED = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)


@dataclass
class Annotations:
    # What is to be written into the page's lines, each with its box in the page's own coordinates.
    values: list[tuple[str, Box]] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    # Lines that the file leaves to the viewer to draw, as points in the page's own coordinates.
    strokes: list[np.ndarray] = field(default_factory=list)
    strikes_text: bool = False
    attaches_file: bool = False

    def words(self, matrix: pdfium.PdfMatrix, page: int) -> list[Line]:
        words = []
        for text, box in self.values:
            left, top, right, bottom = matrix.on_rect(*box)
            words.append(Line(text, left, top, right, min(bottom, top + 20), page))
        return words


def flattened_page(
    pdf: pdfium.PdfDocument, number: int, draw_tick_boxes: bool = False
) -> tuple[pdfium.PdfPage, Annotations]:
    """The page with whatever is drawn on top of it made part of it, so that what is read is what is shown."""
    page = pdf[number - 1]
    found = Annotations()
    drawn = False
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        annotation = raw.FPDFPage_GetAnnot(page.raw, index)
        shown = not raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
        if shown and raw.FPDFAnnot_GetSubtype(annotation) not in _NOTHING_TO_READ:
            drawn = True
            _collect(pdf, annotation, found, draw_tick_boxes)
        raw.FPDFPage_CloseAnnot(annotation)
    if drawn:
        raw.FPDFPage_Flatten(page.raw, raw.FLAT_NORMALDISPLAY)
        page.close()
        page = pdf[number - 1]
    return page, found


def _collect(pdf: pdfium.PdfDocument, annotation: Any, found: Annotations, draw_tick_boxes: bool) -> None:
    subtype = raw.FPDFAnnot_GetSubtype(annotation)
    rect = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, rect)
    box = (rect.left, rect.bottom, rect.right, rect.top)
    has_appearance = raw.FPDFAnnot_GetAP(annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, None, 0) > 2
    found.strikes_text |= subtype in (raw.FPDF_ANNOT_STRIKEOUT, raw.FPDF_ANNOT_CARET, raw.FPDF_ANNOT_REDACT)
    found.strokes += [] if has_appearance else _strokes(annotation)
    found.attaches_file |= subtype == raw.FPDF_ANNOT_FILEATTACHMENT
    if subtype != raw.FPDF_ANNOT_WIDGET:
        if (said := _string(annotation, b"Contents")) and subtype != raw.FPDF_ANNOT_FREETEXT:
            found.comments.append(said)
        elif said and not has_appearance:
            found.values.append((said, box))
        return
    kind = raw.FPDFAnnot_GetFormFieldType(pdf.formenv.raw, annotation) if pdf.formenv else None
    if kind in _TICK_BOXES and not draw_tick_boxes:
        # The box is hidden, or its tick would be read as a digit from a symbol font.
        found.values.append(("☐" if _string(annotation, b"AS") in ("Off", "") else "☒", box))
        raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
    elif kind in (*_TYPED, None) and (value := _string(annotation, b"V")) and not _shows_text(annotation):
        # A program that fills a form may leave the field's old, blank appearance in place.
        found.values.append((value, box))


def _strokes(annotation: Any) -> list[np.ndarray]:
    ends = raw.FS_POINTF(), raw.FS_POINTF()
    strokes = [list(ends)] if raw.FPDFAnnot_GetLine(annotation, *ends) else []
    inked = range(raw.FPDFAnnot_GetInkListCount(annotation))
    askers = [partial(raw.FPDFAnnot_GetInkListPath, annotation, index) for index in inked]
    for ask in (*askers, partial(raw.FPDFAnnot_GetVertices, annotation)):
        points = (raw.FS_POINTF * ask(None, 0))()
        ask(points, len(points))
        strokes.append(list(points))
    return [np.array([(point.x, point.y) for point in stroke]) for stroke in strokes if len(stroke) > 1]


def _shows_text(annotation: Any) -> bool:
    parts = (raw.FPDFAnnot_GetObject(annotation, at) for at in range(raw.FPDFAnnot_GetObjectCount(annotation)))
    return any(raw.FPDFPageObj_GetType(part) in (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM) for part in parts)


def _string(annotation: Any, key: bytes) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = ctypes.create_string_buffer(size)
    raw.FPDFAnnot_GetStringValue(annotation, key, ctypes.cast(buffer, raw.FPDF_WIDESTRING), size)
    return " ".join(buffer.raw.decode("utf-16-le", "replace").strip("\0").split())
