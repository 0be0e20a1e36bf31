"""What a Word file holds besides its plain runs of text."""

import re
from collections.abc import Iterator
from itertools import chain

from lxml import etree

from pipeline.reading.draft import Draft, Struck, hidden, tracked_changes, unread
from pipeline.reading.intake.limits import DAMAGED, check_length
from pipeline.reading.layout.contrast import SMALLEST_POINTS, blends_in, brightness
from pipeline.reading.layout.headers_and_footers import is_sentence, wording
from pipeline.reading.layout.numbering import TWO_DIGITS
from pipeline.reading.office.package import Element, Package, attribute, text_element
from pipeline.reading.office.word_bindings import Bindings
from pipeline.reading.office.word_layout import as_plain_paragraphs, move_boxes_to_the_end, passages
from pipeline.reading.plain import unwrap
from schemas.document import COMMENT, Rejected
from schemas.redline import AUTHOR

_REVISIONS = ("{*}ins", "{*}del", "{*}moveFrom", "{*}moveTo")
_OFF = ("0", "false", "off")
_PROPERTIES = ("{*}vanish", "{*}color", "{*}sz", "{*}w", "{*}shd", "{*}highlight", "{*}strike", "{*}dstrike")
_HIGHLIGHTS = {"white": "FFFFFF", "black": "000000", "none": ""}


def rewrite(package: Package, draft: Draft) -> list[str]:
    main = next(iter(package.related("", "officeDocument").values()), "word/document.xml")
    if main not in package.parts:
        raise Rejected(DAMAGED)

    def parts(*kinds: str) -> list[Element]:
        return [package.root(name) for name in dict.fromkeys(package.related(main, *kinds).values())]

    styles, bindings = _Styles(parts("styles")), Bindings(package, main)
    for root in parts("numbering"):
        _mark_two_digit_numbers(root)
    flowing = [package.root(main), *parts("footnotes", "endnotes")]
    for root in flowing + parts("header", "footer", "comments"):
        breaks = sum(attribute(found, "type") == "page" for found in root.iter("{*}br"))
        check_length(pages=breaks, characters=sum(len(text.text or "") for text in root.iter("{*}t")))
        if next(root.iter(*_REVISIONS), None) is not None:
            draft.notes.append(tracked_changes())
            _accept_changes(root)
        if next(root.iter("{*}altChunk", "{*}subDoc"), None) is not None:
            draft.notes.append(unread("The file has another document embedded in it, which was not read."))
        bindings.refresh(root, draft)
        _spell_out_symbols(root)
        as_plain_paragraphs(root)
        for run in root.iter("{*}r"):
            look = styles.look(run)
            is_struck = any(look.get(name, "0") not in _OFF for name in ("strike", "dstrike"))
            if is_struck and (words := "".join(text.text or "" for text in run.iterchildren("{*}t")).strip()):
                draft.struck.append(Struck(words))
            if styles.hides(run, look):
                for text in run.iterchildren("{*}t"):
                    text.text = hidden(text.text or "")
        move_boxes_to_the_end(root)
    package.note_objects(r"^word/(embeddings|activeX)/.", draft)
    margins = _margins(package, main, parts("settings"))
    draft.text = "\n".join([*dict.fromkeys(margins), *_comments(parts("comments"), draft)])
    for root in flowing[1:]:
        # The other types are not notes: they are the separator line and the "continued" notice.
        root[:] = [note for note in root if attribute(note, "type") in ("", "normal")]
    return [passage for root in flowing + parts("diagramData", "chart") for passage in passages(root)]


def _margins(package: Package, main: str, settings: list[Element]) -> Iterator[str]:
    """The headers and footers. One that Word never shows is left out, but a sentence in it is hidden text."""
    unshown = _unshown_margins([package.root(main), *settings])
    for link, name in sorted(package.related(main, "header", "footer").items(), key=lambda pair: pair[1]):
        for text in map(wording, unwrap("\n".join(_paragraphs(package.root(name)))).splitlines()):
            if link not in unshown:
                yield text
            elif is_sentence(text):
                yield hidden(text)


