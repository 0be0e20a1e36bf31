"""Line numbers in a margin, which are no part of the text."""

from collections import Counter
from itertools import pairwise

from pipeline.reading.draft import Line, Row
from pipeline.reading.layout.sentences import MARKER

_USUAL_STEPS = (1, 2, 5, 10)


class LineNumbers:
    """Use one for all the pages of a document, in order: a short last page relies on what earlier ones showed."""

    def __init__(self) -> None:
        self._found = False

    def may_be_in(self, lines: list[Line]) -> bool:
        """A quick test, which spares most pages from being measured word by word."""
        texts = [line.text for line in lines]
        ends = [text.partition(" ")[0] for text in texts if text[:1].isdecimal()]
        ends += [text.rpartition(" ")[2] for text in texts if text[-1:].isdecimal()]
        numbers = set(map(int, filter(_is_number, ends)))
        if self._found:
            return bool(numbers)
        return any({number + step, number + 2 * step} <= numbers for number in numbers for step in _USUAL_STEPS)

    def removed_from(self, rows: list[Row]) -> list[Row]:
        for side in (0, -1):
            if numbers := self._in_margin(rows, side):
                self._found = True
                gone = {id(row[side]) for row in numbers}
                return [kept for row in rows if (kept := [word for word in row if id(word) not in gone])]
        return rows

    def _in_margin(self, rows: list[Row], side: int) -> list[Row]:
        """The rows that start, or end, with a line number."""
        numbered = [row for row in rows if _is_number(row[side].text)]
        ends = {id(row[side]) for row in numbered}
        text = [words for row in rows if (words := [word for word in row if id(word) not in ends])]
        if not numbered or not text:
            return []
        # Allow one row in ten to reach into the margin, as a header or a stamp may.
        if side == 0:
            edge = sorted(words[0].left for words in text)[len(text) // 10]
            numbered = [row for row in numbered if row[0].right <= edge]
        else:
            edge = sorted((words[-1].right for words in text), reverse=True)[len(text) // 10]
            numbered = [row for row in numbered if row[-1].left >= edge + 1]
        numbered.sort(key=lambda row: row[side].top)
        values = [int(row[side].text) for row in numbered]
        steps = Counter(after - before for before, after in pairwise(values))
        step, count = steps.most_common(1)[0] if steps else (1, 0)
        if step not in _USUAL_STEPS or count < 0.7 * (len(values) - 1) or not numbered:
            return []
        # Clause numbers stand in the margin too, but go up more slowly than the lines beside them.
        first, last = numbered[0][side], numbered[-1][side]
        lines = {round(words[0].bottom / 4) for words in text if first.top < words[0].bottom <= last.bottom + 1}
        if len(lines) > 1.15 * step * len(values) and not all(len(row) == 1 for row in numbered):
            return []
        beside = [
            " ".join(word.text for word in words[:2])
            for words in text
            if any(row[side].top < (words[0].top + words[0].bottom) / 2 < row[side].bottom for row in numbered)
        ]
        # A clause number never stands in the middle of a sentence or before another number. A line number does.
        telling = sum(start[0].islower() or bool(MARKER.match(start)) for start in beside)
        is_plain = len(values) > 2 and (telling > 1 or step > 2 or len(values) > 19)
        return numbered if is_plain or self._found else []


def _is_number(word: str) -> bool:
    return len(word) < 5 and word.isdecimal()
