"""Each page as it was sent, set upright on a sheet with a warning above it and a margin beside it."""

from collections.abc import Generator
from io import BytesIO
from itertools import groupby
from typing import NamedTuple

import pypdfium2 as pdfium

from pipeline.outputs.markup.canvas import WHITE, Canvas, printable
from pipeline.outputs.markup.notes import DISCLAIMER, WARNING
from pipeline.outputs.markup.typeset import LEFT, PAGE_HEIGHT, SIZE
from pipeline.reading.draft import Box, Line
from pipeline.reading.pdf.annotations import flattened_page
from pipeline.reading.pdf.engine import opened
from pipeline.reading.pdf.text_layer import TextLayer
from schemas.document import Document

PAGE_WIDTH, MARGIN, BANNER = 612, 220, 24


class Sheet(NamedTuple):
    canvas: Canvas
    # From the original page to the canvas.
    scale: float
    # The words of the page's own text, if it has any and they are needed.
    words: list[Line]

    def on_canvas(self, box: Box) -> Box:
        left, top, right, bottom = (edge * self.scale for edge in box)
        return left - 0.5, top + BANNER - 0.5, right + 0.5, bottom + BANNER + 0.5


_Sheets = Generator[Sheet, None, None]


def blank_sheet(copy: pdfium.PdfDocument, height: float) -> Canvas:
    canvas = Canvas(copy, PAGE_WIDTH + MARGIN, height + BANNER)
    canvas.fill((PAGE_WIDTH, 0, canvas.width, canvas.height), (246, 247, 249))
    canvas.fill((0, 0, canvas.width, BANNER), (143, 29, 29))
    canvas.write(WARNING, 16, 16, 11, WHITE, bold=True)
    canvas.write(DISCLAIMER, PAGE_WIDTH + 20, 16, 9, WHITE)
    return canvas


def sheets(data: bytes | None, document: Document, copy: pdfium.PdfDocument, marked: set[int]) -> _Sheets:
    if data is None:
        return _text_pages(document, copy)
    if document.format == "pdf":
        return _pdf_pages(data, document, copy, marked)
    return _picture_pages(data, document, copy)


def _text_pages(document: Document, copy: pdfium.PdfDocument) -> _Sheets:
    lines = {page: list(places) for page, places in groupby(document.places, lambda place: place.page)}
    footer = "This is the text of the file, without its layout."
    if printable(document.text).count("?") > document.text.count("?"):
        footer += " Letters that can't be shown here appear as question marks."
    for number in range(1, len(document.page_starts) + 1):
        canvas = blank_sheet(copy, PAGE_HEIGHT)
        for line in lines.get(number, []):
            canvas.write(document.text[line.start : line.end].rstrip(), line.left, BANNER + line.top + SIZE - 1, SIZE)
        canvas.write(f"{number}   {footer}", LEFT, canvas.height - 24, 8, (110, 115, 122))
        yield Sheet(canvas, 1, [])


def _pdf_pages(data: bytes, document: Document, copy: pdfium.PdfDocument, marked: set[int]) -> _Sheets:
    """Only what the pages show is carried over: no script, link, attachment or form."""
    with opened(data) as source:
        for number in range(1, len(source) + 1):
            page, _ = flattened_page(source, number, draw_tick_boxes=True)
            page.set_rotation((page.get_rotation() + document.turns.get(number, 0)) % 360)
            width, height = page.get_size()
            rows = TextLayer(page, number).rows(set()) if number in marked else []
            page.close()
            scale = PAGE_WIDTH / width
            canvas = blank_sheet(copy, height * scale)
            drawing = source.page_as_xobject(number - 1, copy)
            canvas.place(drawing.as_pageobject(), pdfium.PdfMatrix().scale(scale, scale))
            drawing.close()
            yield Sheet(canvas, scale, [word for row in rows for word in row])


def _picture_pages(data: bytes, document: Document, copy: pdfium.PdfDocument) -> _Sheets:
    from pipeline.reading.scans.images import Pages
    from pipeline.reading.scans.ocr import PIXELS_PER_POINT

    for number, picture in enumerate(Pages(data), 1):
        picture = picture.rotate(-document.turns.get(number, 0), expand=True)
        picture.save(jpeg := BytesIO(), "JPEG", quality=70)
        height = picture.height * PAGE_WIDTH / picture.width
        canvas = blank_sheet(copy, height)
        image = pdfium.PdfImage.new(copy)
        image.load_jpeg(BytesIO(jpeg.getvalue()), inline=True)
        canvas.place(image, pdfium.PdfMatrix().scale(PAGE_WIDTH, height))
        yield Sheet(canvas, PAGE_WIDTH / picture.width * PIXELS_PER_POINT, [])
