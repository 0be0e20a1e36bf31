"""A point to raise, and the ways of raising it."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from governance.policy.playbook import load_playbook
from pipeline.outputs.redline.paper import Paper, Span
from pipeline.outputs.redline.wording import Wording, wording_for
from pipeline.text.durations import find_durations
from schemas.findings import Finding
from schemas.handoffs import Clause, Party
from schemas.playbook import Playbook
from schemas.redline import Edit


class Fix(NamedTuple):
    # Empty for a comment.
    edits: list[Edit]
    # What the counterparty is told. It describes these edits, and no others.
    request: str
    # Completes "They agreed to".
    gist: str = ""
    # Where a comment stands, if not on the finding's quote.
    place: Span | None = None


# For a point that is too doubtful or too vague to put to the counterparty. The sender is told of it instead.
NO_ASK = Fix([], "")


@dataclass
class Point:
    """The findings that one ask answers."""

    findings: list[Finding]
    paper: Paper
    playbook: Playbook
    parties: list[Party]

    @property
    def first(self) -> Finding:
        return self.findings[0]

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(finding.rule for finding in self.findings))

    @property
    def words(self) -> Wording:
        return wording_for(self.first.rule)

    @property
    def clauses(self) -> list[Clause]:
        return [c for c in self.paper.clauses if any(c.id in finding.clause_ids for finding in self.findings)]

    @property
    def fallback(self) -> str:
        return self.paper.in_own_terms(self.first.fallback)

    @property
    def months(self) -> int:
        """The period that we ask for."""
        named = [round(period.months) for period in find_durations(self.first.fallback)[:1]]
        return min([self.playbook.max_months, *named])

    def proposal(self, opening: str) -> Fix:
        """The comment that stands in for an edit."""
        return Fix([], f"{opening} We propose: “{self.fallback}”" if self.fallback else opening)


def is_legals_own(finding: Finding) -> bool:
    """Legal's own wording goes into a redline as it is. Ours may be fitted to the paper."""
    return bool(finding.fallback) and finding.fallback not in _shipped_wordings()


@cache
def _shipped_wordings() -> frozenset[str]:
    return frozenset(rule.fallback for rule in load_playbook().rules)
