"""The last guard against losing text: words of the file that the draft lacks are added to it, and reported."""

import re
from collections.abc import Iterable
from itertools import pairwise

from pipeline.reading.draft import WITHOUT_MARKS, Draft, unread
from pipeline.reading.layout.headers_and_footers import wording
from schemas.document import COMMENT

_NOT_ALPHANUMERIC = bytes(code for code in range(256) if not bytes([code]).isalnum())


def restore_lost(draft: Draft, passages: Iterable[str], may_be_rearranged: bool = False) -> None:
    """`passages` come straight from the file's XML or text layer.

    Set `may_be_rearranged` for a PDF, where a line may have been split into columns or had a blank filled in.
    """
    read = _squeezed(draft.text)
    lost = []
    at = 0
    for passage in dict.fromkeys(passages):
        letters = _squeezed(passage)
        # Most passages follow the one before, and looking there first keeps a long file quick.
        if (found := read.find(letters, at, at + len(letters) + 500)) >= 0 or (found := read.find(letters)) >= 0:
            at = found
        elif _squeezed(words := wording(passage)) not in read and not (
            may_be_rearranged and _is_in_pieces(words, read)
        ):
            lost.append(passage.strip())
    if lost:
        body, mark, comments = draft.text.partition(f"\n{COMMENT}")
        draft.text = "\n".join([body, *lost]) + mark + comments
        first = lost[0].translate(WITHOUT_MARKS)[:80]
        draft.notes.append(unread(f"Some words could not be placed, so they were read out of context: “{first}”"))


def _squeezed(text: str) -> bytes:
    return text.encode("ascii", "ignore").translate(None, _NOT_ALPHANUMERIC).lower()


def _is_in_pieces(line: str, read: bytes) -> bool:
    """Whether every word of the line was read and, in a long line, most are still beside their neighbours."""
    words = [word.encode() for word in re.findall("[a-z]+", line.lower())]
    together = sum(first + second in read for first, second in pairwise(words))
    return all(word in read for word in words) and together >= (len(words) - 5) * 0.7
