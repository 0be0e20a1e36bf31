"""Text that stands side by side, in columns or in the cells of a table, is read one side after the other."""

from itertools import pairwise
from statistics import median

from pipeline.reading.draft import Row
from pipeline.reading.layout.sentences import MARKER, is_cut

_MOST_ROWS = 200


def by_column(rows: list[Row]) -> list[Row]:
    return by_cell(_by_page_column(rows))


def by_cell(rows: list[Row]) -> list[Row]:
    """Split rows into cells only where a sentence runs down a cell. Other rows, as in a form, stay whole."""
    rows = list(rows)
    index = 0
    while index < len(rows):
        for gutter in _wide_gaps(rows[index]):
            start, end = _around(rows, index, gutter)
            if parted := _parted(rows[start:end], index - start, gutter):
                rows[start:end] = parted
                # Go back, since the rows that were split may hold more columns.
                index = start - 1
                break
        index += 1
    return rows


def _wide_gaps(row: Row) -> list[float]:
    """Where each unusually wide gap in the row ends. A justified line's spaces are wide too, but all alike."""
    gaps = [word.left - before.right for before, word in pairwise(row)]
    if not gaps or max(gaps) < 0.9 * row[0].height:
        return []
    # In letter-spaced text, the gap between words is three times the gap between letters.
    times = 3.2 if median(len(word.text) for word in row) == 1 else 2.5
    least = max(0.9 * row[0].height, times * median(gaps) if len(gaps) > 4 else 0)
    # The gap after a bullet or a clause's number is not a gap between columns.
    first = int(not any(map(str.isalpha, row[0].text)) or bool(MARKER.fullmatch(row[0].text)))
    return [row[at + 1].left - 2 for at in range(first, len(gaps)) if gaps[at] >= least]


def _sides(row: Row, gutter: float) -> tuple[Row, Row]:
    return [word for word in row if word.left < gutter], [word for word in row if word.left >= gutter]


def _straddles(row: Row, gutter: float) -> bool:
    left, right = _sides(row, gutter)
    return bool(
        left and (left[-1].right > gutter or (right and right[0].left - left[-1].right < 0.7 * left[-1].height))
    )


def _around(rows: list[Row], index: int, gutter: float) -> tuple[int, int]:
    """The range of closely spaced rows around `rows[index]` in which no text crosses the gutter."""

    def follows(at: int) -> bool:
        return 0 < rows[at][0].bottom - rows[at - 1][0].bottom < 2.6 * rows[at][0].height

    start, end = index, index + 1
    while start > max(index - _MOST_ROWS, 0) and follows(start) and not _straddles(rows[start - 1], gutter):
        start -= 1
    while end < min(index + _MOST_ROWS, len(rows)) and follows(end) and not _straddles(rows[end], gutter):
        end += 1
    return start, end


def _parted(rows: list[Row], index: int, gutter: float) -> list[Row] | None:
    """The rows, with the cells around `rows[index]` one after the other. None if they are best left as they are."""
    sides = [_sides(row, gutter) for row in rows]
    lefts, rights = ([" ".join(word.plain for word in pair[side]) for pair in sides] for side in (0, 1))

    def is_tied(at: int) -> bool:
        return is_cut(lefts, at) or is_cut(rights, at)

    start, end = index, index + 1
    while start and is_tied(start - 1):
        start -= 1
    while end < len(rows) and is_tied(end - 1):
        end += 1
    left, right = ([pair[side] for pair in sides[start:end] if pair[side]] for side in (0, 1))
    is_in_order = not any(lefts[start + 1 : end]) or not any(rights[start : end - 1])
    # A single gap in the first of two lines is a blank in a sentence, not a column.
    if is_in_order or (len(left) == 2 and len(right) == 1):
        return None
    return rows[:start] + left + right + rows[end:]


def _by_page_column(rows: list[Row]) -> list[Row]:
    """Where rows run across two columns of prose, read the left column and then the right."""
    gutter = _gutter(rows)
    if gutter is None:
        return rows
    ordered: list[Row] = []
    waiting: list[Row] = []
    for row in rows:
        if _straddles(row, gutter):
            ordered += [*waiting, row]
            waiting = []
        else:
            left, right = _sides(row, gutter)
            ordered += [left] if left else []
            waiting += [right] if right else []
    return ordered + waiting


def _gutter(rows: list[Row]) -> float | None:
    """The place where six or more rows, with running text on both sides, all have a gap."""
    gaps = [
        (before.right, word.left)
        for row in rows
        for index, (before, word) in enumerate(pairwise(row), 1)
        if word.left - before.right > 0.8 * word.height and min(index, len(row) - index) >= 4
    ][:200]
    edges = [right - 2 for _, right in gaps]
    crossings = {edge: sum(left < edge < right for left, right in gaps) for edge in edges}
    best = max(crossings, key=lambda edge: (crossings[edge], -edge), default=None)
    return best if best is not None and crossings[best] >= 6 else None
