"""The embedded Extractor: every clause with its span and type, and the document's facts. It judges nothing."""

from pipeline.embedded.contract import classify as contract
from pipeline.embedded.contract.facts import contract_facts
from pipeline.embedded.contract.parties import contract_parties
from pipeline.embedded.contract.rules import typed_rules
from pipeline.embedded.contract.topics import add_topics
from pipeline.embedded.nda.classify import type_clauses
from pipeline.embedded.nda.mutuality import mutuality
from pipeline.embedded.nda.provisions import answer_provisions
from pipeline.embedded.nda.shortlist import read_for_meaning
from pipeline.forms.drafting_notes import find_notes
from pipeline.forms.not_terms import not_terms
from pipeline.terms.duty import duty_end, read_duty
from pipeline.terms.law import read_law
from pipeline.terms.parties import find_parties, unnamed_parties
from pipeline.terms.sides import party_names
from pipeline.terms.term import find_term
from pipeline.text.clauses import split_clauses
from pipeline.text.dates import find_effective_date
from schemas.document import Document
from schemas.handoffs import Clause, ClauseMap, Facts


class EmbeddedExtractor:
    def extract(self, document: Document, reads: str) -> ClauseMap:
        clauses = split_clauses(document.text)
        _mark_unticked(clauses, document.text)
        for at in find_notes(clauses, document.text) if reads == "nda" else ():
            clauses[at].is_note = True
        (type_clauses if reads == "nda" else contract.type_clauses)(clauses)
        live = _live(clauses)
        parties, law = find_parties(live), read_law(clauses).governing
        facts = Facts(
            parties=[party.name for party in parties],
            effective_date=find_effective_date(live),
            governing_law=law.place.name if law else None,
        )
        found = ClauseMap(clauses=clauses, parties=parties, facts=facts, terms_pointers=document.terms_pointers)
        if reads == "nda":
            _add_nda_facts(found, live)
        else:
            _add_contract_facts(found, live)
        return found


def _add_contract_facts(found: ClauseMap, live: list[Clause]) -> None:
    found.parties = contract_parties(live, found.parties)
    add_topics(live, found.parties, frozenset(typed_rules()))
    found.facts = contract_facts(live, found.parties, found.facts)


def _add_nda_facts(found: ClauseMap, live: list[Clause]) -> None:
    found.parties += unnamed_parties(live, found.parties)
    names = party_names(found)
    found.mutuality = mutuality(found.clauses, names)
    found.clauses = read_for_meaning(found)
    found.mutuality = mutuality(found.clauses, names)
    found.provisions = answer_provisions(_live(found.clauses))
    found.facts.term = find_term(live)
    found.facts.confidentiality_months = read_duty(found.clauses, found.facts.effective_date).months
    found.duty_end = duty_end(found.clauses, found.facts.effective_date)
    found.facts.mutual = found.mutuality >= 0.5


def _live(clauses: list[Clause]) -> list[Clause]:
    return [c.model_copy(update={"text": ""}) if c.unticked or c.is_note else c for c in clauses]


def _mark_unticked(clauses: list[Clause], text: str) -> None:
    option_ends = dict(not_terms(text))
    for clause in clauses if option_ends else []:
        clause.unticked = clause.end <= option_ends.get(clause.start, -1)
