"""One point about a document."""

from math import inf
from typing import Literal

from pydantic import BaseModel

Severity = Literal["hard", "review", "note"]
SEVERITIES: tuple[Severity, ...] = ("hard", "review", "note")
UNVERIFIED = "Unverified: an AI model reported this, but its quote is not in the document."
Role = Literal["reader", "extractor", "analyzer", "adversary", "critic"]


class Positions(BaseModel):
    """Where a finding stands among its rule's positions, which are counted from 1."""

    count: int
    # The position to offer now. None once the counterparty has refused them all.
    to_offer: int | None = 1
    # The position that the clause's wording already meets, if any.
    met: int | None = None


class Finding(BaseModel):
    rule: str
    severity: Severity
    title: str
    explanation: str
    # The next step, in a submitter's words: "Ask for Delaware or New York."
    ask: str = ""
    # Contract wording that Legal would accept in its place.
    fallback: str = ""
    positions: Positions | None = None
    # Why nothing is asked of the counterparty: the playbook accepts it, though a lawyer must still see it; Legal
    # dropped it from an earlier version; or a returned version meets one of Legal's positions.
    settled: Literal["accepted", "dropped", "position"] | None = None
    # After the quote check this is `document.text[start:end]`, or None for something absent.
    quote: str | None = None
    start: int | None = None
    end: int | None = None
    # The very words of the quote that are objectionable, where they are only a part of it.
    words: str | None = None
    page: int | None = None
    section: str | None = None
    # Every clause that the finding rests on, the quoted one first.
    clause_ids: list[int] = []
    binds: Literal["us", "them", "both"] | None = None
    # For contracts: whether the rule only might apply, and the finding's rank by what it could cost us.
    doubtful: bool = False
    rank: int | None = None
    found_by: Role = "analyzer"
    # True when a model added it to what the embedded engine found.
    by_model: bool = False
    # False when a model gave a quote that is not in the document.
    verified: bool = True
    # A model's reason for thinking the finding wrong. Shown, and never acted on.
    dispute: str | None = None

    @property
    def where(self) -> str:
        """The finding's place as people read it: "§14, p. 3, binds us"."""
        parts = [
            self.section and f"§{self.section}",
            self.page and f"p. {self.page}",
            self.binds and f"binds {self.binds}",
        ]
        return ", ".join(part for part in parts if part)


class Combination(BaseModel):
    """Findings that are worse together than apart."""

    rules: list[str]
    explanation: str


def worst_first(findings: list[Finding]) -> list[Finding]:
    """Within a severity: what is wrong with the file, then what binds us, and last what binds only them."""

    def rank(finding: Finding) -> tuple[bool, int, bool, bool, float, int]:
        side = {"us": 0, "them": 2}.get(finding.binds or "", 1)
        severity, by_cost = SEVERITIES.index(finding.severity), finding.rank or inf
        return finding.doubtful, severity, bool(finding.settled), finding.found_by != "reader", by_cost, side

    return sorted(findings, key=rank)
