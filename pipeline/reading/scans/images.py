"""Scans and photos, and pictures inside other documents."""

import re
from collections.abc import Iterator
from io import BytesIO
from threading import Lock

import pi_heif
from PIL import Image, ImageOps

from pipeline.reading.draft import Draft, Struck, unread
from pipeline.reading.intake.limits import DAMAGED, MAX_PIXELS, check_length
from pipeline.reading.layout.headers_and_footers import flow
from pipeline.reading.layout.line_numbers import LineNumbers
from pipeline.reading.layout.paragraphs import join_lines
from pipeline.reading.layout.rows import as_line, in_reading_order
from pipeline.reading.scans.ocr import DPI, Scan, looks_like_prose, scan
from pipeline.threads import side_by_side
from schemas.document import Rejected

pi_heif.register_heif_opener()
_FORMATS = ("PNG", "JPEG", "TIFF", "WEBP", "HEIF", "GIF", "BMP")
_SMALLEST_PAGE = 700
_TOO_LARGE = f"This picture has more than {MAX_PIXELS // 10**6} million pixels; send a smaller copy."


class Pages:
    """The pages of a picture file: upright as the camera saw them, grey, and about 200 dpi."""

    def __init__(self, data: bytes) -> None:
        self._lock = Lock()
        try:
            self._image = Image.open(BytesIO(data), formats=_FORMATS)
            self.count: int = getattr(self._image, "n_frames", 1) if self._image.format == "TIFF" else 1
        except Image.DecompressionBombError:
            raise Rejected(_TOO_LARGE) from None
        except (OSError, ValueError, SyntaxError, TypeError, EOFError):
            raise Rejected(DAMAGED) from None
        self.size = self._image.size
        check_length(pages=self.count)

    def page(self, number: int, to_page_size: bool = True) -> Image.Image:
        try:
            with self._lock:
                if self.count > 1:
                    self._image.seek(number - 1)
                if self._image.width * self._image.height > MAX_PIXELS:
                    raise Rejected(_TOO_LARGE)
                across, down = self._image.info.get("dpi", (0, 0))
                picture = ImageOps.exif_transpose(self._image)
        except (OSError, ValueError, SyntaxError, EOFError):
            raise Rejected(DAMAGED) from None
        picture = _grey(picture)
        # A fax has half as many dots down the page as across it.
        width, height = picture.width, picture.height * (2 if down and 1.8 < across / down < 2.2 else 1)
        scale = min(8.5 * DPI / min(width, height), 2.5, 16000 / max(width, height)) if to_page_size else 1
        if 0.8 < scale < 1.1 and height == picture.height:
            return picture
        return picture.resize((round(width * scale) or 1, round(height * scale) or 1), Image.Resampling.LANCZOS)

    def __iter__(self) -> Iterator[Image.Image]:
        return (self.page(number) for number in range(1, self.count + 1))


def _grey(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        return picture.convert("I").point(lambda level: level / 256).convert("L")
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture.convert("L")


def read_image(data: bytes) -> Draft:
    pages = Pages(data)
    scans = side_by_side(lambda number: scan(pages.page(number), number), range(1, pages.count + 1))
    numbers = LineNumbers()
    rows = [in_reading_order(numbers.removed_from(found.rows), []) for found in scans]
    draft = flow([list(map(as_line, page)) for page in rows])
    for number, found in enumerate(scans, 1):
        account_for(found, draft, f"Page {number}", number)
    return draft


def account_for(found: Scan, draft: Draft, what: str, page: int | None = None) -> None:
    draft.legibility = min(draft.legibility, round(found.confidence, 2))
    if found.turn and page:
        draft.turns[page] = (draft.turns.get(page, 0) + found.turn) % 360
    if found.is_struck:
        draft.struck.append(Struck("", page))
    if found.problem:
        draft.notes.append(unread(f"{what} {found.problem}.", page))


def is_decoration(data: bytes) -> bool:
    """Whether a picture is too small to be a page, and shows no running text."""
    try:
        pages = Pages(data)
        return min(pages.size) <= _SMALLEST_PAGE and not looks_like_prose(pages.page(1, to_page_size=False))
    except Rejected:
        return False


def picture_text(data: bytes, draft: Draft) -> str:
    """The words in a picture inside a document. What can't be read is noted on the draft."""
    try:
        pages = Pages(data)
        width, height = pages.size
        if width < 300 or height < 12:
            return ""
        is_page = min(width, height) > _SMALLEST_PAGE
        found = scan(pages.page(1, is_page or width > 2500), 1, is_page=False)
    except Rejected:
        # A vector drawing stores its text as text, so a small one with no run of letters is only a logo.
        if len(data) > 50_000 or re.search(rb"(?:[A-Za-z]\x00? ?\x00?){60}", data):
            draft.notes.append(unread("A picture in the file could not be opened, so any words in it were not read."))
        return ""
    account_for(found, draft, "A picture in the file")
    return f"\n{join_lines([as_line(row) for row in found.rows], mark=False)}\n" if found.rows else ""
