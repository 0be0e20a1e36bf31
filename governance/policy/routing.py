"""Choose a route from the findings. Finding nothing is not enough for standard: the Critic must also be sure."""

from schemas.findings import Finding
from schemas.handoffs import Handoffs
from schemas.review import Route

CONFIDENT = 0.9


def is_hard(findings: list[Finding]) -> bool:
    return any(finding.severity == "hard" for finding in findings)


def choose_route(findings: list[Finding], handoffs: Handoffs, hold: str | None) -> tuple[Route, str | None]:
    """The route, and any reason for it that the findings don't give."""
    doubts = [hold, *(handoff.fell_back for handoff in handoffs.in_order())]
    verdict = handoffs.verdicts[-1] if handoffs.verdicts else None
    if not is_hard(findings):
        if verdict is None or verdict.outcome != "pass":
            doubts.append("The review did not pass its own checks.")
        elif not findings and not hold and verdict.confidence < CONFIDENT:
            doubts.append("Nothing was found, but the review is not sure enough to call it standard.")
    reason = " ".join(dict.fromkeys(doubt for doubt in doubts if doubt)) or None
    if is_hard(findings):
        return "escalate", reason
    return "review" if findings or reason else "standard", reason
