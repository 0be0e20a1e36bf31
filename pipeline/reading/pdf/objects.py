"""The objects drawn on a page, and which text might be invisible and so needs checking against the pixels.

A page may have thousands of objects, so each question is put to all of them in one pass of C calls.
"""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pipeline.reading.layout import contrast
from pipeline.reading.pdf.engine import bare

_THIN_POINTS = 2.5
LUMA = np.array(contrast.LUMA, np.float32)
# A line of text that was turned into outlines has more segments than this.
_SEGMENTS_IN_A_LINE = 600


def _ask(name: str, handles: list[int], returns: Any = ctypes.c_int) -> list[int]:
    return list(map(bare(name, 1, returns), handles))


def _table(name: str, handles: list[int], dtype: type, columns: int, is_struct: bool = False) -> np.ndarray:
    """A row for each object, from a function that writes its answers through pointers."""
    table: np.ndarray = np.zeros((len(handles), columns), dtype)
    start, size = table.ctypes.data, table.itemsize
    slots = [
        range(start + size * at, start + table.nbytes, size * columns) for at in range(1 if is_struct else columns)
    ]
    list(map(bare(name, 1 + len(slots)), handles, *slots))
    return table


def _typed(handle: int) -> Any:
    return ctypes.cast(handle, raw.FPDF_PAGEOBJECT)


def _is_in_layer(handle: int) -> bool:
    name, size = (ctypes.c_ushort * 4)(), ctypes.c_ulong()
    for index in range(bare("FPDFPageObj_CountMarks", 1)(handle)):
        mark = bare("FPDFPageObj_GetMark", 2, ctypes.c_void_p)(handle, index)
        bare("FPDFPageObjMark_GetName", 4)(mark, name, ctypes.sizeof(name), ctypes.byref(size))
        if bytes(name).startswith("OC\0".encode("utf-16-le")):
            return True
    return False


