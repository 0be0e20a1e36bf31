"""The one way from a file to its `Review`. Whatever goes wrong on the way, the file ends with a route."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from governance.policy.playbook import for_contracts
from governance.policy.preflight import preflight
from governance.policy.routing import choose_route
from pipeline.embedded.contract.term_sheet import term_sheet
from pipeline.embedded.nda.kinds import classify_document
from pipeline.embedded.roles.council import embedded_council
from pipeline.forms import against_templates, missing_terms, pair_covers, with_terms
from pipeline.known_wording import Recognition
from pipeline.orchestrator import BetweenStages, Stopped, run_roles
from pipeline.reading import read
from pipeline.roles import Brief, Council
from pipeline.terms.sides import our_party
from pipeline.version import engine_version
from schemas.document import Document, File, ReadingNote, Rejected
from schemas.findings import Finding, worst_first
from schemas.handoffs import MarkedSentence
from schemas.playbook import Playbook
from schemas.review import Review
from schemas.wording import KnownWording

log = logging.getLogger(__name__)

WORTH_A_LOOK = 5


class Reviewer:
    def __init__(
        self,
        playbook: Playbook,
        company: Sequence[str] = (),
        council: Council | None = None,
        read: Callable[[File], Document] = read,
        templates: Sequence[Document] = (),
        only_this_playbook: bool = False,
        known: KnownWording | None = None,
    ) -> None:
        """A contract that is not an NDA is read under the contract playbook, unless `only_this_playbook` is set."""
        self.brief = Brief(playbook, tuple(company))
        self.council = council or embedded_council()
        self.read = read
        self.templates = list(templates)
        self.only_this_playbook = only_this_playbook
        self.known = known

    def review(self, file: File, between_stages: BetweenStages | None = None) -> Review:
        if between_stages:
            between_stages("reader")
        try:
            document = self.read(file)
            if not document.terms_name:
                document = with_terms(document, [], self.templates)
        except Rejected as rejection:
            return self.rejected(file.name, str(rejection))
        except Exception as fault:
            return self._after_fault(file.name, fault)
        return self.review_document(document, between_stages)

    def review_together(self, files: Sequence[File]) -> list[tuple[File, Review]]:
        """The files of one email or archive. A cover page and its standard terms get one review."""
        documents = {}
        for file in files if len(files) > 1 else ():
            # `review` meets the same error again, and gives it a route.
            with suppress(Exception):
                documents[file.name] = self.read(file)
        named_once = len({file.name for file in files}) == len(files)
        covers = {cover.name: cover for cover in pair_covers(list(documents.values()), self.templates) if named_once}
        terms = documents.keys() - covers.keys() if named_once else set()
        return [
            (file, self.review_document(covers[file.name]) if file.name in covers else self.review(file))
            for file in files
            if file.name not in terms
        ]

    def review_document(self, document: Document, between_stages: BetweenStages | None = None) -> Review:
        try:
            return self._read_through(document, between_stages or (lambda stage: None))
        except Stopped:
            raise
        except Exception as fault:
            return self._after_fault(document.name, fault)

    def playbook_for(self, review: Review) -> Playbook:
        playbook = self.brief.playbook
        return playbook if review.playbook_version == playbook.version else for_contracts(playbook)

    def rejected(self, name: str, reason: str) -> Review:
        return self._review(name, route="rejected", reason=reason)

    def unread(self, name: str, reason: str, document: Document | None = None) -> Review:
        notes = document.notes if document else []
        findings = [self._note_finding(note, document) for note in notes]
        if not any(note.rule == "unread_content" for note in notes):
            findings.insert(0, self._note_finding(ReadingNote(rule="unread_content", detail=reason), None))
        return self._review(name, route="review", reason=reason, findings=findings, unread=True, document=document)

    def _read_through(self, document: Document, between_stages: BetweenStages) -> Review:
        between_stages("preflight")
        checked = preflight(document, classify_document(document.text))
        if checked.rejection:
            return self.rejected(document.name, checked.rejection)
        if not checked.readable:
            return self.unread(document.name, checked.hold or "", document)
        if checked.is_contract and not self.only_this_playbook:
            playbook = for_contracts(self.brief.playbook)
            reviewer = Reviewer(playbook, self.brief.company, self.council, self.read, self.templates, True)
            return reviewer.review_document(document, between_stages)
        form, changed = against_templates(document, self.templates)
        recognition = Recognition(self.known if self.brief.playbook.reads == "nda" else None, self.brief.company)
        brief = self.brief._replace(known_wording=recognition.known_clauses)
        found, handoffs = run_roles(document, brief, self.council, between_stages)
        findings = worst_first([self._note_finding(note, document) for note in document.notes] + found + changed)
        as_contract = "It was read as a contract, not as an NDA." if self.brief.playbook.reads == "contract" else None
        hold = checked.hold or as_contract
        if terms := missing_terms(document):
            # Findings that a clause is missing are dropped, since the clause may be in the terms that were not sent.
            findings = [f for f in findings if f.quote or f.found_by == "reader" or f.rule == "not_our_agreement"]
            hold = f"This is only a cover page. I need the terms that it points to as well: {terms}."
        route, reason = choose_route(findings, handoffs, hold)
        clause_map = handoffs.clause_map
        assert clause_map is not None
        us = our_party([party for party in clause_map.parties if party.is_named], self.brief.company)
        judged = route != "escalate" and handoffs.verdicts
        return self._review(
            document.name,
            route=route,
            reason=reason,
            kind=checked.kind,
            confidence=round(handoffs.verdicts[-1].confidence * document.legibility, 3) if judged else None,
            facts=clause_map.facts,
            our_party=us.name if us else None,
            term_sheet=term_sheet(clause_map, self.brief.company, document.text) if as_contract else [],
            findings=findings,
            missing_terms=terms,
            combinations=[] if terms else handoffs.challenges[-1].combinations,
            protections=handoffs.drafts[-1].protections,
            worth_a_look=_worth_a_look(handoffs.challenges[-1].least_ordinary, findings, document),
            provisions=clause_map.provisions,
            form=form,
            document=document,
            handoffs=handoffs,
            **recognition.report(clause_map, document),
        )

    def _after_fault(self, name: str, fault: Exception) -> Review:
        # An exception's message may quote the document, so only its type is logged.
        log.error("A review failed with %s", type(fault).__name__)
        return self.unread(name, "It could not be read because of a fault on our side.")

    def _note_finding(self, note: ReadingNote, document: Document | None) -> Finding:
        rule = self.brief.playbook.rule(note.rule)
        finding = rule.finding(explanation=note.detail, page=note.page, found_by="reader")
        if note.is_slight and self.brief.playbook.reads == "contract":
            finding.severity = "note"
        if document and note.start is not None and note.end is not None and note.end > note.start:
            finding.quote, finding.start, finding.end = document.text[note.start : note.end], note.start, note.end
            finding.page = note.page or document.page_at(note.start)
        return finding

    def _review(self, name: str, **fields: Any) -> Review:
        playbook = self.brief.playbook
        versions = {"playbook": playbook.name, "playbook_version": playbook.version, "engine_version": engine_version()}
        return Review(file=name, **(versions | fields))


def _worth_a_look(sentences: list[MarkedSentence], findings: list[Finding], document: Document) -> list[MarkedSentence]:
    quoted = [(f.start, f.end) for f in findings if f.start is not None and f.end is not None]
    unquoted = [each for each in sentences if not any(start < each.end and each.start < end for start, end in quoted)]
    return [each.model_copy(update={"page": document.page_at(each.start)}) for each in unquoted[:WORTH_A_LOOK]]
