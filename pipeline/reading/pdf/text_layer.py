"""A PDF page's own text, as lines or as words, measured on the upright page."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import groupby, repeat

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pipeline.reading.draft import WITHOUT_MARKS, Box, Line, Row, hidden
from pipeline.reading.pdf.engine import bare

# PDFium puts U+FFFE or U+0002 for a hyphen at a line's end, and no line break after it.
_ROW = re.compile(r"\S[^\r\n\ufffe]*\ufffe?")
_WORD = re.compile(r"[☐☑☒]|[^\s☐☑☒]+")
TICK_BOX = re.compile("[☐☑☒]")
_SPELLING = str.maketrans({"\ufffe": "-", "\xad": "-", "\xa0": " "} | WITHOUT_MARKS)


def to_upright(page: pdfium.PdfPage) -> pdfium.PdfMatrix:
    """From the page's own coordinates to points from the top left of the page as it is shown."""
    left, bottom, right, top = page.get_bbox()
    return {
        0: pdfium.PdfMatrix(1, 0, 0, -1, -left, top),
        90: pdfium.PdfMatrix(0, 1, 1, 0, -bottom, -left),
        180: pdfium.PdfMatrix(-1, 0, 0, 1, right, -bottom),
        270: pdfium.PdfMatrix(0, -1, -1, 0, top, right),
    }[page.get_rotation()]


def transformed(points: np.ndarray, matrix: pdfium.PdfMatrix) -> np.ndarray:
    a, b, c, d, e, f = matrix.get()
    return np.asarray(points @ np.array([[a, b], [c, d]]) + [e, f])


class TextLayer:
    def __init__(self, page: pdfium.PdfPage, number: int) -> None:
        self.number = number
        self.textpage = page.get_textpage()
        self.turn = (self._upright_rotation(page) - page.get_rotation()) % 360
        if self.turn:
            self.textpage.close()
            page.set_rotation((page.get_rotation() + self.turn) % 360)
            self.textpage = page.get_textpage()
        self.matrix = to_upright(page)
        self._a, self._b, self._c, self._d, self._e, self._f = self.matrix.get()
        self._rect = (ctypes.c_float * 4)()
        self._address = ctypes.cast(self.textpage.raw, ctypes.c_void_p).value
        self._get_box = bare("FPDFText_GetLooseCharBox", 3)
        self.text = self._characters()

    def _upright_rotation(self, page: pdfium.PdfPage) -> int:
        count = self.textpage.count_chars()
        sample = [at for at in range(0, count, count // 9 + 1) if not raw.FPDFText_IsGenerated(self.textpage.raw, at)]
        angles = Counter(
            -round(math.degrees(raw.FPDFText_GetCharAngle(self.textpage.raw, at)) / 90) % 4 for at in sample
        )
        # A page with little text may be a scan with a sideways stamp, so its text doesn't decide which way is up.
        return -angles.most_common(1)[0][0] * 270 % 360 if count > 200 and angles else int(page.get_rotation())

    def _characters(self) -> str:
        """The page's text, with exactly one character for each of PDFium's, so that an offset finds its box."""
        count = self.textpage.count_chars()
        text: str = self.textpage.get_text_range(errors="replace") if count > 0 else ""
        if len(text) == count:
            return text
        codes = (raw.FPDFText_GetUnicode(self.textpage.raw, at) for at in range(count))
        return "".join("\ufffe" if code == 2 else chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)

    @cached_property
    def owners(self) -> list[int]:
        """For each character, the address of the object that draws it."""
        get = bare("FPDFText_GetTextObject", 2, ctypes.c_void_p)
        return list(map(get, repeat(self._address), range(len(self.text))))

    def wording(self, offsets: list[int]) -> str:
        return " ".join(_spelled(self.text[offsets[0] : offsets[-1] + 1]).split())

    def leave_out(self, offsets: list[int]) -> None:
        start, end = offsets[0], offsets[-1] + 1
        self.text = self.text[:start] + " " * (end - start) + self.text[end:]

    def lines(self) -> list[Line]:
        return [self._measure(row.start(), row.start() + len(row[0].rstrip())) for row in _ROW.finditer(self.text)]

    def rows(self, unseen: set[int], whole: Mapping[int, Line] | None = None) -> list[Row]:
        """Slower than `lines`. The characters at the offsets in `unseen` are marked hidden.

        `whole` has lines, by their index, that need not be cut into words.
        """
        rows = []
        for index, row in enumerate(_ROW.finditer(self.text)):
            if whole and index in whole:
                rows.append([whole[index]])
                continue
            words = []
            for found in _WORD.finditer(self.text, row.start(), row.end()):
                word = self._measure(*found.span())
                if word.text.isdecimal() and self._box(found.start())[3] < word.top + 1:
                    # PDFium takes a column of single digits, such as line numbers, for one word written downwards.
                    rows += [[self._measure(at, at + 1)] for at in range(*found.span())]
                    continue
                if unseen and not unseen.isdisjoint(range(*found.span())):
                    word.text = self._with_marks(range(*found.span()), unseen)
                words.append(word)
            # A tick box is often in a font of its own, which LibreOffice draws after the rest of the line.
            rows.append(sorted(words, key=lambda word: word.left) if TICK_BOX.search(row[0]) else words)
        return list(filter(None, rows))

    def _with_marks(self, offsets: range, unseen: set[int]) -> str:
        letters = [at for at in offsets if self.text[at].isalnum()]
        if unseen.issuperset(letters):
            return hidden(_spelled(self.text[offsets.start : offsets.stop]))
        runs = [(gone, "".join(self.text[at] for at in run)) for gone, run in groupby(offsets, unseen.__contains__)]
        # One thin letter may change no pixel and still be visible. A single digit counts, as it changes a number.
        return "".join(
            hidden(_spelled(run)) if gone and (len(run) > 1 or run.isdigit()) else _spelled(run) for gone, run in runs
        )

    def _measure(self, start: int, end: int) -> Line:
        first, last = self._box(start), self._box(end - 1)
        # The first character may be a bullet in a font of another height, and the last a raised footnote mark.
        _, top, _, bottom = self._box(end - 2) if last[3] < first[3] - 2 and end - start > 2 else last
        if bottom - top < 1:
            _, top, _, bottom = first
        return Line(
            _spelled(self.text[start:end]), min(first[0], last[0]), top, max(first[2], last[2]), bottom, self.number
        )

    def _box(self, at: int) -> Box:
        self._get_box(self._address, at, self._rect)
        left, top, right, bottom = self._rect
        if self._a:
            x0, x1 = self._a * left + self._e, self._a * right + self._e
            y0, y1 = self._d * top + self._f, self._d * bottom + self._f
        else:
            x0, x1 = self._c * top + self._e, self._c * bottom + self._e
            y0, y1 = self._b * left + self._f, self._b * right + self._f
        # A tenth of a point is as fine as anything needs, and keeps a stored document short.
        x0, y0, x1, y1 = x0 * 10 // 1 / 10, y0 * 10 // 1 / 10, x1 * 10 // 1 / 10, y1 * 10 // 1 / 10
        if x0 > x1:
            x0, x1 = x1, x0
        return (x0, y0, x1, y1) if y0 < y1 else (x0, y1, x1, y0)


def _spelled(text: str) -> str:
    if text.isascii():
        return text
    # A character outside the basic plane may come as two halves.
    return text.translate(_SPELLING).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
