"""Split a document into clauses: sentences, list items and headings, each with its section number."""

import re
from collections.abc import Iterator
from itertools import takewhile

from schemas.handoffs import Clause

# Longer clauses are cut, so that a quote stays readable and no model sees only the start of one.
LONGEST_CLAUSE = 900

_ITEM = r"\(?(?:[a-zA-Z]|[ivxIVX]{1,5}|\d{1,2})\)"
_NUMBER = re.compile(
    r"(?:(?i:section|article|clause|§)\s*(?P<named>\d{1,3}(?:\.\d{1,3})*|[IVX]{1,5})\b[.:]?(?=\s*(?:[-–—A-Z]|$))"
    r"|(?P<dotted>\d{1,3}(?:\.\d{1,2})+)\.?(?=\s+[^a-z\s]|[A-Z]|$)"
    r"|(?P<plain>\d{1,3}|[IVX]{2,5})\.(?!\d)"
    r"|(?P<bare>\d{1,2})(?= [A-Z]{3}| [-–] [A-Z]))\s*"
)
_ITEM_START = re.compile(rf"(?:(?P<item>{_ITEM}|[a-z]\.|[ivx]{{2,4}}\.)\s*|[•●▪◦·*–-]\s+)")
_BREAK = re.compile(
    r"(?P<stop>[.?!][”\"’)\]]?)\s+(?=[A-Z“\"(\[]|\d{1,2}\.)"
    rf"|[;:]\s+(?=(?:(?:and|or|and/or)\s+)?{_ITEM}\s)"
    r"|(?<=\S) +(?=[☐☒])"
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:inc|ltd|corp|co|llc|no|nos|mr|mrs|ms|dr|st|sec|art|vs?|pty|pvt|jr|sr|attn|para|seq|ste|ave|stat)"
    r"|(?<![\w’'])[a-z])$",
    re.IGNORECASE,
)
_SENTENCE_OPENER = re.compile(r"(?:The|This|Each|Any|All|In|If|No|Neither|Either|Nothing|Such|Upon|It|You|We)\s")
_VERB = re.compile(r"\b(?:shall|will|may|must|is|are|agrees?|means|has|have|hereby|waives?|pays?)\b", re.IGNORECASE)
_OPENS_LIST = re.compile(r"(?::|:?[-–—]|\b(?:that|which|if|to|not|shall|will|information|who))\s*$")
# A line break is inside a sentence when the next line starts in lower case, or with a period such as "2 years".
_GOES_ON = rf"(?!{_ITEM}|[a-z]{{1,4}}\.\s)[a-z]|\(?\d+\)? (?:year|month|day)"
_PARAGRAPH = re.compile(rf"\S[^\n]*(?:(?<=[\w,])\n(?={_GOES_ON})[^\n]*)*")


def split_clauses(text: str) -> list[Clause]:
    clauses: list[Clause] = []
    number = heading = None
    items: dict[str, str] = {}
    lead_in = None
    for start, end, opens_paragraph in _spans(text):
        words = text[start:end]
        numbered = _NUMBER.match(words)
        listed = _ITEM_START.match(words.removeprefix("and ").removeprefix("or "))
        previous = clauses[-1] if clauses else None
        if numbered:
            found = next(group for group in numbered.groups() if group)
            if found.split(".")[0] != (number or "").split(".")[0]:
                heading = None
            number, items = found, {}
        elif listed and listed["item"] and opens_paragraph:
            opens_list = bool(previous and (previous.is_heading or _OPENS_LIST.search(previous.text[-20:])))
            items = _nested(items, listed["item"].strip("()."), opens_list)
        body = without_number(words)
        is_heading = _is_heading(body)
        if is_heading and body:
            heading = body.rstrip(".:")
        if previous and _OPENS_LIST.search(previous.text[-20:]) and not (listed and _is_item(previous, lead_in)):
            lead_in = previous.id
        elif not (listed or body[:1].islower() or (previous and re.search(r"[;,]( and| or)?$", previous.text[-6:]))):
            lead_in = None
        section = number and number + "".join(f"({item})" for item in items.values())
        clauses.append(
            Clause(
                id=len(clauses),
                start=start,
                end=end,
                text=words,
                section=section,
                heading=heading,
                is_heading=is_heading,
                lead_in=lead_in,
            )
        )
    return clauses


def without_number(words: str) -> str:
    marker = _NUMBER.match(words) or _ITEM_START.match(words)
    return words[marker.end() :].lstrip("-–— ") if marker else words


def is_list_item(words: str) -> bool:
    return bool(_ITEM_START.match(words))


def own_words(clause: Clause) -> str:
    """The text to give a type. A number would sway that, since the risky training examples seldom have one."""
    return clause.text if clause.is_heading or clause.lead_in is not None else without_number(clause.text)


def lead_in_text(clause: Clause, clauses: list[Clause]) -> str:
    """The opening words of the list that the clause is an item of, or an empty string."""
    return "" if clause.lead_in is None else clauses[clause.lead_in].text[-300:]


def _nested(items: dict[str, str], item: str, opens_list: bool) -> dict[str, str]:
    """The path to this list item, such as "h" and "ii" in 4(h)(ii), keyed by each level's style of numbering."""
    style = "1" if item.isdigit() else "a" if item.islower() else "A"
    is_next_letter = len(item) == 1 and items.get(style) == chr(ord(item) - 1) and not (opens_list and item in "iI")
    if not item.strip("ivxIVX") and not is_next_letter:
        style = "i" if item.islower() else "I"
    outer = list(takewhile(lambda level: level != style, items)) if style in items or opens_list else []
    return {level: items[level] for level in outer} | {style: item}


def _is_item(clause: Clause, lead_in: int | None) -> bool:
    return lead_in is not None and not clause.text.endswith(":")


def _is_heading(body: str) -> bool:
    words = body.split()
    if len(words) > 9 or _VERB.search(body) or body.endswith((";", ",")):
        return False
    return all(not word[0].islower() for word in words if len(word) > 4) and not body[:1].islower()


def _spans(text: str) -> Iterator[tuple[int, int, bool]]:
    for paragraph in _PARAGRAPH.finditer(text):
        start, last = paragraph.start(), paragraph.start() + len(paragraph[0].rstrip())
        for gap in _BREAK.finditer(text, start, last):
            if _ends_clause(text, start, gap):
                end = gap.start() + len(gap[0].rstrip())
                yield from _capped(text, start, end, start == paragraph.start())
                start = gap.end()
        yield from _capped(text, start, last, start == paragraph.start())


def _ends_clause(text: str, start: int, gap: re.Match[str]) -> bool:
    if gap.start() - start < 16 and not without_number(text[start : gap.end()].rstrip()):
        return False
    if gap["stop"] == "." and _ABBREVIATION.search(text, max(start, gap.start() - 6), gap.start()):
        return bool(_SENTENCE_OPENER.match(text, gap.end()))
    return True


def _capped(text: str, start: int, end: int, opens_paragraph: bool) -> Iterator[tuple[int, int, bool]]:
    while end - start > LONGEST_CLAUSE:
        low, high = start + LONGEST_CLAUSE // 3, min(start + LONGEST_CLAUSE, end - 100)
        cuts = (text.rfind(mark, low, high) + 1 for mark in ("; ", ", ", " "))
        cut = next((cut for cut in cuts if cut), high)
        yield start, start + len(text[start:cut].rstrip()), opens_paragraph
        start, opens_paragraph = cut + (text[cut] == " "), False
    yield start, end, opens_paragraph
