"""Write tracked changes and comments into a Word file, and touch nothing else in it."""

import re
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count

from docx.document import Document as WordFile
from docx.opc.oxml import serialize_part_xml
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement as Element

from pipeline.outputs.redline.labels import LABEL
from pipeline.outputs.redline.paper import Span
from pipeline.outputs.redline.word_parts import NOTE_MARKS, spell_out_field, unbind, unseen_runs
from pipeline.outputs.redline.word_text import Piece, WordText
from schemas.redline import AUTHOR, Edit

_THEIR_INSERTIONS = (qn("w:ins"), qn("w:moveTo"))
# What a copy of a paragraph's or a run's format must not bring along.
_NOT_FORMAT = "./w:sectPr|./w:pageBreakBefore|.//w:pPrChange|.//w:rPrChange|.//w:ins|.//w:del|.//w:moveTo|.//w:vanish"
# All that the schema puts before w:trackRevisions.
_SETTINGS_BEFORE_TRACKING = """
    writeProtection view zoom removePersonalInformation removeDateAndTime doNotDisplayPageBoundaries
    displayBackgroundShape printPostScriptOverText printFractionalCharacterWidth printFormsData embedTrueTypeFonts
    embedSystemFonts saveSubsetFonts saveFormsData mirrorMargins alignBordersAndEdges bordersDoNotSurroundHeader
    bordersDoNotSurroundFooter gutterAtTop hideSpellingErrors hideGrammaticalErrors activeWritingStyle proofState
    formsDesign attachedTemplate linkStyles stylePaneFormatFilter stylePaneSortMethod documentType mailMerge
    revisionView
"""
_TITLE = re.compile(r"(?:\S+\s)?[A-Z]\w+(?: [A-Z]\w+)?(?:[.:](?= )|[.:]?$)")
_ID = re.compile(rb':id="(\d{1,10})"')
_ONCE_DELETED = {qn("w:t"): qn("w:delText"), qn("w:instrText"): qn("w:delInstrText")}


