"""The Critic's written rubric. An analysis passes when:

1. Every clause is accounted for: where nothing was found, each one was recognised as ordinary NDA wording.
2. Where nothing was found, a sentence is quoted for each protection that the playbook asks for.
3. Every quote was verified against the document.
4. Every rule of the playbook was answered, and each one that fires has a finding.
5. Every explanation is consistent with its quote: the quote is from a clause that the finding rests on.
"""

from schemas.findings import Finding
from schemas.handoffs import AdversaryReview, ClauseMap, DraftPayload
from schemas.playbook import Playbook
from schemas.protections import PROTECTIONS


def objections(clause_map: ClauseMap, draft: DraftPayload, challenge: AdversaryReview, playbook: Playbook) -> list[str]:
    findings = draft.findings + challenge.missed
    return [
        *_unaccounted(clause_map, findings, challenge, playbook),
        *([] if findings else _unproven(draft, playbook)),
        *(f"The quote for {finding.rule} is not in the document." for finding in findings if not finding.verified),
        *_unanswered(draft, playbook),
        *(reason for finding in findings if (reason := _inconsistent(finding, clause_map))),
    ]


def _unaccounted(
    clause_map: ClauseMap, findings: list[Finding], challenge: AdversaryReview, playbook: Playbook
) -> list[str]:
    if findings or playbook.reads != "nda":
        return []
    unknown = {clause.id for clause in clause_map.clauses} - set(challenge.recognised)
    return [f"Clause {clause_id} was neither recognised nor reported." for clause_id in sorted(unknown)]


def _unproven(draft: DraftPayload, playbook: Playbook) -> list[str]:
    return [
        f"No sentence is quoted for this protection: {protection.title}."
        for name, protection in PROTECTIONS.items()
        if name not in draft.protections and any(rule.id == protection.rule for rule in playbook.active_rules)
        if playbook.reads == "nda"
    ]


def _unanswered(draft: DraftPayload, playbook: Playbook) -> list[str]:
    reported = {finding.rule for finding in draft.findings}
    return [
        f"{rule.id} fires, and has no finding." if rule.id in draft.answers else f"{rule.id} was not answered."
        for rule in playbook.active_rules
        if rule.id not in reported and draft.answers.get(rule.id, 1) >= 0.5
    ]


def _inconsistent(finding: Finding, clause_map: ClauseMap) -> str | None:
    if not finding.explanation.strip():
        return f"The finding for {finding.rule} has no explanation."
    if finding.start is None or finding.end is None or not finding.clause_ids:
        return None
    rests_on = [clause for clause in clause_map.clauses if clause.id in finding.clause_ids]
    if any(clause.start < finding.end and finding.start < clause.end for clause in rests_on):
        return None
    return f"The quote for {finding.rule} is not from the clause that its explanation is about."
