"""The lines of a scanned form that nobody filled in, which Tesseract passes over."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

# In pixels at 200 dpi: three underscores, and where the letters on a line would be.
_SHORTEST, THICKEST = 45, 7
_ABOVE = (20, 6)
_DOTS = re.compile(rb"(?:\x01{1,7}\x00{1,14}){9,}\x01{0,7}")


class Stretch(NamedTuple):
    y: int
    left: int
    right: int


def empty_blanks(ink: np.ndarray) -> list[Stretch]:
    """Thin level lines with nothing written on them."""
    blanks = []
    for (y, left, right), length, line in level_lines(ink):
        written = sum(np.count_nonzero(_above(ink, part).any(axis=0)) for part in line)
        if length < THICKEST * (right - left) and written < 0.06 * length:
            blanks.append(Stretch(y, left, right))
    return blanks


def dotted_lines(ink: np.ndarray) -> np.ndarray:
    """Where rows of dots are, with the gaps between them. Tesseract drops a line of text that has one."""
    near = np.zeros_like(ink)
    for shift in (-6, -3, 0, 3, 6):
        near |= np.roll(ink, shift, axis=1)
    specks = ink.copy()
    for shift in (-12, -9, -6, 6, 9, 12):
        specks &= ~np.roll(near, shift, axis=0)
    dotted = np.zeros_like(ink)
    for y in np.flatnonzero(np.count_nonzero(specks, axis=1) > 20):
        for dots in _DOTS.finditer(specks[y].tobytes()):
            dotted[y, dots.start() : dots.start() + len(dots[0].rstrip(b"\0"))] = True
    return dotted


def _above(ink: np.ndarray, part: Stretch) -> np.ndarray:
    highest, lowest = (max(part.y - pixels, 0) for pixels in _ABOVE)
    return ink[highest:lowest, part.left : part.right]


def level_lines(ink: np.ndarray) -> Iterator[tuple[Stretch, int, list[Stretch]]]:
    """Each horizontal line's extent, its count of pixels, and its pieces: one for each row of pixels that it is in."""
    rows, edges = np.nonzero(np.diff(np.pad(ink[:-1] | ink[1:], ((0, 0), (1, 1))), axis=1))
    stretches = np.column_stack([rows[::2], edges[::2], edges[1::2]])
    lines: list[list[Stretch]] = []
    growing: list[list[Stretch]] = []
    for part in map(Stretch._make, stretches[edges[1::2] - edges[::2] >= _SHORTEST].tolist()):
        growing = [line for line in growing if part.y - line[-1].y <= 1]
        if joined := [line for line in growing if line[-1].left < part.right and part.left < line[-1].right]:
            joined[0].append(part)
        else:
            lines.append([part])
            growing.append(lines[-1])
    for line in lines:
        extent = Stretch(line[len(line) // 2].y, min(part.left for part in line), max(part.right for part in line))
        yield extent, sum(part.right - part.left for part in line), line
