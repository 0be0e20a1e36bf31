"""Join printed lines into paragraphs, from where each line starts and stops."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

from pipeline.reading.draft import LINE, Line
from pipeline.reading.layout.sentences import ABBREVIATIONS, BULLETS, MARKER, PART_HEADING, is_cut, may_go_on

_NUMBERED_CLAUSE = re.compile(r"(?:(?i:section|article) )?\d{1,3}\.[\d.]*\s+[A-Z“\"(]")
_ENDS = re.compile(r"(?:[.:;!?][”\"’)\]]*|[;,] (?:and|or|and/or))$")
_DANGLES = re.compile(r"(?:[a-z],|\b(?:the|of|to|a|an|any|in|by|this|such|its|with|for|that|or|and))$")
_AWAITS_NUMBER = re.compile(
    r"(?:\b(?:[Ss]ections?|[Cc]lauses?|[Pp]aragraphs?|one|two|three|four|five|six|seven|eight|nine|ten|twelve)"
    r"|teen|(?:twen|thir|for|six|nine)ty)$"
)
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")
_BROKEN_WORD = re.compile(r"([A-Za-z]{1,30})-$")
_HYPHENATED_PREFIXES = {"non", "self", "know", "e", "so", "co", "ex", "cross", "post", "mid", "well", "twenty"}


def join_lines(lines: list[Line], mark: bool = True, has_margins: bool = True) -> str:
    """One paragraph on each line. With `mark`, a LINE mark stands where each printed line began.

    Without `has_margins`, each line is taken as a paragraph unless its words show that it was cut short.
    """
    if not lines:
        return ""
    layout = _Layout(lines)
    start = LINE if mark else ""
    parts = [start + lines[0].text]
    opens = True
    for index, (above, below) in enumerate(pairwise(lines)):
        opens = not ((has_margins and layout.runs_on(index, opens)) or layout.is_cut(index))
        if opens:
            parts.append("\n")
        elif broken := above.text.endswith("-") and _BROKEN_WORD.search(above.text[-31:]):
            if layout.is_one_word(broken[1], below.plain):
                parts[-1] = parts[-1][:-1]
        else:
            parts.append(" ")
        parts.append(start + below.text)
    return "".join(parts)


def line_pitch(lines: list[Line]) -> float:
    """The usual distance from one line of a paragraph to the next."""
    pairs = [(above, below) for above, below in pairwise(lines) if 2 * below.bottom > 3 * above.bottom - above.top]
    inside = [pair for pair in pairs if pair[1].text[:1].islower() and len(pair[0].text) > 25] or pairs
    steps = sorted(below.bottom - above.bottom for above, below in inside)
    return steps[len(steps) // 2] if steps else 12.0


def mid_sentence(above: str, below: str) -> bool:
    if not below[:1].islower() or MARKER.match(below):
        return False
    return above[-1:] not in ".:;" or above.lower().endswith(ABBREVIATIONS)


class _Layout:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.texts = [line.plain for line in lines]
        self.pitch = line_pitch(lines)
        self._edges = [(line.left, line.right) for line in lines]

    def is_cut(self, index: int) -> bool:
        if not may_go_on(self.texts[index], self.texts[index + 1]):
            return False
        steps = [below.bottom - above.bottom for above, below in pairwise(self.lines[index : index + 3])]
        return is_cut(self.texts, index, is_set_off=steps[0] > 1.25 * (steps[1] if steps[1:] else self.pitch))

    def margin(self, index: int) -> float:
        """The right margin near this line: how far the nearby lines of its column reach."""
        line, near = self.lines[index], slice(max(0, index - 6), index + 7)
        # Short lines are an address or a list, which has no margin, unless they are a narrow column of prose.
        if len(line.text) > 30 or (len(line.text) > 12 and sum(map(_continues, self.lines[near])) > 1):
            column = line.left + 100
            return max([right for left, right in self._edges[near] if left < column])
        return float("inf")

    def runs_on(self, index: int, opens_paragraph: bool) -> bool:
        above, below = self.lines[index], self.lines[index + 1]
        before, after = self.texts[index], self.texts[index + 1]
        if len(before) > 25 and mid_sentence(before, after):
            return True
        if MARKER.fullmatch(before) and opens_paragraph:
            return True
        if PART_HEADING.fullmatch(after) and not _DANGLES.search(before[-8:]):
            return False
        step = below.bottom - above.bottom
        same_flow = above.page == below.page and step > -above.height
        spaced = same_flow and step > 1.3 * self.pitch * max(1, min(above.height, below.height) / self.pitch)
        letter = (above.right - above.left) / max(len(before), 1)
        margin = self.margin(index)
        full = above.right + letter * (len(after.split(" ", 1)[0]) * 1.3 + 3) > margin
        if mid_sentence(before, after) or (full and _BROKEN_WORD.search(before[-31:]) and not MARKER.match(after)):
            return len(before) > 25 or not spaced
        ended = bool(_ENDS.search(before[-12:]))
        shift = abs(below.left - above.left) / max(letter, 0.1)
        if MARKER.match(after):
            if _AWAITS_NUMBER.search(before[-16:]) and after.strip("(")[:1].isdigit():
                return True
            if not full or spaced or after[0] in BULLETS or _NUMBERED_CLAUSE.match(after):
                return False
            return not (ended and (shift > 1.5 or opens_paragraph))
        if not ended and len(before) > 40 and _DANGLES.search(before[-8:]):
            return True
        if not ended and not opens_paragraph and min(len(before), len(after)) > 60 and before[-1] != "_":
            return True
        # In ragged text a line may stop well short of the margin, but not after a small word.
        full |= (
            len(before) > 35
            and not ended
            and before.rpartition(" ")[2].islower()
            and shift < 2
            and _reaches(above, margin)
        )
        if spaced or not full or (same_flow and shift > 25):
            return False
        if before.isupper() and len(before) < 60 and before[-1].isalpha() and after[:12].istitle():
            return False
        return not (ended and (not same_flow or (shift > 2 and not opens_paragraph)))

    def is_one_word(self, head: str, rest: str) -> bool:
        """Whether a hyphen at a line's end was put there by the typesetter. The document's own spelling decides."""
        found = _WORD.match(rest.lower())
        if not found or rest[0].isupper() != (head.isupper() and len(head) > 1):
            return False
        head, tail = head.lower(), found[0]
        if self.words[f"{head}-{tail}"] or self.words[head + tail]:
            return self.words[head + tail] > self.words[f"{head}-{tail}"]
        return head not in _HYPHENATED_PREFIXES and not (self.words[head] > 1 and len(head) > 3 and len(tail) > 3)

    @cached_property
    def words(self) -> Counter[str]:
        return Counter(_WORD.findall(" ".join(line.text for line in self.lines).lower()))


def _reaches(line: Line, margin: float) -> bool:
    return line.right - line.left > 0.75 * (margin - line.left)


def _continues(line: Line) -> bool:
    return line.text[:1].islower() and line.text.count(" ") > 2 and not MARKER.match(line.text)
