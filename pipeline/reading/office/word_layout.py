"""Rewrite the ways of laying out Word text that anydoc passes over or reads out of order."""

import re

from lxml import etree

from pipeline.reading.draft import hidden
from pipeline.reading.layout.headers_and_footers import is_status_label
from pipeline.reading.office.package import Element, attribute, text_element

_ANCHORS = ("{*}drawing", "{*}pict", "{*}object")
_MACRO_BUTTON = re.compile(r"\s*(?:MACROBUTTON|GOTOBUTTON)\s+\S+\s+(.+)", re.IGNORECASE)


def as_plain_paragraphs(root: Element) -> None:
    _choose_alternatives(root)
    for wrapper in list(root.iter("{*}sdt", "{*}customXml", "{*}ins", "{*}moveTo", "{*}ruby")):
        if wrapper.tag.endswith("}ruby"):
            # The words are its base; the rest is a reading aid set above them.
            run = wrapper.getparent()
            run.extend(wrapper.findall("{*}rubyBase//{*}t"))
            run.remove(wrapper)
        elif next(wrapper.iter("{*}p", "{*}tr"), None) is not None and not wrapper.getparent().tag.endswith("}p"):
            _unwrap(wrapper)
    for code in list(root.iter("{*}instrText")):
        if button := _MACRO_BUTTON.match(code.text or ""):
            _after_its_field(code, button[1])
    for art in list(root.iter("{*}textpath")):
        if (words := art.get("string")) and not is_status_label(words):
            _in_a_new_paragraph(art, words)
    _show_merged_cells(root)
    _join_drop_capitals(root)


def move_boxes_to_the_end(root: Element) -> None:
    """A text box or picture floats free of the sentence that it is anchored in, and must not cut it in two."""
    for anchor in list(root.iter(*_ANCHORS)):
        run, paragraph = (next(anchor.iterancestors(tag), None) for tag in ("{*}r", "{*}p"))
        floats = next(anchor.iter("{*}txbxContent", "{*}anchor"), None) is not None
        if floats and run is not None and paragraph is not None:
            etree.SubElement(paragraph, run.tag).append(anchor)


def passages(root: Element) -> list[str]:
    """Every run of words in a part, cut wherever something else may be read between them."""
    found = []
    for paragraph in root.iter("{*}p"):
        parts = paragraph.iter("{*}t", "{*}oMath", *_ANCHORS)
        own = [part for part in parts if next(part.iterancestors("{*}p", "{*}oMath")) is paragraph]
        found += "".join(part.text or "" if part.tag.endswith("}t") else "\n" for part in own).split("\n")
    return found


def _unwrap(wrapper: Element) -> None:
    content = wrapper.find("{*}sdtContent") if wrapper.tag.endswith("}sdt") else wrapper
    for child in list(content if content is not None else ()):
        wrapper.addprevious(child)
    wrapper.getparent().remove(wrapper)


def _choose_alternatives(root: Element) -> None:
    """Keep the first choice, which Word shows. A fallback for older programs is hidden text if its words differ."""
    for alternatives in list(root.iter("{*}AlternateContent"))[::-1]:
        worded = [(option, words) for option in alternatives if (words := _words(option))]
        if not worded:
            continue
        (chosen, said), *others = worded
        for _, words in others:
            if words.split() != said.split():
                _in_a_new_paragraph(alternatives, hidden(words))
        for child in list(chosen):
            alternatives.addprevious(child)
        alternatives.getparent().remove(alternatives)


def _words(element: Element) -> str:
    parts = element.iter("{*}p", "{*}t")
    return "".join(part.text or "" if part.tag.endswith("}t") else " " for part in parts).strip()


def _in_a_new_paragraph(beside: Element, words: str) -> None:
    holder = next(beside.iterancestors("{*}p"), beside)
    space = etree.QName(beside.getroottree().getroot()).namespace
    holder.addnext(paragraph := etree.Element(f"{{{space}}}p"))
    etree.SubElement(paragraph, f"{{{space}}}r").append(text_element(space, words))


def _after_its_field(code: Element, words: str) -> None:
    """A macro button's label is the end of its field code, so it is copied into the text after the field."""
    later = code.getparent().itersiblings()
    end = next((run for run in later if attribute(run.find("{*}fldChar"), "fldCharType") == "end"), None)
    if end is not None:
        end.addnext(run := etree.Element(end.tag))
        run.append(text_element(etree.QName(end).namespace, words))


def _show_merged_cells(root: Element) -> None:
    """Word shows only the first of the cells that are merged, so words in the others are hidden text."""
    for merge in list(root.iter("{*}vMerge", "{*}hMerge")):
        cell = merge.getparent().getparent()
        if attribute(merge, "val") != "restart" and _words(cell):
            merge.getparent().remove(merge)
            for text in cell.iter("{*}t"):
                text.text = hidden(text.text or "")


def _join_drop_capitals(root: Element) -> None:
    for frame in list(root.iter("{*}framePr")):
        capital = frame.getparent().getparent()
        rest = capital.getnext()
        if attribute(frame, "dropCap") in ("drop", "margin") and rest is not None and rest.tag == capital.tag:
            at = int(rest.find("{*}pPr") is not None)
            rest[at:at] = capital.findall("{*}r")
