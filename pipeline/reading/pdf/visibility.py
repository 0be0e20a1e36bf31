"""Which characters of a page a person would not see."""

import numpy as np
import pypdfium2 as pdfium

from pipeline.reading.layout.contrast import LEAST_CONTRAST
from pipeline.reading.pdf.engine import render
from pipeline.reading.pdf.objects import Objects
from pipeline.reading.pdf.text_layer import TextLayer, transformed

_SCALE = 1.5


def unseen_characters(page: pdfium.PdfPage, layer: TextLayer, objects: Objects) -> set[int]:
    """Draw the page with and without its suspect text: a character that changes no pixel can't be seen."""
    tiny, suspects = objects.tiny(), objects.suspects()
    if not (tiny | suspects).any():
        return set()
    owners = layer.owners
    too_small, doubtful = ({objects.handles[index] for index in np.flatnonzero(chosen)} for chosen in (tiny, suspects))
    unseen = {at for at, owner in enumerate(owners) if owner in too_small}
    to_check = [at for at, owner in enumerate(owners) if owner in doubtful and layer.text[at].isalnum()]
    if not to_check:
        return unseen
    shown, scale = render(page, _SCALE)
    with objects.without(suspects):
        bare, _ = render(page, _SCALE)
    changed = np.abs(np.asarray(shown, np.int16) - np.asarray(bare, np.int16)) >= LEAST_CONTRAST
    # With running totals, the count of changed pixels in any box takes four look-ups.
    totals = np.pad(changed.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32), ((1, 0), (1, 0)))
    corners = np.array([layer.textpage.get_charbox(at) for at in to_check]).reshape(-1, 2, 2)
    corners = transformed(corners, layer.matrix) * scale
    limit = [changed.shape[1], changed.shape[0]]
    x0, y0 = np.clip(np.floor(corners.min(axis=1)), 0, limit).astype(int).T
    x1, y1 = np.clip(np.ceil(corners.max(axis=1)), 0, limit).astype(int).T
    ink = totals[y1, x1] - totals[y0, x1] - totals[y1, x0] + totals[y0, x0]
    return unseen | {at for at, pixels in zip(to_check, ink.tolist(), strict=True) if not pixels}
