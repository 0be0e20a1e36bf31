"""A file as pictures of its pages, or else as text. The browser never opens a document itself.

These run in the parser's process, since the file may be anyone's.
"""

from io import BytesIO

import filetype
import pypdfium2
from PIL import Image, ImageOps
from pydantic import BaseModel

from pipeline import reading
from pipeline.reading.intake.limits import check_length
from schemas.document import File

_LONGEST_SIDE = 1800


class Page(BaseModel):
    width: float
    height: float
    # For a screen reader.
    text: str = ""


class Preview(BaseModel):
    pages: list[Page] = []
    text: str = ""


def preview(file: File) -> Preview:
    if _is_pdf(file):
        pdf = pypdfium2.PdfDocument(file.data)
        check_length(pages=len(pdf))
        sized = [(page.get_size(), page.get_textpage().get_text_range()) for page in pdf]
        return Preview(pages=[Page(width=width, height=height, text=text) for (width, height), text in sized])
    if filetype.guess_extension(file.data) in ("png", "jpg"):
        width, height = _photo(file).size
        return Preview(pages=[Page(width=width, height=height)])
    return Preview(text=reading.read(file).text)


def page_picture(file: File, index: int) -> bytes:
    """One page of the file, as a PNG."""
    saved = BytesIO()
    if _is_pdf(file):
        pdf = pypdfium2.PdfDocument(file.data)
        pdf.init_forms()
        picture = pdf[index].render(scale=_LONGEST_SIDE / max(pdf[index].get_size())).to_pil()
    else:
        picture = _photo(file)
    picture.save(saved, "PNG", compress_level=1)
    return saved.getvalue()


def _is_pdf(file: File) -> bool:
    return bool(filetype.guess_extension(file.data) == "pdf")


def _photo(file: File) -> Image.Image:
    picture = ImageOps.exif_transpose(Image.open(BytesIO(file.data))).convert("RGB")
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return picture
