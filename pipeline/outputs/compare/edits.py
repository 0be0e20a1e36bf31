"""Edits to a text: find the smallest ones, make several agree, and apply them."""

import re
from collections.abc import Iterable

from schemas.redline import Edit

_PIECE = re.compile(r"\(\w{1,4}\)|\w+(?:[’'-]\w+)*|\s+|.")


def edits_between(before: str, after: str, offset: int = 0) -> list[Edit]:
    """Whole words only, and one edit where two would be a word apart, so that the redline stays readable."""
    from rapidfuzz.distance import Indel

    old, new = _PIECE.findall(before), _PIECE.findall(after)
    spans: list[list[int]] = []
    for step in Indel.opcodes(old, new):
        if step.tag == "equal":
            continue
        if spans and step.src_start - spans[-1][1] <= 3:
            spans[-1][1], spans[-1][3] = step.src_end, step.dest_end
        else:
            spans.append([step.src_start, step.src_end, step.dest_start, step.dest_end])
    edits = []
    for i, j, k, m in spans:
        while i < j and k < m and old[i] == new[k]:
            i, k = i + 1, k + 1
        while i < j and k < m and old[j - 1] == new[m - 1]:
            j, m = j - 1, m - 1
        start = offset + sum(map(len, old[:i]))
        edits.append(Edit(start=start, end=start + sum(map(len, old[i:j])), text="".join(new[k:m])))
    return edits


def merged(edits: Iterable[Edit]) -> list[Edit]:
    """In order, with no overlaps. An edit inside a passage that another strikes goes with that passage."""
    result: list[Edit] = []
    # At one place, a sentence that joins the paragraph comes before a new paragraph.
    for edit in sorted(edits, key=lambda e: (e.start, e.start < e.end, -e.end, not e.text, e.text[:1] == "\n")):
        last = result[-1] if result else None
        if last is None or (edit.start >= last.end and edit != last):
            result.append(edit)
        elif edit.end > last.end:
            result[-1] = Edit(start=last.start, end=edit.end, text=last.text + edit.text)
    return result


def applied(text: str, edits: Iterable[Edit], offset: int = 0) -> str:
    """`offset` is where `text` begins in the document that the edits are for."""
    parts, done = [], 0
    for edit in merged(edits):
        parts += [text[done : edit.start - offset], edit.text]
        done = edit.end - offset
    return "".join(parts) + text[done:]


def moved(position: int, edits: list[Edit], to_end: bool = False) -> int:
    """Where a position is after merged edits. One that an edit touches goes to that edit's start, or its end."""
    shift = 0
    for edit in edits:
        if position < edit.start or (position == edit.start and not (to_end and edit.start == edit.end)):
            break
        if position < edit.end:
            return edit.start + shift + (len(edit.text) if to_end else 0)
        shift += len(edit.text) - (edit.end - edit.start)
    return position + shift
