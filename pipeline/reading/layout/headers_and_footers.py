"""Take running headers, footers, page numbers and e-signature stamps out of the flow of the text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pipeline.reading.draft import HIDE, Draft, Line
from pipeline.reading.layout.missing_pages import missing_pages
from pipeline.reading.layout.paragraphs import join_lines, line_pitch, mid_sentence
from pipeline.reading.layout.sentences import PART_HEADING

PAGE_NUMBER = re.compile(
    r"[-–—\[( ]{0,3}(?:(?:page|pg\.?) ?)?(?:(?:[A-Z] ?- ?)?\d{1,3}|(?-i:[ivx]{1,4}))"
    r"(?: ?(?:of|/) ?\d{1,3})?[-–—\]) ]{0,3}"
    r"|page \d{1,3}\.|\d{1,3} ?\| ?p ?a ?g ?e",
    re.IGNORECASE,
)
STAMP = re.compile(
    r"(?:docu ?sign envelope|doc(?:ument)?|envelope|(?:adobe|acrobat) sign transaction|zoho sign document|signnow"
    r"|dropbox sign|hellosign|pandadoc) ?(?:id|ref|number)?: ?(?=[\w-]*\d)[\w-]{12,64}",
    re.IGNORECASE,
)
_PAGE_IN_LINE = re.compile(r"(?i)[-–|, ]{0,3}\bpage \d{1,3}(?: of \d{1,3}| of$)?\b")
_UNIT = re.compile(r"(?i)\(?(?:calendar |business )?(?:year|month|week|day|percent)")
_STATUS = re.compile(
    r"draft|confidential|copy|sample|specimen|internal|review|preview|template|trial|evaluation|executionversion"
    r"|privileged|proprietary|private|donotdistribute|fordiscussion|watermark"
)
_TERMS = re.compile(r"(?i)\b(?:shall|will|must|may|is|are|laws?|years?|months?|no|subject|void)\b")
_DIGITS, _SPECK, _STRAY = re.compile(r"\d+"), re.compile(r"^[a-z\d] (?=[A-Z]{2})"), re.compile("[™©®”]")
_LONG_ID = re.compile(r": ?[\w-]{12}")
_EDGE = 4


class _Page(NamedTuple):
    lines: list[Line]
    # The outermost lines, from the edge inwards.
    head: list[Line]
    foot: list[Line]


def flow(pages: list[list[Line]]) -> Draft:
    """The text of printed pages. What a header or footer says is kept, once, after the body."""
    pitch = line_pitch([line for lines in pages for line in lines])
    sheets = [_page(part) for lines in pages for part in _sheets(lines, pitch)]
    seen: dict[str, list[Line]] = defaultdict(list)
    shapes: dict[int, str] = {}
    for sheet in sheets:
        for line in {id(line): line for line in sheet.head + sheet.foot}.values():
            seen[shapes.setdefault(id(line), _shape(line))].append(line)
    alike = {key: seen[shape] for key, shape in shapes.items()}
    bodies, asides = [], []
    for sheet in sheets:
        head, foot = (_peel(edge, alike, len(sheets), pitch) for edge in (sheet.head, sheet.foot))
        if sheet is sheets[0]:
            # The first page's header stays in the body: it interrupts no sentence, and is often the title.
            head = [line for line in head if not wording(line.text)]
        taken = {id(line) for line in head + foot}
        bodies.append([line for line in sheet.lines if id(line) not in taken])
        asides += [line for line in sheet.lines if id(line) in taken]
    notes = missing_pages(asides, [line for body in bodies for line in body], len(pages))
    for body, following in pairwise(bodies):
        asides += _take_interruption(body, following, pitch)
    body = [line for lines in bodies for line in lines]
    said = {wording(line.text) for line in body[:_EDGE]} | {""}
    kept = []
    for line in asides:
        line.text = wording(line.text)
        if line.text not in said:
            said.add(line.text)
            kept.append(line)
    return Draft(f"{join_lines(body)}\n{join_lines(kept)}", notes, lines=body + kept, page_count=len(pages))


def wording(text: str) -> str:
    """What a header or footer says apart from its page number or stamp."""
    text = _PAGE_IN_LINE.sub("", STAMP.sub("", text)).strip()
    return "" if PAGE_NUMBER.fullmatch(text) else text


def is_status_label(watermark: str) -> bool:
    """Whether a watermark is only a label, such as "Draft" or "Do not copy", and holds no terms."""
    words = set(re.findall(r"\w{2,}", watermark))
    return len(words) < 7 and bool(_STATUS.search(watermark.lower().replace(" ", ""))) and not _TERMS.search(watermark)


def is_sentence(text: str) -> bool:
    return text.endswith(".") and text.count(" ") > 6


def is_page_number(above: str, text: str, below: str) -> bool:
    """Away from the edge of a page, a number by itself may also be a value that was filled in."""
    is_value = text.isdecimal() and (above.endswith(":") or _UNIT.match(below))
    return bool(PAGE_NUMBER.fullmatch(text)) and not is_value


def _sheets(lines: list[Line], pitch: float) -> Iterator[list[Line]]:
    """Split a page at any page number in its middle, as a printout of an already numbered document has."""
    margin = min((line.left for line in lines), default=0)
    start = 0
    for index in range(2, len(lines) - 2):
        above, line, below = lines[index - 1 : index + 2]
        space = min(line.bottom - above.bottom, below.bottom - line.bottom) / pitch
        if space > (1.3 if line.left > margin + 150 else 2.5) and is_page_number(above.text, line.text, below.text):
            yield lines[start : index + 1]
            start = index + 1
    yield lines[start:]


def _page(lines: list[Line]) -> _Page:
    for line in lines:
        if ":" in line.text and _LONG_ID.search(line.text):
            line.text = STAMP.sub("", line.text).strip()
    lines = [line for line in lines if line.plain.strip()]
    downwards = sorted(lines, key=lambda line: line.bottom)
    return _Page(lines, downwards[: _EDGE + 1], downwards[: -_EDGE - 2 : -1])


def _shape(line: Line) -> str:
    """The line without its numbers or OCR's stray marks, so that a header matches itself from page to page."""
    if PART_HEADING.fullmatch(line.text):
        return line.text
    return _DIGITS.sub("#", _STRAY.sub("", _SPECK.sub("", line.text[:4]) + line.text[4:]).replace(" ", "").lower())


