"""Run the roles in order. Plain code owns the order and the revise counter; no model does."""

from collections.abc import Callable
from functools import partial
from itertools import product

from governance.policy.routing import is_hard
from pipeline.check_in import checking_in
from pipeline.forms.drafting_notes import with_notes_as_one
from pipeline.quotes import check_quotes
from pipeline.roles import Brief, Council
from schemas.document import Document
from schemas.findings import Finding, worst_first
from schemas.handoffs import AdversaryReview, DraftPayload, Handoffs

MOST_REVISIONS = 1

BetweenStages = Callable[[str], None]


class Stopped(Exception):
    """Raised between stages by a caller that wants the review to end there."""


def run_roles(
    document: Document, brief: Brief, council: Council, between_stages: BetweenStages
) -> tuple[list[Finding], Handoffs]:
    between_stages("extractor")
    with checking_in(partial(between_stages, "extractor")):
        clause_map = council.extractor.extract(document, brief.playbook.reads)
    handoffs = Handoffs(clause_map=clause_map)
    findings: list[Finding] = []
    objections: list[str] = []
    for _ in range(1 + MOST_REVISIONS):
        between_stages("analyzer")
        draft = council.analyzer.analyze(clause_map, brief, objections)
        between_stages("adversary")
        with checking_in(partial(between_stages, "adversary")):
            challenge = council.adversary.challenge(clause_map, draft, brief)
        between_stages("quotes")
        draft = draft.model_copy(update={"findings": check_quotes(draft.findings, document)})
        challenge = challenge.model_copy(update={"missed": check_quotes(challenge.missed, document)})
        handoffs.drafts.append(draft)
        handoffs.challenges.append(challenge)
        findings = _with_earlier(_merged(draft, challenge), findings)
        # A hard finding skips the Critic, unless a quote failed the check and a revision could mend it.
        if is_hard(findings) and all(finding.verified for finding in findings):
            break
        between_stages("critic")
        verdict = council.critic.check(clause_map, draft, challenge, brief)
        handoffs.verdicts.append(verdict)
        if verdict.outcome != "revise":
            break
        objections = verdict.reasons or ["The Critic asked for a revision."]
    return worst_first(with_notes_as_one(findings, clause_map.clauses, brief.playbook)), handoffs


def _with_earlier(latest: list[Finding], earlier: list[Finding]) -> list[Finding]:
    """A revision can add a finding or mend its quote. It can't make one go away, or lower its severity."""
    for old, new in product(earlier, latest):
        if _is_restated(old, new) and old.severity == "hard":
            new.severity = "hard"
    return latest + [old for old in earlier if not any(_is_restated(old, new) for new in latest)]


def _is_restated(old: Finding, new: Finding) -> bool:
    same_place = new.verified and new.clause_ids == old.clause_ids
    return new.rule == old.rule and (same_place or (new.by_model and not old.verified))


def _merged(draft: DraftPayload, challenge: AdversaryReview) -> list[Finding]:
    """Both roles' findings, with the Adversary's severities and disputes. A model's duplicates are left out."""
    findings = [finding.model_copy() for finding in draft.findings + challenge.missed]
    for place, finding in enumerate(findings):
        finding.severity = "hard" if finding.rule in challenge.underrated else finding.severity
        finding.dispute = challenge.disputes.get(place)
    return [finding for finding in findings if not any(_repeats(finding, other) for other in findings)]


def _repeats(finding: Finding, other: Finding) -> bool:
    if other.by_model or not set(finding.clause_ids) <= set(other.clause_ids):
        return False
    if finding.rule == other.rule:
        return finding.by_model
    # Once a rule is named for a clause, calling it unusual adds nothing.
    return finding.rule == "unusual_clause" and finding.severity != "hard" and bool(finding.clause_ids)
