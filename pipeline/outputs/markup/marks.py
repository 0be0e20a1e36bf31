"""Where on its page a passage is."""

from itertools import groupby
from typing import NamedTuple

from pipeline.outputs.markup.canvas import text_width
from pipeline.outputs.markup.notes import Note
from pipeline.reading.draft import Box, Line
from schemas.document import Document, LineBox


class Mark(NamedTuple):
    """The part of a passage that lies on one page."""

    note: Note
    start: int
    end: int
    places: list[LineBox]

    def stressed(self) -> list["Mark"]:
        return [
            Mark(self.note, start, end, [place for place in self.places if place.start < end and start < place.end])
            for start, end in self.note.stressed
        ]

    def boxes(self, text: str, words: list[Line]) -> list[Box]:
        return [
            (_across(text, place, self.start, words), place.top, _across(text, place, self.end, words), place.bottom)
            for place in self.places
        ]


def marks_of(note: Note, document: Document) -> list[Mark]:
    marks = []
    for start, end in note.spans:
        places = (place for place in document.places if place.start < end and start < place.end)
        marks += [Mark(note, start, end, list(lines)) for _, lines in groupby(places, lambda place: place.page)]
    return marks


def _across(text: str, place: LineBox, offset: int, page_words: list[Line]) -> float:
    """The x position of an offset. It is estimated within its word if the word has a box, or else within its line."""
    line = text[place.start : place.end].partition("\n")[0].rstrip()
    before = line[: max(offset - place.start, 0)]
    left, right = place.left, place.right
    words = [
        word
        for word in page_words
        if place.top < (word.top + word.bottom) / 2 < place.bottom and left - 1 < word.left < right
    ]
    if len(words) == line.count(" ") + 1:
        index = before.count(" ")
        line, before = line.split(" ")[index], before.rpartition(" ")[2]
        left, right = words[index].left, words[index].right
    return left + (right - left) * text_width(before) / (text_width(line) or 1)
