"""One HTML page as a browser would show it, with what it would not show marked hidden."""

import base64
import binascii
import posixpath
import re
from urllib.parse import unquote

from lxml import etree

from pipeline.reading.draft import Draft, Struck, hidden, tracked_changes, unread
from pipeline.reading.intake.limits import check_length
from pipeline.reading.intake.wrong_uploads import reject_sign_in_page
from pipeline.reading.layout.numbering import label
from pipeline.reading.layout.tables import row_text
from pipeline.reading.office.package import Element
from pipeline.reading.plain import unwrap
from pipeline.reading.web.styles import Look, Styles
from schemas.document import Rejected

_BLOCK = re.compile(
    "address|article|aside|blockquote|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer|form|h[1-6r]"
    "|header|li|main|nav|[ou]l|p|pre|section|summary|table|tr"
)
_NOT_TEXT = ("title", "script", "style", "template", "noscript", "xml", "del")
_LIST_TYPES = {"a": "lower_alpha", "A": "upper_alpha", "i": "lower_roman", "I": "upper_roman"}
_LIST_STYLE = re.compile(r"(lower|upper)-(alpha|latin|roman)|none|decimal")
_WRITES_TEXT = re.compile(r"document\.write|\.(?:innerHTML|innerText|textContent)\s*\+?=")


class Page:
    def __init__(self, source: str, draft: Draft, files: dict[str, bytes]) -> None:
        """`files` are the pictures and style sheets that came with the page, by name. Nothing is fetched."""
        parser = etree.HTMLParser(encoding="utf-8", remove_pis=True, huge_tree=True)
        root = etree.fromstring(source.encode(errors="replace"), parser)
        self._root = etree.Element("html") if root is None else root
        self._draft, self._files = draft, files
        if any(error.level_name == "FATAL" for error in parser.error_log) or self._root.xpath("/*" * 200):
            raise Rejected("This web page is too complex to be read; print it to a PDF, and send that.")
        check_length(characters=int(self._root.xpath("string-length(normalize-space(body))")) // 2)
        sheets = [sheet.text or "" for sheet in self._root.iter("style")]
        sheets += [self._file(link.get("href", "")).decode(errors="replace") for link in self._root.iter("link")]
        self._styles = Styles(self._root, sheets)

    def text(self) -> str:
        if any(_WRITES_TEXT.search(script.text or "") for script in self._root.iter("script")):
            self._draft.notes.append(unread("The web page has a script that may add text. That text was not read."))
        if next(self._root.iter("iframe", "frame", "object", "embed"), None) is not None:
            self._draft.notes.append(
                unread("The web page has another page or file embedded in it, which was not read.")
            )
        if next(self._root.iter("ins", "del"), None) is not None:
            self._draft.notes.append(tracked_changes())
        # What stands after the closing tag is shown too, and the parser keeps it beside the root.
        parts = [self._element(element, Look(), False) for element in (self._root, *self._root.itersiblings())]
        text = unwrap(re.sub(r"\n(?: *\n)+", "\n\n", "".join(parts)))
        # A sign-in page that is drawn by a script can be recognised only by its title.
        reject_sign_in_page(f"{self._root.findtext('.//title')} {text}")
        return text

    def _element(self, element: Element, outer: Look, keeps_lines: bool) -> str:
        tag = element.tag
        if not isinstance(tag, str) or tag in _NOT_TEXT:
            return ""
        style = self._styles.of(element)
        look = outer.styled(style)
        keeps_lines = keeps_lines or tag == "pre" or style.get("white-space", "").startswith("pre")

        def words(text: str | None) -> str:
            text = text or "" if keeps_lines else re.sub(r"[ \t\r\n\f]+", " ", text or "")
            return hidden(text) if look.unseen else text

        if tag in ("br", "img", "input", "select"):
            return self._control(element, look)
        lines = style.get("text-decoration", "") + style.get("text-decoration-line", "")
        if tag in ("s", "strike") or "line-through" in lines:
            self._draft.struck.append(Struck("".join(element.itertext())))
        parts = [self._element(child, look, keeps_lines) for child in element]
        if tag in ("ol", "ul"):
            parts = _numbered(element, style, parts)
        if tag == "tr":
            parts = [row_text([re.sub(r"\n\s*\n", "\n", cell) for cell in parts]), *[""] * (len(parts) - 1)]
        inside = "".join(part + words(child.tail) for part, child in zip(parts, element, strict=False))
        before, after = (self._styles.generated(element, side) for side in ("before", "after"))
        text = words(before) + words(element.text) + inside + words(after)
        return f"\n\n{text}\n\n" if _BLOCK.fullmatch(tag) or style.get("display") == "block" else text

    def _control(self, element: Element, look: Look) -> str:
        if element.tag == "br":
            return "\n"
        if element.tag == "img":
            return self._picture(element)
        kind = element.get("type", "text").lower()
        if element.tag == "select":
            chosen = element.xpath(".//option[@selected]") or element.xpath(".//option")
            value = "".join(chosen[0].itertext()) if chosen else ""
        elif kind in ("checkbox", "radio"):
            return "☐ " if element.get("checked") is None else "☒ "
        else:
            value = "" if kind in ("hidden", "submit", "button") else element.get("value") or "________"
        return hidden(value) if look.unseen else value

    def _picture(self, image: Element) -> str:
        if data := self._file(image.get("src", "")):
            from pipeline.reading.scans.images import picture_text

            return picture_text(data, self._draft)
        width, height = (int(size) if (size := image.get(name, "")).isdecimal() else 0 for name in ("width", "height"))
        if width > 400 and height > 200:
            self._draft.notes.append(unread("The web page links to a large picture, which is not in the file."))
        return ""

    def _file(self, link: str) -> bytes:
        if not link.startswith("data:"):
            return self._files.get(posixpath.basename(link)) or self._files.get(posixpath.basename(unquote(link)), b"")
        try:
            return base64.b64decode(link.partition(";base64,")[2])
        except (binascii.Error, ValueError):
            return b""


def _numbered(items: Element, style: dict[str, str], parts: list[str]) -> list[str]:
    kind = _LIST_TYPES.get(items.get("type"), "decimal" if items.tag == "ol" else "bullet")
    if named := _LIST_STYLE.search(style.get("list-style-type") or style.get("list-style", "")):
        kind = named[0].replace("-", "_").replace("latin", "alpha")
    number = _whole(items.get("start"), 1) - 1
    labelled = []
    for item, part in zip(items, parts, strict=True):
        if item.tag == "li" and kind != "none":
            number = _whole(item.get("value"), number + 1)
            # An item that only holds a deeper list has no number of its own.
            only_list = not (item.text or "").strip() and len(item) and item[0].tag in ("ol", "ul")
            part = part if only_list else f"\n\n{label(kind, number)} {part.lstrip()}"
        labelled.append(part)
    return labelled


def _whole(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 6 else default
