"""The model-backed roles. Each runs the embedded role first and only adds to its result, so it can't lower a route."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, get_args

from pipeline.llm.asking import Question, Turn
from pipeline.llm.claims import agreed_claims, remark, with_claims
from pipeline.llm.material import Material, rules_for_models
from pipeline.llm.prompts import render
from pipeline.llm.providers import Unavailable
from pipeline.llm.replies import AdversaryReply, AnalyzerReply, CriticReply, ExtractorReply, Scope
from pipeline.llm.settings import Seat
from pipeline.roles import Adversary, Analyzer, Brief, Critic, Extractor
from schemas.document import Document
from schemas.findings import Combination, Finding
from schemas.handoffs import (
    AdversaryReview,
    Clause,
    ClauseMap,
    DraftPayload,
    Handoff,
    KeyTerm,
    TermKind,
    Topic,
    Verdict,
)

H = TypeVar("H", bound=Handoff)
log = logging.getLogger(__name__)

# The share of a contract's clauses that the Adversary may read, beside those that findings quote.
SHORTLIST_SHARE = 0.25
MOST_REASONS = 5


def _consult(seat: Seat, embedded: H, deepen: Callable[[Turn], dict[str, object]]) -> H:
    """The embedded handoff plus the fields that `deepen` gets from the model. If that fails, `fell_back` says why."""
    turn = Turn(seat)
    try:
        update = deepen(turn)
    except Exception as error:
        # Even a bug of ours must not lose the embedded result. Its message is left out, as it may quote the NDA.
        problem = str(error) if isinstance(error, Unavailable) else f"could not be used ({type(error).__name__})"
        log.warning("The %s's model at %s %s.", seat.role, seat.host, problem)
        update = {"fell_back": f"An AI model {problem}, so only the built-in engine did that step."}
    return embedded.model_copy(update={**update, "calls": turn.calls})


def _ids(clauses: list[Clause]) -> set[int]:
    return {clause.id for clause in clauses}


def in_parts(clauses: list[Clause], limit: int) -> list[list[Clause]]:
    """Split a long contract so that each part fits in one request. Only a lone clause can pass `limit` characters."""
    parts: list[list[Clause]] = []
    size = 0
    for clause in clauses:
        if not parts or size + len(clause.text) > limit:
            parts.append([])
            size = 0
        parts[-1].append(clause)
        size += len(clause.text)
    return parts


def _rule_ids(brief: Brief) -> list[str]:
    return [rule.id for rule in rules_for_models(brief.playbook)]


@dataclass(frozen=True)
class ModelExtractor:
    seat: Seat
    embedded: Extractor
    company: tuple[str, ...] = ()

    def extract(self, document: Document, reads: str) -> ClauseMap:
        clause_map = self.embedded.extract(document, reads)

        def deepen(turn: Turn) -> dict[str, object]:
            material = Material(clause_map, self.company)
            prompt = render("extractor", topics=get_args(Topic), kinds=get_args(TermKind))
            questions = [
                Question(
                    prompt,
                    {"clauses": material.clauses(part)},
                    Scope(_ids(part)),
                    f"masked clauses {part[0].id} to {part[-1].id}",
                )
                for part in in_parts(clause_map.clauses, self.seat.chunk_chars)
            ]
            replies = turn.ask(questions, ExtractorReply)
            return {
                "topics": {clause.clause_id: clause.topic for reply in replies for clause in reply.clauses},
                "key_terms": [
                    KeyTerm(clause_id=term.clause_id, kind=term.kind, value=remark(term.value, material.mask))
                    for reply in replies
                    for term in reply.terms
                ],
            }

        return _consult(self.seat, clause_map, deepen)


@dataclass(frozen=True)
class ModelAnalyzer:
    seat: Seat
    embedded: Analyzer

    def analyze(self, clause_map: ClauseMap, brief: Brief, objections: list[str]) -> DraftPayload:
        draft = self.embedded.analyze(clause_map, brief, objections)

        def deepen(turn: Turn) -> dict[str, object]:
            material = Material(clause_map, brief.company)
            prompt = material.prompt("analyzer", brief)
            complaints = [material.mask.hide(objection) for objection in objections]
            questions = [
                Question(
                    prompt,
                    {"clauses": material.clauses(part), "objections": complaints},
                    Scope(_ids(part), _rule_ids(brief)),
                    f"masked clauses {part[0].id} to {part[-1].id}, rule definitions, objections ({len(objections)})",
                )
                for part in in_parts(clause_map.clauses, self.seat.chunk_chars)
            ]
            claims = agreed_claims(turn.ask(questions, AnalyzerReply))
            return {
                "findings": with_claims(draft.findings, claims, "analyzer", clause_map, brief.playbook, material.mask)
            }

        return _consult(self.seat, draft, deepen)


@dataclass(frozen=True)
class ModelAdversary:
    seat: Seat
    embedded: Adversary

    def challenge(self, clause_map: ClauseMap, draft: DraftPayload, brief: Brief) -> AdversaryReview:
        review = self.embedded.challenge(clause_map, draft, brief)
        findings = [*draft.findings, *review.missed]

        def deepen(turn: Turn) -> dict[str, object]:
            material = Material(clause_map, brief.company)
            mask = material.mask
            shortlist = _shortlist(clause_map, findings, brief, self.seat.chunk_chars)
            question = Question(
                material.prompt("adversary", brief),
                {"findings": material.findings(findings), "clauses": material.clauses(shortlist)},
                Scope(_ids(shortlist), _rule_ids(brief), range(len(findings))),
                f"masked findings ({len(findings)}), masked clauses {sorted(_ids(shortlist))}, rule definitions",
            )
            (reply,) = turn.ask([question], AdversaryReply)
            # This model has not seen the whole contract, so its claims that something is absent are dropped.
            claims = [claim for claim in reply.missed if claim.clause_id is not None]
            together = [
                Combination(rules=rules, explanation=remark(combination.explanation, mask))
                for combination in reply.combinations[:MOST_REASONS]
                if len(rules := sorted({findings[n].rule for n in combination.findings})) > 1
                and combination.explanation
                and all(set(rules) != set(known.rules) for known in review.combinations)
            ]
            extended = with_claims(findings, claims, "adversary", clause_map, brief.playbook, mask)
            return {
                "missed": extended[len(draft.findings) :],
                "underrated": sorted({*review.underrated, *(findings[n].rule for n in reply.underrated)}),
                "combinations": [*review.combinations, *together],
                "disputes": {d.finding: remark(d.explanation, mask) or "No reason was given." for d in reply.disputes},
            }

        return _consult(self.seat, review, deepen)


def _shortlist(clause_map: ClauseMap, findings: list[Finding], brief: Brief, limit: int) -> list[Clause]:
    """The clauses without a finding that are likeliest to deserve one, in the document's order."""
    risks = {*_rule_ids(brief), "risky"}
    reported = {clause_id for finding in findings for clause_id in finding.clause_ids}

    def suspicion(clause: Clause) -> tuple[bool, float]:
        likeliest = max((chance for kind, chance in clause.types.items() if kind in risks), default=0)
        return clause_map.topics.get(clause.id) in ("restriction", "payment", "other"), likeliest

    candidates = [clause for clause in clause_map.clauses if clause.id not in reported and not clause.is_heading]
    ranked = sorted(candidates, key=suspicion, reverse=True)[: round(len(clause_map.clauses) * SHORTLIST_SHARE)]
    return sorted(next(iter(in_parts(ranked, limit)), []), key=lambda clause: clause.id)


