"""Write into a template's blanks, and leave all of its formatting as it is."""

from io import BytesIO
from itertools import count

import docx
from docx.document import Document as WordFile
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement as Element
from lxml import etree

from pipeline.forms.slots import as_written, find_slots
from pipeline.outputs.redline.paper import Span
from pipeline.outputs.redline.word_parts import unbind
from pipeline.outputs.redline.word_text import WordText
from pipeline.outputs.redline.write import clean_copy
from schemas.document import Document, File

# Plain text has no formatting to lose.
FILLABLE = ("docx", "txt")
# Far above the ids that a file already has.
_FIRST_ID = 900_000


def fill(template: File, document: Document, values: dict[str, str], name: str) -> File:
    """`values` maps a slot's key to its text. A blank with no value stays as it is."""
    word_file = docx.Document(BytesIO(template.data)) if document.format == "docx" else clean_copy(document, "")
    margins = [
        link.target_part.element
        for link in word_file.part.rels.values()
        if link.reltype.endswith(("/header", "/footer"))
    ]
    for root in (word_file.element.body, *margins):
        _fill_part(root, values)
    return _saved(word_file, name)


def as_word(document: Document, name: str, notice: str = "") -> File:
    """The document as a Word file, with `notice` at the top of every page."""
    return _saved(clean_copy(document, notice), name)


def _fill_part(root: Element, values: dict[str, str]) -> None:
    words = WordText(root, "", count(_FIRST_ID))
    for slot in reversed([slot for slot in find_slots(words.text) if slot.key in values]):
        words.cut(slot.start)
        words.cut(slot.end)
        first, *rest = (piece.element for piece in words.runs_in(Span(slot.start, slot.end)))
        unbind(first)
        # The value takes the look of the blank's first letter, without the highlight that marked it as a blank.
        etree.strip_elements(first, qn("w:highlight"))
        first.text = as_written(words.text, slot, values[slot.key])
        for run in rest:
            run.getparent().remove(run)


def _saved(word_file: WordFile, name: str) -> File:
    data = BytesIO()
    word_file.save(data)
    return File(name, data.getvalue())
