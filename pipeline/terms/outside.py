"""Clauses that take in terms which are kept somewhere else, such as on a website."""

import re

from pipeline.text.clauses import lead_in_text
from pipeline.text.words import Phrases, tokens, up_to, word_set
from schemas.handoffs import Clause, ClauseMap

_TAKES_IN = Phrases(
    """
    subject to, bound by, governed by, agree to, agrees to, accept, accepts, comply with, abide by, adhere to,
    enter into, enters into, consist of, consists of, form part of, forms part of, forming part of, include, includes,
    apply, applies
    """
)
_INCORPORATES = Phrases("incorporat*")
_BY_REFERENCE = Phrases("by reference, by this reference")
_INTO_THIS = Phrases("by reference, by this reference, herein, into this")
_OTHER_TERMS = Phrases("terms, conditions, policy, policies, handbook, code of conduct, guidelines, agreement, nda")
_ADDRESS = re.compile(r"https?://\S+|www\.\S+|\b[a-z]+\.(?:com|org|io|net)/|\bat [a-z.-]+\.(?:com|org|io|net)\b(?!/)")
_KEPT = word_set("posted published available found located out hosted")
_AT = word_set("at on upon")
_ELSEWHERE = Phrases("website, web site, portal, intranet, request")
_NAMED_TERMS = re.compile(
    r"(?<=\w )(?!Standard|Key|These|The |Defined)(?:[A-Z][a-z]+ ){1,3}(?:Terms|Policy|Code of Conduct)\b(?! [A-Z])"
)
_DENIALS = word_set("no not nothing")
_IN_THIS_FILE = Phrases(
    "recital*, preamble, foregoing, attached, exhibit*, schedule*, annex*, appendix, above, below, whereas, cover page*"
)
_MARKS = ("incorporat", "http", "www.", ".com", ".org", ".io", ".net", "site", "portal", "intranet", "request")


def outside_terms(clause_map: ClauseMap) -> list[Clause]:
    clauses = clause_map.clauses
    pointers = [c for c in clauses if _points_outside(c, clauses) and not _was_followed(c, clause_map)]
    # The first one is quoted, so a real term goes before a template's note.
    return sorted(pointers, key=lambda clause: clause.is_note)


def _points_outside(clause: Clause, clauses: list[Clause]) -> bool:
    text, names_absent_terms = clause.text.lower(), _names_absent_terms(clause, clauses)
    if not names_absent_terms and not any(mark in text for mark in _MARKS):
        return False
    words = tokens(text)
    if _incorporates(words, _BY_REFERENCE) and not _IN_THIS_FILE.among(words):
        return _DENIALS.isdisjoint(words)
    if not (names_absent_terms or (_OTHER_TERMS.among(words) and (_ADDRESS.search(text) or _is_kept_elsewhere(words)))):
        return False
    words = tokens(lead_in_text(clause, clauses)) + words
    return _TAKES_IN.among(words) or _incorporates(words, _INTO_THIS)


def _incorporates(words: list[str], how: Phrases) -> bool:
    starts = (at for at in range(len(words)) if _INCORPORATES.open(words[at : at + 1]))
    return any(how.among(up_to(words[at : at + 18], word_set(". ;"))) for at in starts)


def _is_kept_elsewhere(words: list[str]) -> bool:
    return any(
        word in _KEPT and _AT.intersection(words[at + 1 : at + 2]) and _ELSEWHERE.among(words[at + 2 : at + 9])
        for at, word in enumerate(words)
    )


def _names_absent_terms(clause: Clause, clauses: list[Clause]) -> bool:
    """Whether it names terms, such as "the Supplier Terms", that no other clause mentions. Most formats lose links."""
    named = any(word in clause.text for word in ("Terms", "Policy", "Conduct")) and _NAMED_TERMS.search(clause.text)
    if not named or _DENIALS.intersection(tokens(clause.text)):
        return False
    return not any(named[0].lower() in other.text.lower() for other in clauses if other is not clause)


def _was_followed(pointer: Clause, clause_map: ClauseMap) -> bool:
    return pointer.start in clause_map.terms_pointers and len(_ADDRESS.findall(pointer.text.lower())) < 2
