"""Take a struck clause out of the lists that name it elsewhere, by its number or by its name."""

import re
from collections.abc import Collection, Iterator

from pipeline.outputs.compare.edits import edits_between
from schemas.redline import Edit

_ITEM = r"\d{1,2}(?:\.\d{1,2})*(?:\([a-z]\))?(?: \([A-Z][^()]{2,50}\))?"
_JOINT = r"(?:,? (?:and|or|&) |, )"
_SECTIONS = re.compile(
    rf"(?<=[^\n])\b(?P<word>(?i:section|clause|paragraph|article))s? (?P<list>(?>{_ITEM})(?:{_JOINT}(?>{_ITEM}))*+)"
    r"(?!\w| (?:through|to \d|of (?!this)))"
)
# A reference that only makes room for the other section.
_ASIDE = re.compile(r"(?i)(?:,? )?\b(?:subject to|except as (?:\w+ ){1,4}(?:in|by|under)|without limiting) $")
_END_OF_ASIDE = re.compile(r"(?: (?:above|below|hereof))?(?:, (?P<next>\S+)|(?=\.))")
# What stands beside a clause's name in a list of an NDA's subjects.
_SIBLING = r"non-?[a-z]+|confidentiality|equitable|injunctive"


def without_sections(text: str, numbers: Collection[str]) -> Iterator[tuple[str, list[Edit]]]:
    """For each reference to one of these sections: that number, and the edits, if any, that take the reference out."""
    for found in _SECTIONS.finditer(text):
        items = re.findall(_ITEM, found["list"])
        struck = {item: each for item in items for each in numbers if re.match(rf"{re.escape(each)}(?!\d)", item)}
        kept = [item for item in items if item not in struck]
        if struck:
            rest = f"{found['word']}{'s' * (len(kept) > 1)} {_as_a_list(kept, found['list'])}"
            edits = edits_between(found[0], rest, found.start()) if kept else _without_aside(text, found)
            yield next(iter(struck.values())), edits


def without_name(text: str, name: str) -> list[Edit]:
    """As in "the confidentiality and non-solicitation obligations"."""
    edits, word = [], rf"\b(?:{name}|{_SIBLING})\b"
    for found in re.finditer(rf"(?i){word}(?:{_JOINT}{word})+", text):
        items = re.findall(rf"(?i){word}", found[0])
        kept = [item for item in items if not re.fullmatch(name, item, re.IGNORECASE)]
        if kept and kept != items:
            rest = _as_a_list(kept, found[0])
            edits += edits_between(
                found[0], rest[0].upper() + rest[1:] if found[0][0].isupper() else rest, found.start()
            )
    return edits


def _as_a_list(items: list[str], model: str) -> str:
    joint: list[str] = re.findall(rf"(?i){_JOINT}", model)[-1:] or [", "]
    last = joint[0] if len(items) > 2 or joint[0] == ", " else joint[0].lstrip(",")
    return last.join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _without_aside(text: str, reference: re.Match[str]) -> list[Edit]:
    aside = _ASIDE.search(text, max(0, reference.start() - 60), reference.start())
    end = _END_OF_ASIDE.match(text, reference.end())
    if not aside or not end:
        return []
    opening, following = aside[0].lstrip(", "), end["next"]
    if opening[0].isupper():
        start = aside.end() - len(opening)
        return [Edit(start=start, end=end.end(), text=following[0].upper() + following[1:])] if following else []
    if aside[0][0] == ",":
        return [Edit(start=aside.start(), end=end.start("next") - 1 if following else end.end())]
    return []