@dataclass(frozen=True)
class ModelCritic:
    seat: Seat
    embedded: Critic

    def check(self, clause_map: ClauseMap, draft: DraftPayload, challenge: AdversaryReview, brief: Brief) -> Verdict:
        verdict = self.embedded.check(clause_map, draft, challenge, brief)
        findings = [*draft.findings, *challenge.missed]

        def deepen(turn: Turn) -> dict[str, object]:
            material = Material(clause_map, brief.company)
            question = Question(
                material.prompt("critic", brief),
                {"findings": material.findings(findings), "facts": material.facts(), "outline": material.outline()},
                Scope(),
                f"masked findings ({len(findings)}), facts, clause counts, rule definitions",
            )
            (reply,) = turn.ask([question], CriticReply)
            reasons = [] if reply.outcome == "pass" else reply.reasons[:MOST_REASONS] or ["It gave no reason."]
            return {
                # The embedded Critic's "revise" stands even against a "fail": the revision may find a hard rule.
                "outcome": reply.outcome if verdict.outcome == "pass" else verdict.outcome,
                "reasons": [
                    *verdict.reasons,
                    *(f"An AI model objects: {remark(text, material.mask)}" for text in reasons),
                ],
                "confidence": min(verdict.confidence, reply.confidence),
            }

        return _consult(self.seat, verdict, deepen)
