"""Draw on a new PDF page, measuring from its top left."""

import ctypes
import re
import unicodedata
from functools import cache
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pipeline.reading.draft import Box

Colour = tuple[int, int, int]
BLACK: Colour = (29, 32, 37)
WHITE: Colour = (255, 255, 255)
_SIGNS = {"☒": "[x]", "☐": "[  ]", "●": "•", "▪": "•", "◦": "•", "‑": "-", "‐": "-", "−": "-", "ł": "l", "Ł": "L"}


class Canvas:
    def __init__(self, pdf: pdfium.PdfDocument, width: float, height: float) -> None:
        self.pdf, self.width, self.height = pdf, width, height
        self.page = pdf.new_page(width, height)

    def place(self, drawing: pdfium.PdfObject, matrix: pdfium.PdfMatrix) -> None:
        drawing.transform(matrix)
        self.page.insert_obj(drawing)

    def fill(self, box: Box, colour: Colour, see_through: bool = False) -> None:
        left, top, right, bottom = box
        shape = raw.FPDFPageObj_CreateNewRect(left, self.height - bottom, right - left, bottom - top)
        raw.FPDFPath_SetDrawMode(shape, raw.FPDF_FILLMODE_WINDING, False)
        if see_through:
            raw.FPDFPageObj_SetBlendMode(shape, b"Multiply")
        self._add(shape, colour)

    def write(
        self, text: str, left: float, baseline: float, size: float, colour: Colour = BLACK, bold: bool = False
    ) -> None:
        words = raw.FPDFPageObj_NewTextObj(self.pdf.raw, b"Helvetica-Bold" if bold else b"Helvetica", size)
        raw.FPDFText_SetText(words, _wide(printable(text)))
        raw.FPDFPageObj_Transform(words, 1, 0, 0, 1, left, self.height - baseline)
        self._add(words, colour)

    def annotate(self, boxes: list[Box], comment: str) -> None:
        """Add a highlight to the PDF's list of comments. `fill` draws its colour, since previews skip annotations."""
        annotation = raw.FPDFPage_CreateAnnot(self.page.raw, raw.FPDF_ANNOT_HIGHLIGHT)
        flipped = [(left, self.height - top, right, self.height - bottom) for left, top, right, bottom in boxes]
        for left, top, right, bottom in flipped:
            corners = raw.FS_QUADPOINTSF(left, top, right, top, left, bottom, right, bottom)
            raw.FPDFAnnot_AppendAttachmentPoints(annotation, corners)
        lefts, tops, rights, bottoms = zip(*flipped, strict=True)
        raw.FPDFAnnot_SetRect(annotation, raw.FS_RECTF(min(lefts), max(tops), max(rights), min(bottoms)))
        raw.FPDFAnnot_SetColor(annotation, raw.FPDFANNOT_COLORTYPE_Color, 255, 252, 235, 255)
        raw.FPDFAnnot_SetStringValue(annotation, b"Contents", _wide(comment))
        raw.FPDFPage_CloseAnnot(annotation)

    def close(self) -> None:
        self.page.gen_content()
        self.page.close()

    def _add(self, drawing: Any, colour: Colour) -> None:
        raw.FPDFPageObj_SetFillColor(drawing, *colour, 255)
        raw.FPDFPage_InsertObject(self.page.raw, drawing)


def printable(text: str) -> str:
    """The text in letters that a PDF's standard fonts can show. Those cover only the Western alphabet."""
    return text if text.isascii() else "".join(map(_nearest, text))


@cache
def _nearest(letter: str) -> str:
    for written in (_SIGNS.get(letter, letter), unicodedata.normalize("NFKD", letter)):
        if kept := written.encode("cp1252", "ignore").decode("cp1252"):
            return kept
    return "?"


def text_width(text: str, size: float = 1) -> float:
    widths = _letter_widths()
    return size * sum(widths.get(letter, 0.5) for letter in printable(text))


def wrapped(text: str, size: float, width: float) -> list[str]:
    lines = [""]
    for word in re.findall(r"\S{1,30}", text):
        if lines[-1] and text_width(f"{lines[-1]} {word}", size) > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines


@cache
def _letter_widths() -> dict[str, float]:
    widths, width = {}, ctypes.c_float()
    with pdfium.PdfDocument.new() as pdf:
        font = raw.FPDFText_LoadStandardFont(pdf.raw, b"Helvetica")
        for letter in bytes(range(32, 256)).decode("cp1252", "ignore"):
            raw.FPDFFont_GetGlyphWidth(font, ord(letter), 1, width)
            widths[letter] = width.value
        raw.FPDFFont_Close(font)
    return widths


def _wide(text: str) -> Any:
    return ctypes.cast(ctypes.create_string_buffer((text + "\0").encode("utf-16-le", "replace")), raw.FPDF_WIDESTRING)
