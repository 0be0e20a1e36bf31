"""A file as pictures of its pages, or else as text. The browser never opens a document itself.

These run in the parser's process, since the file may be anyone's.
"""

from io import BytesIO
from typing import Literal

import filetype
import pypdfium2
from PIL import Image, ImageOps
from pydantic import BaseModel

from pipeline import reading
from pipeline.outputs.compare.changes import find_changes
from pipeline.outputs.compare.tracking import WORD_FORMATS, rejected
from pipeline.reading.intake.limits import check_length
from schemas.document import File

_LONGEST_SIDE = 1800


class Page(BaseModel):
    width: float
    height: float
    # For a screen reader.
    text: str = ""


class Run(BaseModel):
    text: str
    # Set for the words of a tracked change.
    change: Literal["", "deleted", "inserted"] = ""


class Preview(BaseModel):
    pages: list[Page] = []
    runs: list[Run] = []


def preview(file: File) -> Preview:
    if _is_pdf(file):
        pdf = pypdfium2.PdfDocument(file.data)
        check_length(pages=len(pdf))
        sized = [(page.get_size(), page.get_textpage().get_text_range()) for page in pdf]
        return Preview(pages=[Page(width=width, height=height, text=text) for (width, height), text in sized])
    if filetype.guess_extension(file.data) in ("png", "jpg"):
        width, height = _photo(file).size
        return Preview(pages=[Page(width=width, height=height)])
    return Preview(runs=_runs(file))


def _runs(file: File) -> list[Run]:
    """The file's text. The reader accepts tracked changes, so they are found by reading it again with them rejected."""
    document = reading.read(file)
    is_tracked = document.format in WORD_FORMATS and any(note.rule == "tracked_changes" for note in document.notes)
    changes = find_changes(reading.read(File(file.name, rejected(file.data))), document) if is_tracked else []
    runs, at = [], 0
    for change in sorted(changes, key=lambda change: change.start):
        gone = change.before if change.after else f" {change.before}"
        runs += [Run(text=document.text[at : change.start]), Run(text=gone, change="deleted")]
        runs.append(Run(text=change.after, change="inserted"))
        at = change.end
    return [run for run in (*runs, Run(text=document.text[at:])) if run.text]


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