class Objects:
    """Boxes are left, bottom, right and top, in the page's own coordinates."""

    def __init__(self, page: pdfium.PdfPage, may_have_layers: bool) -> None:
        address = ctypes.cast(page.raw, ctypes.c_void_p).value
        count = raw.FPDFPage_CountObjects(page.raw)
        self.handles: list[int] = list(
            map(bare("FPDFPage_GetObject", 2, ctypes.c_void_p), repeat(address), range(count))
        )
        self.boxes = _table("FPDFPageObj_GetBounds", self.handles, np.float32, 4)
        self._page_box = page.get_bbox()
        self._may_have_layers = may_have_layers
        # The text render mode, or -1 for what is not text.
        self._modes = np.array(_ask("FPDFTextObj_GetTextRenderMode", self.handles), int)
        self._top_level = count
        self._kinds: dict[int, int] = {}
        # For what is inside a form object, the matrix from that form to the page.
        self._outer: dict[int, pdfium.PdfMatrix] = {}
        self._open_forms()
        self._colours = _table("FPDFPageObj_GetFillColor", self.handles, np.uint32, 4)
        self.text = self._modes >= 0
        self._sizes = self.boxes[:, 2:] - self.boxes[:, :2]
        self._filled = [index for index, kind in self._kinds.items() if self._is_filled(index, kind)]

    def _open_forms(self) -> None:
        """Add the objects inside form objects, where stamps, flattened fields and sometimes whole pages are kept."""
        waiting = np.flatnonzero(self._modes < 0).tolist()
        boxes, modes = [self.boxes], [self._modes]
        for index in waiting:
            handle = _typed(self.handles[index])
            self._kinds[index] = raw.FPDFPageObj_GetType(handle)
            if self._kinds[index] == raw.FPDF_PAGEOBJ_FORM:
                matrix = self._matrix(index)
                get = bare("FPDFFormObj_GetObject", 2, ctypes.c_void_p)
                inner = [get(self.handles[index], at) for at in range(raw.FPDFFormObj_CountObjects(handle))]
                found = _table("FPDFPageObj_GetBounds", inner, np.float32, 4).tolist()
                boxes.append(np.array([matrix.on_rect(*box) for box in found], np.float32).reshape(-1, 4))
                modes.append(np.array(_ask("FPDFTextObj_GetTextRenderMode", inner), int))
                drawings = (len(self.handles) + np.flatnonzero(modes[-1] < 0)).tolist()
                waiting += drawings
                self._outer |= dict.fromkeys(drawings, matrix)
                self.handles += inner
        self.boxes, self._modes = np.concatenate(boxes), np.concatenate(modes)

    def _is_filled(self, index: int, kind: int) -> bool:
        if kind == raw.FPDF_PAGEOBJ_FORM or self._sizes[index].min() < _THIN_POINTS:
            return bool(kind == raw.FPDF_PAGEOBJ_IMAGE)
        if kind != raw.FPDF_PAGEOBJ_PATH:
            return True
        fill, stroke, width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
        raw.FPDFPath_GetDrawMode(_typed(self.handles[index]), fill, stroke)
        raw.FPDFPageObj_GetStrokeWidth(_typed(self.handles[index]), width)
        return bool(fill.value or (stroke.value and width.value > 2 * _THIN_POINTS))

    def pictures(self) -> np.ndarray:
        """The boxes of pictures that are large enough to hold a line of text, and of text drawn as outlines."""
        images, paths = (
            [index for index in self._filled if self._kinds[index] == kind]
            for kind in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH)
        )
        # Some scanners cut a page into many small pictures.
        if len(images) <= 20:
            images = [index for index in images if self._sizes[index].max() > 120]
            images = images if self._sizes[images].prod(axis=1).sum() > 800 else []
        segments = _ask("FPDFPath_CountSegments", [self.handles[index] for index in paths])
        outlined = sum(count for count in segments if count > 10) > _SEGMENTS_IN_A_LINE
        return self.boxes[images + (paths if outlined else [])]

    def picture_share(self) -> float:
        left, bottom, right, top = self._page_box
        images = [index for index in self._filled if self._kinds[index] == raw.FPDF_PAGEOBJ_IMAGE]
        return float(self._sizes[images].prod(axis=1).sum() / max((right - left) * (top - bottom), 1))

    def path(self, index: int) -> tuple[Any, pdfium.PdfMatrix] | None:
        """The object if it is a path, with the matrix from its own coordinates to the page's."""
        if self._kinds[index] != raw.FPDF_PAGEOBJ_PATH:
            return None
        return _typed(self.handles[index]), self._matrix(index)

    def _matrix(self, index: int) -> pdfium.PdfMatrix:
        own = _table("FPDFPageObj_GetMatrix", [self.handles[index]], np.float32, 6, is_struct=True)[0]
        return pdfium.PdfMatrix(*own.tolist()).multiply(self._outer.get(index) or pdfium.PdfMatrix())

    def large_text(self) -> dict[int, bool]:
        """Text that is both wider and taller than any line of a contract, and whether it is pale as well as huge."""
        sides = np.minimum(*self._sizes.T)
        large = np.flatnonzero(self.text & (sides > 18))
        if not len(large):
            return {}
        ink = (255 - self._colours[large, :3] @ LUMA) * self._colours[large, 3] / 255
        # White is a title on a dark banner.
        pale = (ink > 5) & (ink < 130) & (sides[large] > 24)
        return {self.handles[index]: bool(is_pale) for index, is_pale in zip(large, pale, strict=True)}

    def upright(self, matrix: pdfium.PdfMatrix) -> np.ndarray:
        """The boxes as left, top, right and bottom on the page as it is shown."""
        a, b, c, d, e, f = matrix.get()
        xs, ys = self.boxes[:, ::2], self.boxes[:, 1::2]
        (x0, x1), (y0, y1) = (a * xs + c * ys + e).T, (b * xs + d * ys + f).T
        return np.column_stack([np.minimum(x0, x1), np.minimum(y0, y1), np.maximum(x0, x1), np.maximum(y0, y1)])

    def has_gutter(self) -> bool:
        """Whether little text crosses some upright strip near the middle of the page, with plenty on both sides."""
        left, _, right, _ = self._page_box
        boxes = self.boxes[self.text]
        strips = np.linspace(left + 0.35 * (right - left), left + 0.65 * (right - left), 40)
        starts, ends = np.sort(boxes[:, 0]), np.sort(boxes[:, 2])
        before, begun = np.searchsorted(ends, strips - 3), np.searchsorted(starts, strips + 3)
        crossing, after = begun - before, len(boxes) - begun
        return bool(((crossing < 0.4 * crossing.max()) & (np.minimum(before, after) > 5)).any())

    def tiny(self) -> np.ndarray:
        least = contrast.SMALLEST_POINTS
        small = np.flatnonzero(self.text & ((self._sizes[:, 1] < least + 0.2) | (self._sizes[:, 0] < 1.5)))
        handles = [self.handles[index] for index in small]
        matrix = _table("FPDFPageObj_GetMatrix", handles, np.float32, 6, is_struct=True)
        scale = np.minimum(np.hypot(matrix[:, 0], matrix[:, 1]), np.hypot(matrix[:, 2], matrix[:, 3]))
        points = np.abs(_table("FPDFTextObj_GetFontSize", handles, np.float32, 1)[:, 0]) * scale
        tiny = np.zeros(len(self.handles), bool)
        # Inside a form object the matrix does not give the size on the page, so there the box decides.
        tiny[small] = np.where(small < self._top_level, points < least, self._sizes[small, 1] < 0.6 * least)
        return tiny

    def suspects(self) -> np.ndarray:
        """Text that may not show: pale, unpainted, off the page, clipped, in a layer, covered or on a dark ground."""
        left, bottom, right, top = self._page_box
        luma = self._colours[:, :3].astype(np.float32) @ LUMA
        x0, y0, x1, y1 = self.boxes.T
        suspect = (luma > 200) | (self._colours[:, 3] < 100) | (self._modes > 0)
        suspect |= (x0 < left) | (x1 > right) | (y0 < bottom) | (y1 > top)
        suspect[self._top_level :] = True
        if self._may_have_layers:
            suspect |= [_is_in_layer(handle) for handle in self.handles]
        clips = _ask("FPDFPageObj_GetClipPath", self.handles, ctypes.c_void_p)
        # PDFium drops a plain clip that an object lies wholly inside.
        suspect |= np.array(_ask("FPDFClipPath_CountPaths", clips), int) > 0
        for index in self._filled[:1000]:
            box = self.boxes[index]
            touched = (x0 < box[2] - 1) & (x1 > box[0] + 1) & (y0 < box[3] - 1) & (y1 > box[1] + 1)
            if self._kinds[index] == raw.FPDF_PAGEOBJ_PATH and index < self._top_level:
                touched[index:] &= np.abs(luma[index:] - luma[index]) < 60
            suspect |= touched
        return np.asarray((suspect | (len(self._filled) > 1000)) & self.text)

    @contextmanager
    def without(self, chosen: np.ndarray) -> Iterator[None]:
        """Leave the chosen objects out of whatever is rendered meanwhile."""
        handles = [self.handles[index] for index in np.flatnonzero(chosen)]
        switch = bare("FPDFPageObj_SetIsActive", 2)
        list(map(switch, handles, repeat(0)))
        try:
            yield
        finally:
            list(map(switch, handles, repeat(1)))
