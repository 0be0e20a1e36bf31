"""Put rows of words into reading order: typed-on values into their blanks, and columns one after the other."""

import re
from itertools import pairwise
from statistics import median

from pipeline.reading.draft import Line, Row
from pipeline.reading.layout.columns import by_column
from pipeline.reading.layout.sentences import MARKER

SIGNATURE_LABEL = re.compile(r"(?:By|Per|Name|Title|Date):_*|\(?Sign(?:ed|ature)[:)]?_*")
_BLANK = re.compile(r"_{2,}|\.{4,}")


def as_line(row: Row) -> Line:
    tops, bottom = sorted([word.top for word in row]), median([word.bottom for word in row])
    # Scanned words are measured by their ink, and only some reach the full height of the line.
    top = tops[len(row) // 4] if len(row) > 3 else median(tops)
    left, right = min([word.left for word in row]), max([word.right for word in row])
    return Line(" ".join([word.text for word in row]), left, top, right, bottom, row[0].page)


def pieces(row: Row) -> list[Row]:
    """The row, cut wherever there is a wide gap."""
    parts = [[row[0]]]
    for before, word in pairwise(row):
        if word.left - before.right > 1.2 * max(word.height, before.height):
            parts.append([])
        parts[-1].append(word)
    return parts


def is_for_signing(row: Row) -> bool:
    return len(row) < 12 and any(SIGNATURE_LABEL.fullmatch(word.text.capitalize()) for word in row)


def beside(one: Line, other: Line) -> bool:
    """Whether two things stand on the same line."""
    low, high = sorted((one.height, other.height))
    return min(one.bottom, other.bottom) - max(one.top, other.top) > 0.4 * low and high < 3 * low


def in_reading_order(rows: list[Row], added: list[Row]) -> list[Row]:
    """`added` rows come from outside the page's own text, so their place in the order is unknown."""
    placed: list[tuple[Line, Row]] = []
    # Placing a row means looking at all the others, so it is skipped on a page with far too many to be a contract.
    for row in rows:
        line = as_line(row)
        if placed and len(rows) < 500 and line.top < placed[-1][0].bottom - 0.4 * line.height:
            row = [word for piece in pieces(row) if not _write_in(piece, placed) for word in piece]
            line = as_line(row) if row else line
        if row:
            placed.append((line, row))
    for row in added:
        if not _write_in(row, placed, reach=400):
            line = as_line(row)
            above = [index for index, (other, _) in enumerate(placed) if other.top <= line.top + line.height / 2]
            placed.insert(max(above, key=lambda index: (placed[index][0].top, index), default=-1) + 1, (line, row))
    return by_column([row for _, row in placed])


def _write_in(piece: Row, placed: list[tuple[Line, Row]], reach: float = 0) -> bool:
    """Insert words that the PDF draws out of order into the line that they stand in. False if there is none."""
    value = as_line(piece)
    is_marker = bool(MARKER.fullmatch(value.text))
    hosts = []
    for line, row in placed:
        if beside(line, value):
            # A value to the right of a label, or just past the end of a line, belongs to that line.
            takes = 250 if line.text.endswith(":") else max(reach, 1.2 * line.height * (len(piece) < 6))
            if line.left - (45 if is_marker or reach else 6) < value.left < line.right + takes:
                hosts.append((max(value.left - line.right, line.left - value.right, 0), line, row))
    if not hosts:
        return False
    _, line, row = min(hosts, key=lambda host: host[0])
    # Bold type is sometimes made by printing the same words twice.
    if value.text in line.text and any(
        word.text == piece[0].text and abs(word.left - value.left) < 1.5 for word in row
    ):
        return True
    for word in row:
        if word.left < value.right and value.left < word.right and _BLANK.search(word.text):
            word.text = _BLANK.sub(lambda _: f" {value.text}", word.text, count=1).strip()
            break
        if value.text in "☐☒" and word.text in "☐☒" and abs(word.left - value.left) < word.height:
            word.text = value.text
            break
        if value.text in ("X", "x", "✓", "✔") and word.text == "☐" and abs(word.left - value.left) < word.height:
            word.text = "☒"
            break
    else:
        at = sum((word.left + word.right) / 2 < (value.left + piece[0].right) / 2 for word in row)
        row[at:at] = piece
    line.left, line.right = min(line.left, value.left), max(line.right, value.right)
    return True
