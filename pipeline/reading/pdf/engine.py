"""Open PDFs with PDFium, which only one thread may use at a time."""

import ctypes
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pipeline.reading.intake.limits import DAMAGED, LOCKED, check_length
from schemas.document import Rejected

if TYPE_CHECKING:
    from PIL import Image

LOCK = threading.RLock()
# A process forked while another thread is inside PDFium would inherit a lock that nobody can release.
os.register_at_fork(before=LOCK.acquire, after_in_parent=LOCK.release, after_in_child=LOCK._at_fork_reinit)  # type: ignore[attr-defined]

_MOST_PIXELS = 25_000_000


@contextmanager
def opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    """Hold LOCK for every use of the document and its pages."""
    # PDFium mends a file that was cut short, and says nothing of the pages that it lost.
    if data.rfind(b"%%EOF") <= data.rfind(b"endobj"):
        raise Rejected(DAMAGED)
    with LOCK:
        try:
            pdf = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise Rejected(LOCKED if is_locked else DAMAGED) from None
    try:
        with LOCK:
            check_length(pages=len(pdf))
            pdf.init_forms()
        yield pdf
    finally:
        with LOCK:
            pdf.close()


@cache
def bare(name: str, arguments: int, returns: Any = ctypes.c_int) -> Any:
    """A PDFium function that takes plain addresses, which is several times faster than typed pointers."""
    address = ctypes.cast(getattr(raw, name), ctypes.c_void_p).value or 0
    return ctypes.PYFUNCTYPE(returns, *[ctypes.c_void_p] * arguments)(address)


def render(page: pdfium.PdfPage, scale: float, crop: tuple[float, ...] = (0, 0, 0, 0)) -> tuple["Image.Image", float]:
    """The page in grey, and the scale that it was drawn at: less than asked if the page is huge.

    `crop` is how much to leave off the left, bottom, right and top.
    """
    width, height = page.get_size()
    scale = min(scale, (_MOST_PIXELS / max(width * height, 1)) ** 0.5)
    bitmap = page.render(scale=scale, crop=crop, grayscale=True, draw_annots=False, may_draw_forms=False)
    picture: Image.Image = bitmap.to_pil().convert("L").copy()
    bitmap.close()
    return picture, scale
