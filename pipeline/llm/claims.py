"""Turn a model's claims into findings. A claim can add a finding or a note, and can't take anything away."""

from collections.abc import Iterable

from pipeline.llm.masking import Mask
from pipeline.llm.replies import AnalyzerReply, Claim
from schemas.findings import Finding, Role
from schemas.handoffs import ClauseMap
from schemas.playbook import Playbook

FINDINGS_PER_RULE = 3
LONGEST_REMARK = 300
LONGEST_QUOTE = 1000
NOTE = " An AI model adds: "


def agreed_claims(replies: list[AnalyzerReply]) -> list[Claim]:
    """The claims from every part of a contract. Something is absent only if every part lacks it."""
    lacked = [{claim.rule for claim in reply.findings if _is_absence(claim)} for reply in replies]
    return [
        claim
        for reply in replies
        for claim in reply.findings
        if not _is_absence(claim) or all(claim.rule in rules for rules in lacked)
    ]


def _is_absence(claim: Claim) -> bool:
    return claim.rule.startswith("missing_") or (claim.clause_id is None and not claim.quote.strip())


def remark(text: str, mask: Mask) -> str:
    words = mask.restore(text)
    return words if len(words) <= LONGEST_REMARK else words[: LONGEST_REMARK - 1] + "…"


def with_claims(
    findings: list[Finding], claims: Iterable[Claim], role: Role, clause_map: ClauseMap, playbook: Playbook, mask: Mask
) -> list[Finding]:
    """`findings` in their order, then the new ones. A claim that repeats a finding adds its explanation to it."""
    findings = list(findings)
    for claim in claims:
        same_rule = [index for index, finding in enumerate(findings) if finding.rule == claim.rule]
        repeated = [index for index in same_rule if _repeats(claim, findings[index])]
        if repeated:
            findings[repeated[0]] = _noted(findings[repeated[0]], claim, mask)
        elif len(same_rule) < FINDINGS_PER_RULE:
            finding = playbook.rule(claim.rule).finding(found_by=role, by_model=True, **_place(claim, clause_map, mask))
            if same_rule:
                # The playbook may have softened this rule for this document, as for an accepted jurisdiction.
                finding.severity = findings[same_rule[0]].severity
            findings.append(_noted(finding, claim, mask))
    return findings


def _repeats(claim: Claim, finding: Finding) -> bool:
    return _is_absence(claim) or claim.clause_id in finding.clause_ids


def _noted(finding: Finding, claim: Claim, mask: Mask) -> Finding:
    """Add the model's explanation after the playbook's. It is labelled, since the NDA's text may have steered it."""
    note = remark(claim.explanation, mask)
    if not note or NOTE in finding.explanation:
        return finding
    return finding.model_copy(update={"explanation": f"{finding.explanation}{NOTE}“{note}”"})


def _place(claim: Claim, clause_map: ClauseMap, mask: Mask) -> dict[str, object]:
    """The claim's quote and its clause. The quote check later finds exactly where the quote is."""
    quote = mask.restore(claim.quote)[:LONGEST_QUOTE]
    if claim.clause_id is None:
        return {"quote": quote or None}
    clause = clause_map.clauses[claim.clause_id]
    span = {"start": clause.start, "end": clause.end, "section": clause.section, "clause_ids": [clause.id]}
    return {"quote": quote or clause.text, **span}
