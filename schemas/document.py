"""What the reader takes and gives."""

from bisect import bisect_right
from typing import Literal, NamedTuple

from pydantic import BaseModel

# Comments stand last in a document's text, each on a line that starts with this.
COMMENT = "Comment: "


class File(NamedTuple):
    name: str
    data: bytes


class Rejected(Exception):
    """The file's sender has to fix it. The message is one sentence that says what to do."""


class ReadingNote(BaseModel):
    """Something about the file itself. Each becomes a finding under the rule of the same name."""

    rule: Literal["hidden_text", "unread_content", "tracked_changes", "unusual_clause"]
    detail: str
    start: int | None = None
    end: int | None = None
    page: int | None = None
    # Such as a schedule that was not attached. It holds up an NDA, but is not among a contract's chief risks.
    is_slight: bool = False


class LineBox(NamedTuple):
    """Where a printed line is: its span in the text, and its box in points from the top left of the upright page."""

    start: int
    end: int
    page: int
    left: float
    top: float
    right: float
    bottom: float


class Document(BaseModel):
    name: str
    format: str
    # One paragraph, heading, list item or table row on each line, numbered as the author sees it.
    text: str
    # Where each page begins in `text`. Empty for a format that has no pages.
    page_starts: list[int] = []
    places: list[LineBox] = []
    # For each page that was scanned sideways or upside down, the degrees clockwise that set it upright.
    turns: dict[int, int] = {}
    notes: list[ReadingNote] = []
    language: str = "English"
    # 1 for born-digital text; the OCR confidence for a scan.
    legibility: float = 1.0
    # For a cover page read together with its standard terms: the name of their file, where they begin in `text`,
    # and where each clause that points to them begins.
    terms_name: str | None = None
    terms_start: int | None = None
    terms_pointers: list[int] = []

    @property
    def body(self) -> str:
        """The text without the comments at its end."""
        lines = self.text.split("\n")
        while lines and lines[-1].startswith(COMMENT):
            lines.pop()
        return "\n".join(lines)

    def page_at(self, offset: int) -> int | None:
        in_terms = self.terms_start is not None and offset >= self.terms_start
        return None if in_terms else bisect_right(self.page_starts, offset) or None
