"""What the register keeps of a review, so that a later question needs no second read."""

import re
from collections.abc import Iterable

from schemas.review import Review

_PURPOSES = [
    re.compile(r"(?i)^Purpose\b(?: ?[:|.] ?|\n)(?:How [^\n.]{0,80}[\n.] ?)?(?P<words>[^\n.(]{10,300})", re.MULTILINE),
    re.compile(r"(?i)[“\"](?:\w+ )?Purpose[”\"] (?:means|shall mean|is) (?P<words>[^\n.;]{10,300})"),
    re.compile(
        r"\b(?:in connection with|for the purposes? of|in order to|(?:wish|desire|intend)e?s? to|relating to"
        r"|regarding) (?P<words>[^\n.;()]{10,300})\([^)\n]{0,40}(?:Purpose|Transaction|Project)"
    ),
    re.compile(
        r"(?i)\b(?:for the (?:sole )?purposes? of|in connection with|(?:wish|desire)e?s? to) "
        r"(?P<words>(?:evaluat|explor|discuss|a possible|a potential)[^\n.;(]{5,300})"
    ),
]
_OPENING = 6000


def of(review: Review) -> dict[str, str]:
    """The review's key terms, under the names of the case's columns."""
    return {
        "parties": " / ".join(review.facts.parties)[:500],
        "law": review.facts.governing_law or "",
        "covers": _whose_information(review),
        "stated_purpose": _purpose(review.document.text[:_OPENING]) if review.document else "",
        "findings": as_findings(finding.rule for finding in review.findings),
    }


def as_findings(rules: Iterable[str]) -> str:
    """The rules as one string, with a space on each side of each, so that a search matches only whole ids."""
    return f" {' '.join(sorted(set(rules)))} "


def _whose_information(review: Review) -> str:
    if review.facts.mutual is None or review.kind == "other":
        return ""
    bound = next((finding.binds for finding in review.findings if finding.rule == "one_way"), None)
    return (
        "both sides'"
        if review.facts.mutual
        else {"us": "only theirs", "them": "only ours"}.get(bound or "", "only one side's")
    )


def _purpose(text: str) -> str:
    found = next(filter(None, (pattern.search(text) for pattern in _PURPOSES)), None)
    return found["words"].strip(" ,|") if found else ""
