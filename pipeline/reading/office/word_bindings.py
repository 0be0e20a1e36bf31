"""Content controls that are bound to data. Word shows the data, whatever text was last saved in the control."""

import re
from contextlib import suppress

from lxml import etree

from pipeline.reading.draft import Draft
from pipeline.reading.office.package import Element, Package, attribute, text_element, text_in
from schemas.document import ReadingNote

# The document's own properties, such as its title and company, under the ids that Word gives them.
_BUILT_IN = {
    "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}": "core-properties",
    "{6668398D-A668-4E3E-A5EB-62B293D839F1}": "extended-properties",
}
_PREFIX = re.compile(r"""xmlns:(\w+)=["']([^"']+)""")


class Bindings:
    def __init__(self, package: Package, main: str) -> None:
        self._package = package
        self._stores = {key: name for key, kind in _BUILT_IN.items() for name in package.related("", kind).values()}
        for name in package.related(main, "customXml").values():
            ids = [attribute(package.root(part), "itemID") for part in package.related(name, "customXmlProps").values()]
            self._stores[ids[0].upper() if ids else name] = name

    def refresh(self, root: Element, draft: Draft) -> None:
        for binding in list(root.iter("{*}dataBinding")):
            settings = binding.getparent()
            content = settings.getparent().find("{*}sdtContent")
            if content is None or (value := self._value(binding)) is None:
                continue
            saved, shown = text_in(content), _as_shown(value, settings)
            is_prompt = settings.find("{*}showingPlcHdr") is not None
            if shown is None or "".join(shown.split()) == "".join(saved.split()) or (is_prompt and not shown):
                continue
            _write(content, shown or "________")
            if saved.strip() and not is_prompt:
                detail = f"A field shows “{shown[:80]}” in Word, but “{saved[:80]}” in previews. The first was read."
                draft.notes.append(ReadingNote(rule="hidden_text", detail=detail))

    def _value(self, binding: Element) -> str | None:
        named = self._stores.get(attribute(binding, "storeItemID").upper())
        prefixes = dict(_PREFIX.findall(attribute(binding, "prefixMappings")))
        # Where the id names no part, Word takes the first that has the path.
        for name in [named] if named else self._stores.values():
            with suppress(etree.XPathError):
                found = self._package.root(name).xpath(attribute(binding, "xpath"), namespaces=prefixes)
                if found and isinstance(found, list):
                    # An element with others inside it stands for a repeating section.
                    first = found[0]
                    return str(first) if isinstance(first, str) else None if len(first) else first.text or ""
        return None


def _as_shown(value: str, settings: Element) -> str | None:
    """What Word shows for the bound value, or None if the saved text can be kept."""
    if settings.find("{*}picture") is not None or settings.find("{*}repeatingSection") is not None:
        return None
    if (box := settings.find("{*}checkbox")) is not None:
        is_ticked = value.strip() in ("1", "true")
        return None if is_ticked == (attribute(box.find("{*}checked"), "val") in ("1", "true")) else "☐☒"[is_ticked]
    if (date := settings.find("{*}date")) is not None and re.match(r"\d{4}-\d\d-\d\d", value):
        return None if attribute(date, "fullDate")[:10] == value[:10] else value[:10]
    if "<pkg:package" in value[:500]:
        # Formatted text is stored as a whole Word file in XML.
        with suppress(etree.XMLSyntaxError):
            stored = etree.fromstring(value.encode(), etree.XMLParser(resolve_entities=False))
            return "\n".join(map(text_in, stored.iterfind(".//{*}body//{*}p")))
    choices = {attribute(item, "value"): attribute(item, "displayText") for item in settings.iter("{*}listItem")}
    return choices.get(value) or value


def _write(content: Element, value: str) -> None:
    texts = list(content.iter("{*}t"))
    for text in texts[1:]:
        text.text = ""
    space = etree.QName(content).namespace
    if texts:
        texts[0].getparent().replace(texts[0], text_element(space, value))
    else:
        etree.SubElement(next(content.iter("{*}p"), content), f"{{{space}}}r").append(text_element(space, value))
