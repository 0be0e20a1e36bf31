"""From the chosen asks to the Word file and its cover note."""

import re
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import PurePath

import docx
from docx.document import Document as WordFile
from docx.shared import Pt

from pipeline.outputs.compare.edits import applied, merged
from pipeline.outputs.redline.note import cover_note
from pipeline.outputs.redline.own_terms import defined_terms
from pipeline.outputs.redline.paper import Paper, Span
from pipeline.outputs.redline.references import without_sections
from pipeline.outputs.redline.revisions import Reviser
from pipeline.outputs.redline.tidy import omitted_sections, tidied
from pipeline.outputs.redline.word_parts import lift_lock, remove_comments
from pipeline.outputs.redline.wording import listed
from pipeline.text.clauses import split_clauses
from schemas.document import Document, File
from schemas.redline import COPY_NOTICE, Ask, Edit, Redline

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_WITHHELD = "The file had comments by {}. They may be internal, so I left them out."
_UNLOCKED = "The file was locked against editing. This copy is not, so that the changes can be accepted."
_BILINGUAL = "The NDA is in two languages, and only the English is changed. Check which of the two prevails."
_IN_TWO_LANGUAGES = re.compile(r"is in English and|A passage in")
_STILL_BLANK = "I filled in our details. Check what else the opening says, or leaves blank, about us."
_SCANNED = "This copy was made from a scan. Check it for misread words."
_IN_A_COPY = {
    "unread_content": "Part of the original could not be read, and is missing from this copy.",
    "hidden_text": "Text that was hidden in the original shows in this copy.",
    "tracked_changes": "The original had tracked changes. This copy has them accepted.",
}


def write_redline(file: File, document: Document, asks: Sequence[Ask], keep_comments: bool = False) -> Redline:
    """`document` is the reader's text of `file`, from which the asks were drafted.

    Comments that are already in the file may be our own people's, so they go out only if the sender chooses.
    """
    own = _their_own(file, document)
    word_file = own or clean_copy(document)
    authors = [] if keep_comments else remove_comments(word_file)
    warnings = [_WITHHELD.format(listed(authors))] * bool(authors) + [_UNLOCKED] * lift_lock(word_file)
    reviser = Reviser(word_file, document.text)
    placed = [ask if all(map(reviser.words.place, ask.edits)) else _as_comment(ask) for ask in asks]
    written = tidied(placed, Paper.of(document.body))
    if not all(reviser.words.place(edit) for ask in written for edit in ask.edits):
        written = placed
    _mark_up(reviser, written)
    reviser.keep_tracking()
    data = BytesIO()
    word_file.save(data)
    redline = File(f"{PurePath(file.name).stem}_redline.docx", data.getvalue())
    is_bilingual = any(_IN_TWO_LANGUAGES.search(note.detail) for note in document.notes)
    warnings += [] if own else _about_the_copy(document)
    warnings += [_BILINGUAL] * is_bilingual + _about_lost_terms(document.body, written)
    warnings += [_STILL_BLANK for ask in written if ask.id == "our_details"]
    note = cover_note(document.body, written, not own, is_bilingual)
    return Redline(redline, note, written, tuple(warnings), bool(authors))


def _about_the_copy(document: Document) -> list[str]:
    noted = {note.rule for note in document.notes}
    return [warning for rule, warning in _IN_A_COPY.items() if rule in noted] + [_SCANNED] * (document.legibility < 1)


def _about_lost_terms(text: str, asks: list[Ask]) -> list[str]:
    left = applied(text, [edit for ask in asks for edit in ask.edits])
    still_defined = set(defined_terms(left))
    lost = [term for term in defined_terms(text) if term not in still_defined and f" {term}" in left]
    omitted = omitted_sections(text, [edit for ask in asks for edit in ask.edits])
    dangling = {number for number, _ in without_sections(left, omitted)}
    return [
        *(f"“{term}” is still used, but the words that define it are struck." for term in lost),
        *(f"§{number} is struck, and another clause still refers to it." for number in sorted(dangling)),
    ]


def _their_own(file: File, document: Document) -> WordFile | None:
    # python-docx opens neither a template, a file with macros nor a Strict one. Those get a clean copy.
    with suppress(ValueError, KeyError):
        if document.format == "docx":
            return docx.Document(BytesIO(file.data))
    return None


def clean_copy(document: Document, notice: str = COPY_NOTICE) -> WordFile:
    copy = docx.Document()
    # The library's blank file has a preview of another document, and a second set of styles that is out of step.
    for owner in (copy.part, copy.part.package):
        for key in [key for key, link in owner.rels.items() if link.reltype.endswith(("WithEffects", "thumbnail"))]:
            del owner.rels[key]
    copy.core_properties.author = copy.core_properties.comments = ""
    copy.styles["Normal"].font.name, copy.styles["Normal"].font.size = "Times New Roman", Pt(11)
    copy.sections[0].header.paragraphs[0].add_run(notice).italic = True
    heading_ends = {clause.start: clause.end for clause in split_clauses(document.text) if clause.is_heading}
    # Adding above a known paragraph takes constant time. Adding at the end searches the whole body.
    last = copy.add_paragraph()
    for line in re.finditer(r".+", _NOT_IN_XML.sub(" ", document.body)):
        paragraph, split = last.insert_paragraph_before(), heading_ends.get(line.start(), line.start()) - line.start()
        if split:
            paragraph.add_run(line[0][:split]).bold = True
        if line[0][split:]:
            paragraph.add_run(line[0][split:])
    copy.element.body.remove(last._p)
    return copy


def _as_comment(ask: Ask) -> Ask:
    proposal = f"should read: “{ask.after}”" if ask.after else "is removed."
    request = f"We could not mark this in the file, and propose that this wording {proposal}"
    return ask.model_copy(update={"edits": [], "request": request, "self_serve": False})


def _mark_up(reviser: Reviser, asks: list[Ask]) -> None:
    edits = merged(edit for ask in asks for edit in ask.edits)
    made = {}
    # From the end backwards, so that two insertions at one place come out in their order.
    for edit in reversed(edits):
        if span := reviser.words.place(edit):
            clean = edit.model_copy(update={"text": _NOT_IN_XML.sub(" ", edit.text)})
            made[edit.start, edit.end, edit.text] = reviser.revise(clean, span)
    for ask in asks:
        end = ask.start + len(ask.before)
        mine = [e for e in edits if any(e.start <= own.start and own.end <= e.end for own in ask.edits)]
        main = [edit for edit in mine if edit.end >= ask.start and edit.start <= end] or mine[:1]
        anchors = [element for edit in main for element in made[edit.start, edit.end, edit.text]]
        if not anchors:
            span = reviser.words.place(Edit(start=ask.start, end=end)) if ask.before else None
            for position in span or ():
                reviser.words.cut(position)
            anchors = [run.element for run in (span and reviser.words.runs_in(Span(*span))) or reviser.words.runs[:1]]
        if anchors:
            reviser.comment(anchors[0], anchors[-1], _NOT_IN_XML.sub(" ", ask.request))
