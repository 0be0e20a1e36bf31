"""Compare an NDA with the wording that Legal has approved before, and find the wording that a new approval adds."""

from collections.abc import Collection, Sequence
from typing import Any

from pipeline.terms.parties import find_parties, unnamed_parties
from pipeline.terms.sides import our_party
from pipeline.terms.wording import with_lead_ins, wording_of
from pipeline.text.clauses import split_clauses
from pipeline.text.dates import find_effective_date
from schemas.document import Document
from schemas.handoffs import ClauseMap, Facts
from schemas.review import Review
from schemas.wording import KnownWording, NearlyKnown, Wording

_MOST_NEARLY_KNOWN = 10
# A document with more new sentences than this is unfamiliar anyway, so the rest are not searched for.
_MOST_SEARCHED = 150
# Nothing is learned from a file with these findings, since Legal or the bot did not see all of its text.
_UNSEEN = ("hidden_text", "unread_content")


class Recognition:
    """Finds the known wording in one review. The record is asked once, so that every role gets the same answer."""

    def __init__(self, known: KnownWording | None, company: Sequence[str]) -> None:
        self._known, self._company = known, company
        self._wording: dict[int, Wording | None] = {}
        self._known_ids: set[int] | None = None

    def known_clauses(self, clause_map: ClauseMap) -> set[int]:
        if self._known and self._known_ids is None:
            self._wording = wording_of(clause_map, self._company)
            keys = self._known.among([each.key for each in self._wording.values() if each])
            self._known_ids = {at for at, each in self._wording.items() if each and each.key in keys}
        return self._known_ids or set()

    def report(self, clause_map: ClauseMap, document: Document) -> dict[str, Any]:
        """The fields of a `Review` that are about known wording."""
        if self._known is None:
            return {}
        known = self.known_clauses(clause_map)
        new = {at: each for at, each in self._wording.items() if at not in known}
        texts = {at: each.text for at, each in new.items() if each}
        nearest = self._known.nearest(list(texts.values())[:_MOST_SEARCHED])
        near = [(clause_map.clauses[at], text) for at, text in texts.items() if text in nearest]
        return {
            "new_sentences": len(new),
            "wording_keys": [each.key for at, each in self._wording.items() if each and at in known],
            "nearly_known": [
                NearlyKnown(**c.cited().model_dump(), page=document.page_at(c.start), wording=text, known=nearest[text])
                for c, text in near[:_MOST_NEARLY_KNOWN]
            ],
        }


def approved_wording(review: Review, company: Sequence[str], wrong: Collection[str] = ()) -> list[Wording]:
    """The sentences of an approved NDA that had no finding, or only findings of the rules that Legal marked wrong."""
    clause_map = review.handoffs.clause_map
    if clause_map is None or review.kind == "other" or any(each.rule in _UNSEEN for each in review.findings):
        return []
    findings = [finding for finding in review.findings if finding.rule not in wrong]
    spans = [(f.start, f.end) for f in findings if f.start is not None and f.end is not None]
    flagged = {at for finding in findings for at in finding.clause_ids}
    flagged |= {c.id for c in clause_map.clauses if any(start < c.end and c.start < end for start, end in spans)}
    return [
        wording
        for at, wording in wording_of(clause_map, company).items()
        if wording and flagged.isdisjoint(with_lead_ins(clause_map.clauses[at], clause_map.clauses))
    ]


def template_wording(template: Document, company: Sequence[str]) -> list[Wording]:
    """A template's sentences. Its blanks match the other side's name only if it names us, or one could mean us."""
    clauses = split_clauses(template.body)
    parties, facts = find_parties(clauses), Facts(effective_date=find_effective_date(clauses))
    parties += unnamed_parties(clauses, parties)
    clause_map = ClauseMap(clauses=clauses, parties=parties, facts=facts)
    readings = [False, True] if our_party(parties, company) else [False]
    return [each for as_blanks in readings for each in wording_of(clause_map, company, as_blanks).values() if each]
