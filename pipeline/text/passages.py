"""Cut clauses at the items of their inline lists, since each item may say something of its own."""

import re
from typing import NamedTuple

from pipeline.text.clauses import lead_in_text
from pipeline.text.words import tokens_before, word_set
from schemas.handoffs import Clause

_INLINE_ITEM = re.compile(r"(?<=\s)\((?:[a-hx-z]|[ivx]{1,4}|[A-E])\)\s")
_PARTS = word_set("section sections subsection subsections clause clauses paragraph paragraphs subparagraph")
_SHORTEST = 15


class Passage(NamedTuple):
    text: str
    # The opening words of the list, if the passage is one of its items.
    lead_in: str
    clause: Clause


def passages(clauses: list[Clause]) -> list[Passage]:
    found = []
    for clause in clauses:
        first, *items = _pieces(clause.text)
        lead_in = lead_in_text(clause, clauses)
        found.append(Passage(first, lead_in, clause))
        found += [Passage(item, (lead_in or first)[-300:], clause) for item in items]
    return found


def _is_cross_reference(before: list[str]) -> bool:
    """As in "Section 4 (a)" and "(a) and (b)"."""
    last = "".join(before[-1:])
    return last.isdigit() or last in _PARTS or before in ([")", "and"], [")", "or"], [")", ","])


def _pieces(text: str) -> list[str]:
    cuts = [0]
    for item in _INLINE_ITEM.finditer(text):
        at = item.start()
        if at - cuts[-1] >= _SHORTEST and not _is_cross_reference(tokens_before(text, at, 2)):
            cuts.append(at)
    return [text[start:end].rstrip() for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]
