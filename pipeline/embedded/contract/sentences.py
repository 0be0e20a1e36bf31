"""Find the whole sentence that a clause is a part of, since a list's item means little without its opening."""

import re

from pipeline.embedded.contract.excerpts import LONGEST_QUOTE
from pipeline.text.clauses import without_number
from schemas.handoffs import Clause

_UNFINISHED = re.compile(r"[;,](?: and| or| and/or)?$")
_STATES = re.compile(
    r"\b(?:shall|will|may|must|can|is|are|do|does|agrees?|disclaims?|grants?|reserves?)\b", re.IGNORECASE
)
# After these words an item is a condition or an object, even if it could be a sentence.
_NEEDS_ITS_ITEMS = re.compile(r"\b(?:if|when|where|unless|for|from|to|of)(?: \w+){0,3}:$", re.IGNORECASE)


def whole_sentence(first: int, last: int, clauses: list[Clause]) -> tuple[int, int]:
    """The first and last clause of the sentences that these are in, as far as a quote can hold them."""

    def fits(start: int, end: int) -> bool:
        return end < len(clauses) and clauses[end].end - clauses[start].start <= LONGEST_QUOTE

    if fits(opening := _opening(clauses[first], clauses), last):
        first = opening
    while fits(first, last + 1) and _opening(clauses[last + 1], clauses) <= last:
        last += 1
    return first, last


def _opening(clause: Clause, clauses: list[Clause]) -> int:
    while clause.id and not clause.is_heading and clause.lead_in is None:
        if not _UNFINISHED.search(clauses[clause.id - 1].text[-10:]):
            break
        clause = clauses[clause.id - 1]
    return clause.id if clause.lead_in is None or _stands_alone(clause, clauses[clause.lead_in]) else clause.lead_in


def _stands_alone(item: Clause, lead_in: Clause) -> bool:
    words = without_number(item.text)
    is_sentence = words[:1].isupper() and bool(_STATES.search(words[:150]))
    return is_sentence and not _NEEDS_ITS_ITEMS.search(lead_in.text[-30:]) and not _UNFINISHED.search(words[-10:])