def _unshown_margins(roots: list[Element]) -> set[str]:
    """The links to first-page and even-page headers and footers that are switched off."""
    kinds = {
        kind
        for kind, switch in (("first", "{*}titlePg"), ("even", "{*}evenAndOddHeaders"))
        if all(attribute(found, "val") in _OFF for root in roots for found in root.iter(switch))
    }
    uses = [use for root in roots for use in root.iter("{*}headerReference", "{*}footerReference")]
    shown = {attribute(use, "id") for use in uses if attribute(use, "type") not in kinds}
    return {attribute(use, "id") for use in uses} - shown


def _comments(roots: list[Element], draft: Draft) -> Iterator[str]:
    for comment in (comment for root in roots for comment in root.iter("{*}comment")):
        if attribute(comment, "author") == AUTHOR:
            # Our own requests are not terms, but a file that still has them is not final either.
            draft.notes.append(
                tracked_changes("The file still has the comments from our redline, so it is not a final version.")
            )
        else:
            yield COMMENT + " ".join(_paragraphs(comment))


def _mark_two_digit_numbers(numbering: Element) -> None:
    """anydoc would give "Section 1.01" as "Section 1.1"."""
    for style in numbering.iter("{*}numFmt"):
        level: Element = next(style.iterancestors("{*}lvl"), None)
        if attribute(style, "val") == "decimalZero" and (depth := attribute(level, "ilvl")).isdecimal():
            slot = f"%{int(depth) + 1}"
            for pattern in level.getparent().iter("{*}lvlText"):
                for key, value in pattern.items():
                    pattern.set(key, value.replace(slot, TWO_DIGITS + slot))


def _accept_changes(root: Element) -> None:
    for paragraph in list(root.iter("{*}p")):
        kinds = {part.tag.rpartition("}")[2] for part in paragraph.iter("{*}t", "{*}delText", "{*}drawing", "{*}pict")}
        if kinds == {"delText"}:
            paragraph.getparent().remove(paragraph)
    for change in list(root.iter("{*}del", "{*}moveFrom")):
        parent = change.getparent()
        if parent.tag.endswith("}trPr"):
            change, parent = parent.getparent(), parent.getparent().getparent()
        elif parent.tag.endswith("}rPr") and parent.getparent().tag.endswith("}pPr"):
            continue
        parent.remove(change)
    # A paragraph whose end was deleted runs into the next one, and gives up its number.
    for mark in list(root.iter("{*}del", "{*}moveFrom")):
        paragraph = mark.getparent().getparent().getparent()
        following = next(paragraph.itersiblings("{*}p", "{*}tbl"), None)
        if following is not None and following.tag == paragraph.tag:
            at = int(following.find("{*}pPr") is not None)
            following[at:at] = [child for child in paragraph if not child.tag.endswith("}pPr")]
            paragraph.getparent().remove(paragraph)


def _spell_out_symbols(root: Element) -> None:
    for symbol in list(root.iter("{*}sym", "{*}noBreakHyphen", "{*}checkBox", "{*}ddList")):
        name = etree.QName(symbol)
        run = next(symbol.iterancestors("{*}r"), None)
        if run is None:
            continue
        text = text_element(name.namespace, "")
        if name.localname in ("sym", "noBreakHyphen"):
            code = attribute(symbol, "char")
            text.text = chr(0xF000 | int(code, 16) & 0xFF) if re.fullmatch(r"[0-9a-fA-F]{2,4}", code) else "-"
            symbol.getparent().replace(symbol, text)
        else:
            text.text = _field_value(symbol)
            run.addprevious(etree.Element(run.tag))
            run.getprevious().append(text)


