"""Terms that anyone may accept have clauses for consumers, or for customers abroad. We are a US business."""

import re
from itertools import takewhile

from pipeline.text.places import find_places
from schemas.handoffs import Clause

_WHERE = re.compile(
    r"\b(?:if|where|in the event|for|to)\b[^.;]{0,30}?\b(?:you|your|customers?|licensees?|users?|consumers?)\b"
    r"[^.;]{0,50}?\b(?:resid\w+|located|domiciled|based|live|living|established|place of business)"
    r" (?P<side>in|within|of|outside)\b"
    r"|\b(?:for|to) (?:customers|users|licensees|consumers|residents) (?P<also>in|of|outside)\b",
    re.IGNORECASE,
)
_A_CONSUMER = re.compile(
    r"\W*(?:[\d.]+ )?(?:[^,]{0,80}, )?(?:if|where) (?:you are|\w+ is) (?:an? |acting as an? )consumer\b", re.IGNORECASE
)
_BLOCS = re.compile(r"\b(?:EEA|EU|UK|(?i:european (?:union|economic area)))\b")
_AT_HOME = re.compile(r"\bU\.?S\.?A?\b|(?i:united states|america)")
_EVERYONE_ELSE = re.compile(r"\b(?:else|elsewhere|otherwise,|all other|any other (?:country|place))", re.IGNORECASE)
# The list of places ends where the clause says what follows for those who live there.
_LIST_END = re.compile(
    r"[:;]|\b(?:then|you|we|this|these|any|shall|will|is|are|may|laws?|courts?|disputes?)\b", re.IGNORECASE
)
_NOT = re.compile(r"\bnot\b", re.IGNORECASE)
_OPENING = 40


def for_others(clauses: list[Clause]) -> set[int]:
    """The ids of the clauses that don't apply to us. A condition that opens a numbered section covers all of it."""
    found: set[int] = set()
    for at, clause in enumerate(clauses):
        if clause.lead_in in found:
            found.add(clause.id)
        elif _leaves_us_out(clause.text):
            found.add(clause.id)
            if clause.section and (not at or clauses[at - 1].section != clause.section):
                found |= _rest_of_section(clause, clauses[at + 1 :])
    return found


def depends_on_residence(text: str) -> bool:
    return bool(_WHERE.search(text))


def sends_us_abroad(text: str) -> bool:
    """False where a clause names foreign places only to say who it covers, or as the choice for others."""
    conditions = _conditions(text)
    chosen = [place for place in find_places(text) if not any(start <= place.start < end for start, end in conditions)]
    return not conditions or (bool(chosen) and not any(place.in_us for place in chosen))


def _rest_of_section(opening: Clause, after: list[Clause]) -> set[int]:
    def goes_on(clause: Clause) -> bool:
        turns = _WHERE.search(clause.text) or _EVERYONE_ELSE.search(clause.text)
        return clause.section == opening.section and not turns

    return {clause.id for clause in takewhile(goes_on, after)}


def _conditions(text: str) -> list[tuple[int, int]]:
    ends = ((where, _LIST_END.search(text, where.end())) for where in _WHERE.finditer(text))
    return [(where.end(), end.start() if end else len(text)) for where, end in ends]


def _leaves_us_out(text: str) -> bool:
    if _A_CONSUMER.match(text):
        return True
    where = _WHERE.search(text)
    if not where or where.start() > _OPENING or len(conditions := _conditions(text)) > 1:
        return False
    listed = text[slice(*conditions[0])]
    places = find_places(listed)
    has_us = bool(_AT_HOME.search(listed)) or any(place.in_us for place in places)
    if _NOT.search(where[0]) or (where["side"] or where["also"]).lower() == "outside":
        return bool(_AT_HOME.search(listed)) and not _EVERYONE_ELSE.search(text)
    return bool(places or _BLOCS.search(listed)) and not has_us and not _EVERYONE_ELSE.search(text)
