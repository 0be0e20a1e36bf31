"""The words in a PDF's pictures, from a logo to a whole scanned page."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

import pypdfium2 as pdfium
from PIL import Image
from rapidfuzz import fuzz

from pipeline.reading.cleaning.language import english_share
from pipeline.reading.draft import HIDE, Box, Line, Row
from pipeline.reading.layout.line_numbers import LineNumbers
from pipeline.reading.layout.rows import as_line, beside, in_reading_order
from pipeline.reading.pdf.engine import LOCK, render
from pipeline.reading.pdf.objects import Objects
from pipeline.reading.pdf.page import Page
from pipeline.reading.scans.ocr import PIXELS_PER_POINT, Scan, scan
from pipeline.threads import side_by_side

_PADDING = 6
_MOST_PICTURES = 8


class _Crop(NamedTuple):
    picture: Image.Image
    scale: float
    left: float
    top: float


def add_ocr(pdf: pdfium.PdfDocument, pages: list[Page]) -> None:
    # A letterhead is the same on every page, so each picture is read once.
    seen: dict[bytes, Scan] = {}
    side_by_side(lambda page: _add_to_page(pdf, page, seen), pages)


def _add_to_page(pdf: pdfium.PdfDocument, read: Page, seen: dict[bytes, Scan]) -> None:
    """Read what the page shows beyond its own text. If that text is garbage, read the whole page in its place."""
    shown = sum(len(line.text) for line in read.lines if HIDE not in line.text)
    is_page = read.garbage or (read.is_scan and shown < 500)
    crops = _crops(pdf, read, [None] if is_page else _apart(read.pictures))
    scans = [_scan(crop, read.number, is_page, seen) for crop in crops]
    worst = min(scans, key=lambda found: (not found.problem, found.confidence))
    rows = LineNumbers().removed_from([row for found in scans for row in found.rows])
    found = read.scan = replace(worst, rows=rows, is_struck=any(found.is_struck for found in scans))
    own = _beside_garbage(read) if read.garbage else _apart_from_ocr_layer(read, found)
    if read.garbage and not found.rows:
        found.problem = found.problem or "has text that is garbled"
    rows = in_reading_order(found.rows, own) if len(found.rows) > len(own) else in_reading_order(own, found.rows)
    read.lines = [as_line(row) for row in rows]


def _crops(pdf: pdfium.PdfDocument, read: Page, boxes: Sequence[Box | None]) -> list[_Crop]:
    """Each picture, or with no box the whole page."""
    crops = []
    with LOCK:
        page = pdf[read.number - 1]
        objects = Objects(page, may_have_layers=False)
        # Some scanners give a page as many points as it has pixels.
        zoom = min(1.0, 850 / max(min(page.get_size()), 1))
        with objects.without(objects.text & (not read.garbage)):
            for box in boxes:
                left, top, right, bottom = _margins(page, box)
                picture, scale = render(page, PIXELS_PER_POINT * zoom, (left, bottom, right, top))
                crops.append(_Crop(picture, scale, left, top))
        page.close()
    return crops


def _scan(crop: _Crop, number: int, is_page: bool, seen: dict[bytes, Scan]) -> Scan:
    picture, scale, left, top = crop
    if (key := sha256(picture.tobytes()).digest()) not in seen:
        seen[key] = scan(picture, number, is_page)

    def on_page(word: Line) -> Line:
        x0, y0, x1, y1 = (edge * PIXELS_PER_POINT / scale for edge in (word.left, word.top, word.right, word.bottom))
        return Line(word.text, left + x0, top + y0, left + x1, top + y1, number)

    return replace(seen[key], rows=[list(map(on_page, row)) for row in seen[key].rows])


def _apart(boxes: list[Box]) -> list[Box]:
    """The boxes, padded and from the top down. Boxes that touch are merged, and all are if there are very many."""
    found: list[Box] = []
    for left, top, right, bottom in boxes:
        box = left - _PADDING, top - _PADDING, right + _PADDING, bottom + _PADDING
        while touching := [other for other in found if len(boxes) > _MOST_PICTURES or _overlap(box, other)]:
            lefts, tops, rights, bottoms = zip(box, *touching, strict=True)
            box = min(lefts), min(tops), max(rights), max(bottoms)
            found = [other for other in found if other not in touching]
        found.append(box)
    return sorted(found, key=lambda box: box[1])


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _margins(page: pdfium.PdfPage, box: Box | None) -> Box:
    """How much of the page lies beyond each side of the box. A sliver of the page is always left."""
    width, height = page.get_size()
    left, top, right, bottom = box or (0, 0, width, height)
    left, top = max(0, min(left, width - _PADDING)), max(0, min(top, height - _PADDING))
    return left, top, max(0, width - max(right, left + _PADDING)), max(0, height - max(bottom, top + _PADDING))


def _beside_garbage(read: Page) -> list[Row]:
    """What a picture of the page does not show: typed values, and hidden text that is not a searchable layer."""
    unseen = ([word for word in row if HIDE in word.text] for row in read.rows or [] if not read.is_scan)
    return [*read.typed, *filter(None, unseen)]


def _apart_from_ocr_layer(read: Page, found: Scan) -> list[Row]:
    """A searchable scan has its words a second time, unseen. Only what the picture does not say is hidden text."""
    rows = read.rows or []
    if not found.rows and found.problem:
        # The picture could not be read, and that is reported. The scan's searchable layer is the best text left.
        for word in (word for row in rows for word in row):
            word.text = word.plain
        return rows
    seen = " ".join(word.text for row in found.rows for word in row).lower()
    kept = []
    for row in rows:
        line = as_line(row)
        text = line.plain.lower()
        is_unseen = sum(HIDE in word.text for word in row) > len(row) / 2
        copied = len(text) > 20 and fuzz.partial_ratio(text[:300], seen, score_cutoff=70)
        junk = is_unseen and read.is_scan and (len(row) < 5 or english_share(text) < 0.1)
        if not (junk or (copied and (is_unseen or any(beside(line, other[0]) for other in found.rows)))):
            kept.append(row)
    return kept