def _field_value(field: Element) -> str:
    """An old-style form field keeps its state in its settings, and not in the text."""
    if field.tag.endswith("}checkBox"):
        state = next(chain(field.iterfind("{*}checked"), field.iterfind("{*}default")), None)
        return "☐" if state is None or attribute(state, "val") in _OFF else "☒"
    choices = {str(at): attribute(entry, "val") for at, entry in enumerate(field.iter("{*}listEntry"))}
    return choices.get(attribute(field.find("{*}result"), "val") or "0", "")


def _paragraphs(root: Element) -> list[str]:
    """The text of each paragraph in a header, footer or comment."""
    found = []
    for paragraph in root.iter("{*}p"):
        parts = paragraph.iter("{*}t", "{*}tab", "{*}br")
        own = (part for part in parts if next(part.iterancestors("{*}p")) is paragraph)
        found.append(" ".join("".join(part.text or " " for part in own).split()))
    return list(filter(None, found))


class _Styles:
    def __init__(self, roots: list[Element]) -> None:
        self._styles = {attribute(style, "styleId"): style for root in roots for style in root.iter("{*}style")}
        self._resolved: dict[str, dict[str, str]] = {}
        self._defaults = _properties(roots[0].find("{*}docDefaults/{*}rPrDefault/{*}rPr") if roots else None)

    def look(self, run: Element) -> dict[str, str]:
        paragraph = next(run.iterancestors("{*}p"), None)
        own = run.find("{*}rPr")
        look = dict(self._defaults)
        for holder, path in ((paragraph, "{*}pPr/{*}pStyle"), (own, "{*}rStyle")):
            if holder is not None and (style := holder.find(path)) is not None:
                look |= self._style(attribute(style, "val"))
        return look | _properties(own)

    def hides(self, run: Element, look: dict[str, str]) -> bool:
        if look.get("vanish", "0") not in _OFF:
            return True
        if _number(look.get("sz")) < 2 * SMALLEST_POINTS or _number(look.get("w")) < 20:
            return True
        ink = brightness(look.get("color"))
        if ink is None:
            return look.get("highlight") == "black"
        highlight = _HIGHLIGHTS.get(look.get("highlight", "none"), "808080")
        return blends_in(ink, brightness(highlight or look.get("shd") or self._ground(run)))

    def _style(self, name: str) -> dict[str, str]:
        if name not in self._resolved:
            self._resolved[name] = {}
            if (style := self._styles.get(name)) is not None:
                inherited = self._style(attribute(style.find("{*}basedOn"), "val"))
                self._resolved[name] = inherited | _properties(style.find("{*}pPr")) | _properties(style.find("{*}rPr"))
        return self._resolved[name]

    def _ground(self, run: Element) -> str:
        """The fill of the nearest shaded paragraph, cell or shape. Grey stands for one that is not known."""
        for holder in run.iterancestors("{*}p", "{*}tc", "{*}tbl", "{*}wsp", "{*}shape", "{*}rect"):
            if brightness(fill := attribute(holder.find("*/{*}shd"), "fill")) is not None:
                return fill
            if (shape := holder.find("{*}spPr/{*}solidFill/*")) is not None:
                colour = attribute(shape, "val")
                return colour if brightness(colour) is not None else "FFFFFF" if colour in ("bg1", "lt1") else "808080"
            if brightness(fill := holder.get("fillcolor", "")[:7]) is not None:
                return str(fill)
            table_style = self._styles.get(attribute(holder.find("{*}tblPr/{*}tblStyle"), "val"))
            if table_style is not None and table_style.find(".//{*}shd") is not None:
                return "808080"
        return ""


def _properties(holder: Element) -> dict[str, str]:
    look = {}
    for found in holder.iterchildren(*_PROPERTIES) if holder is not None else ():
        name = found.tag.rpartition("}")[2]
        look[name] = attribute(found, "fill" if name == "shd" else "val").replace("auto", "")
    return look


def _number(value: str | None) -> float:
    return float(value) if value and value.isdecimal() else float("inf")
