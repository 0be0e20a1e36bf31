"""Find sentences that may switch off a protection by its number. The models read each sentence alone."""

import re

from pipeline.text.words import Phrases, tokens_after, tokens_before
from schemas.handoffs import Clause
from schemas.protections import PROTECTIONS

_NUMBER = r"\d{1,3}(?:\.\d{1,2}){0,3}"
_LISTED = rf"{_NUMBER}(?:\(\w{{1,4}}\)){{0,3}}(?:, | and | or )?"
_REFERENCE = re.compile(rf"(?i:\b(?:section|clause|paragraph|article)s?|§)\s?((?:{_LISTED}){{1,6}})")
# "Subject to Section 3" and "as defined in Section 3" rely on the section.
_RELIES_ON = Phrases("in, to, under, of, with, by, this, see")
_DENIES = Phrases("not, no, nor, neither, none, 't, delet*, void*, waive*, ceas*, inapplicable, disregard*, suspend*")
_WORDS_BEFORE, _WORDS_AFTER = 2, 8
_GIVEN = [name for name in PROTECTIONS if name not in ("term", "law")]


def switched_off(clauses: list[Clause]) -> dict[int, str]:
    """By the id of the sentence, the number of the section that it denies something of."""
    giving = [clause for clause in clauses if clause.chance(*_GIVEN) >= 0.5]
    protective = {_top(clause.section) for clause in giving if clause.section}
    # An exception is often worded as "Section 2 does not apply to information that…".
    excused = {clause.id for clause in giving} | {clause.lead_in for clause in giving}
    found = {}
    for clause in (each for each in clauses if each.id not in excused and not each.unticked):
        for number in _denied_numbers(clause.text):
            if _top(number) in protective and _top(number) != _top(clause.section or ""):
                found[clause.id] = number
    return found


def _denied_numbers(text: str) -> list[str]:
    numbers = []
    for reference in _REFERENCE.finditer(text):
        before = tokens_before(text, reference.start(), _WORDS_BEFORE)
        near = before + tokens_after(text, reference.end(), _WORDS_AFTER)
        if _DENIES.among(near) and not _RELIES_ON.close(before):
            numbers += re.findall(rf"(?<!\(){_NUMBER}", reference[1])
    return numbers


def _top(section: str) -> str:
    return re.split(r"[.(]", section)[0]
