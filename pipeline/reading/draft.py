"""What a format's reader hands back, before it becomes a `Document`."""

from dataclasses import dataclass, field
from typing import NamedTuple

from schemas.document import ReadingNote

# Marks that travel inside a draft's text, so that they keep their place while it is joined and cleaned.
# HIDE and SHOW surround hidden text, and LINE starts a printed line. All three are Unicode noncharacters.
HIDE, SHOW, LINE = "\ufdd0", "\ufdd1", "\ufdd2"
WITHOUT_MARKS = dict.fromkeys(map(ord, HIDE + SHOW + LINE))


@dataclass(slots=True)
class Line:
    """A printed line, measured from the top left of its page: in points, or in characters for plain text."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    page: int = 1

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def plain(self) -> str:
        return self.text.translate(WITHOUT_MARKS) if HIDE in self.text else self.text


# The words of one printed line, from left to right.
Row = list[Line]
Box = tuple[float, float, float, float]


class Struck(NamedTuple):
    """A passage that is struck out. `words` is empty when we can't tell which words they are."""

    words: str
    page: int | None = None


@dataclass
class Draft:
    text: str = ""
    notes: list[ReadingNote] = field(default_factory=list)
    struck: list[Struck] = field(default_factory=list)
    # One printed line for each LINE mark in the text, in order.
    lines: list[Line] = field(default_factory=list)
    page_count: int = 0
    turns: dict[int, int] = field(default_factory=dict)
    legibility: float = 1.0
    # The pages with garbled text. `finish` fills this in.
    garbled_pages: set[int] = field(default_factory=set)


class Unreadable(Exception):
    """Nothing is wrong with the file, but we could not read it. The message says why."""


def hidden(text: str) -> str:
    return f"{HIDE}{text.translate(WITHOUT_MARKS)}{SHOW}" if text.strip() else text


def unread(detail: str, page: int | None = None) -> ReadingNote:
    return ReadingNote(rule="unread_content", detail=detail, page=page)


def tracked_changes(detail: str = "The file has tracked changes. It was read as if all were accepted.") -> ReadingNote:
    return ReadingNote(rule="tracked_changes", detail=detail)


def struck_out(page: int | None = None) -> ReadingNote:
    detail = "Some words are struck out or marked for change. They were read as if they still apply."
    return ReadingNote(rule="tracked_changes", detail=detail, page=page)
