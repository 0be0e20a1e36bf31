"""The XML parts of an office file, open for rewriting."""

import posixpath
import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import Any, TypeAlias
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from lxml import etree

from pipeline.reading.draft import Draft, unread
from pipeline.reading.intake.limits import DAMAGED, MAX_CHARACTERS, TOO_LONG, open_zip
from schemas.document import Rejected

Element: TypeAlias = Any
EMBEDDED_OBJECT = "The file has an embedded object, such as a spreadsheet or another document, which was not read."
# Word writes up to about 20 bytes of XML for each character.
_MOST_XML = 20 * MAX_CHARACTERS
_PICTURE = re.compile(r"(?i)(?!docProps/|Thumbnails/).+\.(?:png|jpe?g|gif|tiff?|bmp)")


class Package:
    def __init__(self, data: bytes) -> None:
        archive = open_zip(data)
        if sum(entry.file_size for entry in archive.infolist() if entry.filename.endswith(".xml")) > _MOST_XML:
            raise Rejected(TOO_LONG)
        try:
            self.parts = {name: archive.read(name) for name in archive.namelist()}
        except (BadZipFile, zlib.error, EOFError, NotImplementedError):
            raise Rejected(DAMAGED) from None
        self._names = {unquote(name).lower(): name for name in self.parts}
        self._parsed: dict[str, Element] = {}

    def roots(self, pattern: str) -> Iterator[Element]:
        """The parts whose names match. Changes to them are saved."""
        return map(self.root, sorted(filter(re.compile(pattern).fullmatch, self.parts)))

    def root(self, name: str) -> Element:
        if name not in self._parsed:
            try:
                self._parsed[name] = etree.fromstring(self.parts[name], etree.XMLParser(resolve_entities=False))
            except etree.XMLSyntaxError:
                raise Rejected(DAMAGED) from None
        return self._parsed[name]

    def related(self, source: str, *kinds: str) -> dict[str, str]:
        """The parts that `source` links to, by each link's id. A `source` of "" is the package itself."""
        folder, name = posixpath.split(source)
        links = self._names.get(posixpath.join(folder, "_rels", f"{name}.rels").lower())
        found = {}
        for link in self.root(links).iter("{*}Relationship") if links else ():
            target = posixpath.normpath(posixpath.join("/", folder, link.get("Target", "").replace("\\", "/")))
            part = self._names.get(unquote(target).lstrip("/").lower())
            if part and link.get("Type", "").rpartition("/")[2] in kinds:
                found[link.get("Id")] = part
        return found

    def note_objects(self, pattern: str, draft: Draft) -> None:
        if any(re.search(pattern, name) for name in self.parts):
            draft.notes.append(unread(EMBEDDED_OBJECT))

    def pictures(self) -> list[bytes]:
        return [data for name, data in self.parts.items() if _PICTURE.fullmatch(name)]

    def saved(self) -> bytes:
        with ZipFile(buffer := BytesIO(), "w") as archive:
            for name, data in self.parts.items():
                root = self._parsed.get(name)
                archive.writestr(name, data if root is None else etree.tostring(root, encoding="utf-8"))
        return buffer.getvalue()


def attribute(element: Element, name: str) -> str:
    """An attribute's value in any namespace, since each format has a strict and a transitional one."""
    attributes = () if element is None else element.items()
    return str(next((value for key, value in attributes if key.rpartition("}")[2] == name), ""))


def text_in(element: Element) -> str:
    return "".join(text.text or "" for text in element.iter("{*}t"))


def text_element(namespace: str | None, words: str) -> Element:
    """Word's `w:t`."""
    text = etree.Element(f"{{{namespace}}}t", {"{http://www.w3.org/XML/1998/namespace}space": "preserve"})
    text.text = words
    return text