def _peel(edge: list[Line], alike: dict[int, list[Line]], page_count: int, pitch: float) -> list[Line]:
    peeled = 0
    for depth, line in enumerate(edge[:_EDGE]):
        twins = [twin for twin in alike[id(line)] if twin is not line]
        everywhere = len(twins) >= max(2, 0.6 * page_count - 1) and not line.text[0].islower()
        if HIDE in line.text or _belongs_to_the_body(line):
            break
        if not wording(line.text) or (everywhere and len(line.text) < 100):
            peeled = depth + 1
        elif not everywhere and not any(abs(twin.bottom - line.bottom) < 6 for twin in twins):
            break
        elif depth + 1 < len(edge) and _is_set_off(line, edge[depth + 1], pitch):
            peeled = depth + 1
    return edge[:peeled]


def _belongs_to_the_body(line: Line) -> bool:
    """Signature pages repeat an opening sentence and blanks to fill in. Neither is a header or footer."""
    return (is_sentence(line.text) and 65 < line.top < 300) or bool(re.search(r"[^\W_]:? ?___", line.text))


def _is_set_off(line: Line, inner: Line, pitch: float) -> bool:
    in_top_margin = line.bottom < 36
    return in_top_margin or abs(inner.bottom - line.bottom) > 1.5 * pitch or line.height < 0.85 * inner.height


def _take_interruption(body: list[Line], following: list[Line], pitch: float) -> list[Line]:
    """Remove footnotes or a one-off footer or header from the middle of a sentence that crosses a page break."""
    if not body or not following or (len(body[-1].text) > 60 and mid_sentence(body[-1].plain, following[0].plain)):
        return []

    def gaps(lines: list[Line]) -> list[int]:
        return [0] + [n for n, (a, b) in enumerate(pairwise(lines), 1) if abs(b.bottom - a.bottom) > 1.8 * pitch]

    for foot in gaps(body[:-9:-1])[:3]:
        for head in gaps(following[:_EDGE])[:3]:
            last, first = body[-1 - foot].plain, following[head].plain
            if foot + head and len(last) > 60 and len(first) > 25 and mid_sentence(last, first):
                taken = body[len(body) - foot :] + following[:head]
                del body[len(body) - foot :], following[:head]
                return taken
    return []
