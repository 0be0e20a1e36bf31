"""Several photos in one message are the pages of one agreement."""

import re
from collections.abc import Sequence
from io import BytesIO
from pathlib import PurePath

from pipeline.reading.intake.formats import IMAGES, kind_of
from schemas.document import File, Rejected


def join_pictures(files: Sequence[File]) -> list[File]:
    """The files of one message, with its pictures made into one PDF in the place of the first.

    A TIFF of several pages is a document already. If a picture is damaged, nothing is joined: that one is rejected
    with its reason, and the others don't pass for the whole agreement.
    """
    pictures = [file for file in files if kind_of(file.data) in IMAGES]
    if len(pictures) < 2:
        return list(files)
    from pipeline.reading.scans.images import Pages
    from pipeline.reading.scans.ocr import DPI

    try:
        photos = [file for file in pictures if Pages(file.data).count == 1]
        if len(photos) < 2:
            return list(files)
        in_order = _in_order(photos)
        first, *rest = (Pages(photo.data).page(1) for photo in in_order)
    except Rejected:
        return list(files)
    # Without dates, the same photos always give the same bytes.
    undated = {"creationDate": None, "modDate": None}
    first.save(pdf := BytesIO(), "PDF", save_all=True, append_images=rest, resolution=DPI, quality=90, **undated)
    joined = [file for file in files if file not in photos]
    name = f"{PurePath(in_order[0].name).stem} ({len(photos)} photos).pdf"
    joined.insert(files.index(photos[0]), File(name, pdf.getvalue()))
    return joined


def _in_order(photos: list[File]) -> list[File]:
    """By the numbers in their names where that is all that differs, as a camera names them. Otherwise as sent."""
    if len({re.sub(r"\d+", "", photo.name) for photo in photos}) > 1:
        return photos
    return sorted(photos, key=lambda photo: [number.zfill(20) for number in re.findall(r"\d+", photo.name)])
