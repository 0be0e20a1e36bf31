"""A level line through scanned words."""

import numpy as np

from pipeline.reading.scans.blanks import THICKEST, Stretch, level_lines

# In pixels at 200 dpi: about five letters, and how far a small letter reaches above and below a line through it.
_SHORTEST = 80
_NEAR, _FAR = 4, 8


def strikes(ink: np.ndarray) -> list[Stretch]:
    """Thin lines with letters on both sides. An underline or a rule has only the tails of letters below it."""
    found = []
    for (y, left, right), length, line in level_lines(ink):
        if right - left < _SHORTEST or length > THICKEST * (right - left):
            continue
        # The middle of the line in each column, since a hand or a scanner may slant it.
        heights, counts = np.zeros(right - left), np.zeros(right - left)
        for part in line:
            heights[part.left - left : part.right - left] += part.y + 0.5
            counts[part.left - left : part.right - left] += 1
        middle = np.rint(heights / np.maximum(counts, 1)).astype(int)
        above, below = (
            ink[np.clip(middle + side * np.arange(_NEAR, _FAR)[:, None], 0, len(ink) - 1), np.arange(left, right)]
            for side in (-1, 1)
        )
        both = above.any(axis=0) & below.any(axis=0)
        stretch = min(len(both), 3 * _SHORTEST)
        if 0.22 < np.convolve(both, np.ones(stretch), "valid").max() / stretch < 0.85:
            found.append(Stretch(y, left, right))
    return found
