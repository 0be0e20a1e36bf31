"""What we ask a counterparty to change."""

from typing import NamedTuple

from pydantic import BaseModel, TypeAdapter

from schemas.document import File

# The name on our tracked changes and comments.
AUTHOR = "Legal review"
# In the header of a redline that could not be made on the counterparty's own file.
COPY_NOTICE = "Word copy made from the text of the original, whose layout is not kept."
# In place of a struck section, which keeps its number so that cross-references hold.
OMITTED = "[Intentionally omitted]"


class Edit(BaseModel):
    """Put `text` in place of `document.text[start:end]`. A line break in it starts a new paragraph."""

    start: int
    end: int
    text: str = ""


class Ask(BaseModel):
    """One point for the counterparty, which a lawyer may keep, drop or reword."""

    # Unique among a document's asks.
    id: str
    # The findings that it answers. Missing exclusions share one ask, so that their list stays in order.
    rules: list[str]
    # Our own name for the point. It is never sent outside.
    title: str
    section: str | None = None
    # One courteous sentence for the counterparty: the comment in the margin, and its line in the cover note.
    request: str
    # What it asks for, to complete "They agreed to".
    gist: str = ""
    # The main passage: where it starts, how it stands, and how we would have it. `after` is empty for a strike.
    start: int = 0
    before: str = ""
    after: str = ""
    # Empty where no safe edit exists, and then the request goes as a comment alone.
    edits: list[Edit] = []
    # Whether a submitter may send it without waiting for Legal.
    self_serve: bool = False


ASKS = TypeAdapter(list[Ask])


class Redline(NamedTuple):
    file: File
    cover_note: str
    # The asks as they were written. One whose edits found no place in the file has become a comment.
    asks: list[Ask]
    # What its sender should check first. Not for the counterparty.
    warnings: tuple[str, ...] = ()
    # Whether the file had comments, which were left out of it.
    withheld_comments: bool = False
