"""Words that a line is drawn through: ruled, as in a redline saved as a PDF, or by hand with a pen."""

import ctypes
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pipeline.reading.draft import Line, Row
from pipeline.reading.layout.rows import is_for_signing
from pipeline.reading.pdf.objects import LUMA, Objects
from pipeline.reading.pdf.text_layer import TextLayer, transformed

# The points that a pen went through, as rows of x and y.
Stroke = np.ndarray

# A strike lies between these shares of a word's height, from its top. An underline lies below them.
_BAND = (0.25, 0.72)
# In points. Anything wider is a highlighter or a fill.
_WIDEST_PEN = 6
_TALLEST_LEVEL_STROKE = 16
_STEP = 2
# Of 255 levels of grey. Anything paler is a highlighter, a grid or a watermark.
_PALEST = 185
_MOST_SHAPES, _MOST_SEGMENTS = 3000, 5000


def struck_words(layer: TextLayer, objects: Objects, boxes: np.ndarray, drawn_on: list[Stroke]) -> list[str]:
    """Each passage that is struck out. `boxes` are upright, and `drawn_on` are the strokes of annotations."""
    shapes = np.flatnonzero(~objects.text)[:_MOST_SHAPES]
    if not len(shapes) and not drawn_on:
        return []
    heights = boxes[:, 3] - boxes[:, 1]
    # Taller text is a watermark, and shorter text is a comma or a blank.
    bands = _bands(boxes[objects.text & (heights > 3.5) & (heights < 40)])
    strokes = [transformed(stroke, layer.matrix) for stroke in drawn_on]
    for index in shapes[_touching(boxes[shapes], bands)].tolist():
        left, top, right, bottom = boxes[index]
        if bottom - top < 2.5:
            strokes.append(np.array([[left, (top + bottom) / 2], [right, (top + bottom) / 2]]))
        elif path := objects.path(index):
            strokes += _strokes(path[0], path[1].multiply(layer.matrix))
    traces = [trace for trace in map(_traced, strokes) if _touching(np.hstack([trace, trace]), bands).any()]
    if not traces:
        return []
    # A dashed line is many short strokes, and so is a line from a pen that feels pressure.
    short = [trace for trace in traces if np.ptp(trace, axis=0).max() < 6]
    traces = [trace for trace in traces if np.ptp(trace, axis=0).max() >= 6]
    words = _Words(layer.rows(set()))
    passages = [words.struck_by(trace) for trace in traces] + ([words.covered_by(np.vstack(short))] if short else [])
    return [" ".join(word.text for word in passage) for passage in passages if passage]


class _Words:
    def __init__(self, rows: list[Row]) -> None:
        placed = [
            (word, number, is_for_signing(row), len(row) > 5)
            for number, row in enumerate(rows)
            for word in row
            if any(map(str.isalnum, word.text)) and "__" not in word.text
        ]
        self._words = [word for word, *_ in placed]
        self._rows, signing, long = np.array([facts for _, *facts in placed], int).reshape(-1, 3).T
        self._signing, self._prose = signing > 0, (long > 0) & (signing == 0)
        boxes = [(word.left, word.top, word.right, word.bottom) for word in self._words]
        self._bands = _bands(np.array(boxes).reshape(-1, 4))
        self._widths = self._bands[:, 2] - self._bands[:, 0]

    def struck_by(self, trace: Stroke) -> list[Line]:
        width, height = np.ptp(trace, axis=0)
        crossed = self._crossed(trace)
        covered = crossed > 0.6 * self._widths
        if height < 0.5:
            # A rule that runs far past a few words is a blank, and they were typed across it.
            is_strike = crossed.sum() > 0.6 * width or covered.sum() > 4
            return self._chosen((crossed > 0) & is_strike)
        if height < _TALLEST_LEVEL_STROKE:
            return self._chosen(covered & ~self._signing)
        # A slash or a cross runs through a paragraph. A signature may stray into the one line above it.
        touched = (crossed > 0) & self._prose
        return self._chosen(touched & (len(set(self._rows[touched])) > 1 or (covered & self._prose).sum() > 2))

    def covered_by(self, points: Stroke) -> list[Line]:
        return self._chosen((self._crossed(points) > 0.6 * self._widths) & ~self._signing)

    def _crossed(self, points: Stroke) -> np.ndarray:
        """For each word, how much of its width the pen strikes through."""
        lengths = np.zeros(len(self._words))
        x, y = points.T
        for index in np.flatnonzero(_touching(self._bands, np.array([[x.min(), y.min(), x.max(), y.max()]]))):
            left, top, right, bottom = self._bands[index]
            lengths[index] = _STEP * len(set(x[(left < x) & (x < right) & (top < y) & (y < bottom)] // _STEP))
        return lengths

    def _chosen(self, mask: np.ndarray) -> list[Line]:
        return [self._words[index] for index in np.flatnonzero(mask)]


def _bands(boxes: np.ndarray) -> np.ndarray:
    left, top, right, bottom = boxes.T
    return np.column_stack([left, top + _BAND[0] * (bottom - top), right, top + _BAND[1] * (bottom - top)])


def _touching(boxes: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Which boxes overlap any of the others."""
    left, top, right, bottom = boxes.T[:, :, None]
    across = (left < others[:, 2]) & (others[:, 0] < right)
    return np.asarray((across & (top < others[:, 3]) & (others[:, 1] < bottom)).any(axis=1))


def _traced(stroke: Stroke) -> Stroke:
    """Points all along a stroke, less its upright parts, which are the sides of a box or a table."""
    steps = [
        np.linspace(start, end, min(int(np.abs(end - start).max()) + 2, 1000))
        for start, end in pairwise(stroke)
        if abs(end[0] - start[0]) > 0.05
    ]
    return np.vstack(steps or [np.empty((0, 2))])


def _strokes(path: Any, matrix: pdfium.PdfMatrix) -> Iterator[Stroke]:
    """The parts of a path that a pen could have drawn. Some programs save a pen's line as its filled outline."""
    filled, stroked, width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    raw.FPDFPageObj_GetStrokeWidth(path, width)
    colour = [ctypes.c_uint() for _ in range(4)]
    (raw.FPDFPageObj_GetStrokeColor if stroked else raw.FPDFPageObj_GetFillColor)(path, *colour)
    *shade, opacity = (part.value for part in colour)
    if (255 - LUMA @ shade) * opacity / 255 < 255 - _PALEST:
        return
    if stroked and width.value * np.hypot(matrix.a, matrix.b) > _WIDEST_PEN:
        return
    for points in _subpaths(path):
        points = transformed(points, matrix)
        sides = np.abs(np.diff(points, axis=0))
        if stroked and (sides.min(axis=1) < 0.05).all():
            # Each side of a frame is a rule by itself.
            yield from map(np.array, pairwise(points))
        elif stroked or _is_slender(points):
            yield points


def _is_slender(outline: Stroke) -> bool:
    x, y = outline.T
    area = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
    length = np.hypot(*np.diff(outline, axis=0).T).sum() / 2
    width, height = np.ptp(outline, axis=0)
    is_letter = 2.5 < height < _TALLEST_LEVEL_STROKE and width < 2 * height
    return bool(area < length * _WIDEST_PEN / 2 and not is_letter)


def _subpaths(path: Any) -> list[Stroke]:
    """A curve is taken as the lines through its control points, which keep close to a pen's."""
    parts: list[list[tuple[float, float]]] = [[]]
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(min(raw.FPDFPath_CountSegments(path), _MOST_SEGMENTS)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
            parts.append([])
        parts[-1].append((x.value, y.value))
    return [np.array(part) for part in parts if len(part) > 1]