class Reviser:
    def __init__(self, file: WordFile, read_text: str) -> None:
        self.file, self._read = file, read_text
        # Word wants an id to be unique among the comments, revisions and bookmarks of every part.
        parts = (part for part in file.part.package.iter_parts() if part.content_type.endswith("xml"))
        used = {int(found) for part in parts for found in _ID.findall(part.blob)}
        self._ids = (number for number in count(1) if number not in used)
        self.words = WordText(file.element.body, read_text, self._ids)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def revise(self, edit: Edit, span: Span) -> list[Element]:
        """Make one edit, and return the revisions in their order."""
        self.words.cut(span.start)
        self.words.cut(span.end)
        struck = self.words.runs_in(span) if span.start < span.end else []
        for run in struck or self.words.runs_in(Span(span.start - 1, span.start)):
            unbind(run.element)
            spell_out_field(run.element)
        ends_sentence = self.words.text[span.start : span.end].rstrip(' ”")').endswith((".", ";", "\n"))
        for unseen in unseen_runs([run.element for run in struck], ends_sentence):
            self._delete(unseen)
        revisions = [self._delete(run.element) for run in struck]
        for paragraph in self.words.paragraphs:
            following = paragraph.element.getnext()
            if span.start <= paragraph.end < span.end and following is not None and following.tag == qn("w:p"):
                self._mark_paragraph(paragraph.element, "w:del")
        return revisions + (self._insert(edit, span, struck) if edit.text else [])

    def comment(self, first: Element, last: Element, text: str) -> None:
        comment = self.file.comments.add_comment(text, author=AUTHOR, initials="")
        key = {qn("w:id"): str(next(self._ids))}
        comment._comment_elm.attrib.update(key)
        reference = OxmlElement("w:r")
        reference.append(OxmlElement("w:commentReference", key))
        _outermost(first).addprevious(OxmlElement("w:commentRangeStart", key))
        _outermost(last).addnext(reference)
        reference.addprevious(OxmlElement("w:commentRangeEnd", key))

    def keep_tracking(self) -> None:
        """Leave Track Changes on, so that the counterparty's answer shows too."""
        settings = self.file.settings.element
        for old in settings.findall(qn("w:trackRevisions")):
            settings.remove(old)
        earlier = {qn(f"w:{name}") for name in _SETTINGS_BEFORE_TRACKING.split()}
        place = max((index for index, setting in enumerate(settings, 1) if setting.tag in earlier), default=0)
        settings.insert(place, OxmlElement("w:trackRevisions"))

    def _revision(self, tag: str) -> Element:
        return OxmlElement(tag, {qn("w:id"): str(next(self._ids)), qn("w:author"): AUTHOR, qn("w:date"): self._date})

    def _delete(self, run: Element) -> Element:
        deletion = self._revision("w:del")
        run.addprevious(deletion)
        deletion.append(run)
        for mark in run.iterchildren(*NOTE_MARKS):
            self._delete_note(mark)
        for text in list(run.iterchildren(*_ONCE_DELETED)):
            text.tag = _ONCE_DELETED[text.tag]
            text.set(qn("xml:space"), "preserve")
        return deletion

    def _delete_note(self, mark: Element) -> None:
        """As Word does when a footnote's mark is deleted."""
        for link in self.file.part.rels.values():
            if link.reltype.endswith(NOTE_MARKS[mark.tag]):
                notes = parse_xml(link.target_part.blob)
                for note in (note for note in notes if note.get(qn("w:id")) == mark.get(qn("w:id"))):
                    for run in [run for run in note.iter(qn("w:r")) if run.getparent().tag != qn("w:del")]:
                        self._delete(run)
                link.target_part._blob = serialize_part_xml(notes)

    def _insert(self, edit: Edit, span: Span, struck: list[Piece]) -> list[Element]:
        paragraph = self.words.paragraph_at(span.start)
        own = self.words.runs_in(Span(paragraph.start, paragraph.end))
        before = [run for run in own if run.end <= span.end]
        model = max(struck, key=lambda run: run.end - run.start) if struck else (before or own)[-1 if before else 0]
        first, *lines = edit.text.split("\n") if span.end == paragraph.end else [edit.text]
        revisions = []
        if first:
            revisions.append(self._insertion(first, model.element))
            if before:
                self._after(before[-1].element, revisions[0])
            else:
                _outermost(own[0].element).addprevious(revisions[0])
        above, body = paragraph.element, max(own, key=lambda run: run.end - run.start)
        plain = deepcopy(above.find(qn("w:pPr")))
        for line in lines:
            label = LABEL.match(line)
            numbered = self._numbered_before(label[0], edit.start) if label else None
            above, words = self._new_paragraph(above, line, numbered, plain)
            title = _TITLE.match(words) if numbered else None
            parts = [(words[title.end() if title else 0 :], body)]
            if title and numbered:
                theirs = self.words.runs_in(Span(numbered.start, numbered.end))
                lead = next(
                    run
                    for run in theirs
                    if re.search(r"[^\W\d]{2}", self.words.text[run.start : run.end]) or run is theirs[-1]
                )
                parts.insert(0, (title[0], lead))
            for part, like in filter(lambda each: each[0], parts):
                revisions.append(self._insertion(part, like.element))
                above.append(revisions[-1])
        return revisions

    def _insertion(self, words: str, model: Element) -> Element:
        insertion, run = self._revision("w:ins"), OxmlElement("w:r")
        if (style := model.find(qn("w:rPr"))) is not None:
            run.append(_format(style))
        run.text = words
        insertion.append(run)
        return insertion

    def _after(self, run: Element, insertion: Element) -> None:
        """One insertion can't stand inside another, so the counterparty's is split around ours."""
        anchor = run.getparent() if run.getparent().tag == qn("w:del") else run
        theirs = anchor.getparent()
        if theirs.tag in _THEIR_INSERTIONS:
            if rest := list(anchor.itersiblings()):
                second = theirs.makeelement(theirs.tag, {**theirs.attrib, qn("w:id"): str(next(self._ids))})
                second.extend(rest)
                theirs.addnext(second)
            anchor = theirs
        # New words stand after what was deleted with the old ones, such as the end of a field.
        while (
            (following := anchor.getnext()) is not None
            and following.tag == qn("w:del")
            and not list(following.iter(qn("w:delText")))
        ):
            anchor = following
        anchor.addnext(insertion)

    def _new_paragraph(
        self, above: Element, line: str, model: Piece | None, plain: Element | None
    ) -> tuple[Element, str]:
        """A paragraph like `model`, which it follows in the numbering, and the words that Word won't write itself."""
        label, paragraph = LABEL.match(line), OxmlElement("w:p")
        if (style := model.element.find(qn("w:pPr")) if model else plain) is not None:
            paragraph.append(_format(style))
        typed = LABEL.match(self.words.text[model.start : model.end].lstrip()) if model else None
        if label and model and not typed:
            line = line[label.end() :].lstrip()
        elif label and typed and typed.string[typed.end()] == "\t":
            line = line.replace(" ", "\t", 1)
        elif not model and paragraph.pPr is not None and paragraph.xpath("./w:pPr/w:numPr|./w:pPr/w:pStyle"):
            paragraph.pPr.get_or_add_numPr().get_or_add_numId().val = 0
        above.addnext(paragraph)
        self._hand_down_mark(above, paragraph)
        return paragraph, line

    def _hand_down_mark(self, above: Element, new: Element) -> None:
        """As when Enter is pressed in Word: the old mark ends the new paragraph, and the mark above is the new one."""
        old, style = above.get_or_add_pPr(), new.get_or_add_pPr()
        for mark in style.findall(qn("w:rPr")):
            style.remove(mark)
        former = _format(old)
        for mark in former.findall(qn("w:rPr")):
            former.remove(mark)
        reformatted = _properties(former) != _properties(style)
        style.extend(old.xpath("./w:rPr|./w:sectPr|./w:pPrChange"))
        if reformatted and style.find(qn("w:pPrChange")) is None:
            style.append(self._revision("w:pPrChange"))
            style[-1].append(former)
        if (mark := style.find(qn("w:rPr"))) is not None:
            old.append(_format(mark))
        self._mark_paragraph(above, "w:ins")

    def _numbered_before(self, label: str, position: int) -> Piece | None:
        """The nearest paragraph above that is labelled in the same style."""
        lines, end = self._read[:position].split("\n"), position
        for line in reversed(lines):
            end -= len(line) + 1
            found = LABEL.match(line)
            if found and _shape(found[0]) == _shape(label):
                start = end + 1 + found.end() + 1
                span = self.words.place(Edit(start=start, end=start))
                return self.words.paragraph_at(span.start) if span else None
        return None

    def _mark_paragraph(self, paragraph: Element, tag: str) -> None:
        style = paragraph.get_or_add_pPr()
        if (mark := style.find(qn("w:rPr"))) is None:
            mark = OxmlElement("w:rPr")
            style.insert_element_before(mark, "w:sectPr", "w:pPrChange")
        if mark.find(qn(tag)) is None:
            mark.insert(len(mark.findall(qn("w:ins"))), self._revision(tag))


def _shape(label: str) -> tuple[bool, bool, str, int]:
    return (
        label[0] == "(",
        label.strip("(")[0].isdigit(),
        label[-1] if not label[-1].isalnum() else "",
        label.count("."),
    )


def _format(style: Element) -> Element:
    copy = deepcopy(style)
    for unwanted in copy.xpath(_NOT_FORMAT):
        unwanted.getparent().remove(unwanted)
    return copy


def _properties(style: Element) -> list[tuple[str, dict[str, str]]]:
    return [(element.tag, dict(element.attrib)) for element in style.iter()]


def _outermost(element: Element) -> Element:
    """The child of a paragraph that holds an element, so that a comment outlives any revision's fate."""
    while element.getparent().tag != qn("w:p"):
        element = element.getparent()
    return element
