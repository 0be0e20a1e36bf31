"""The result of reading one file."""

from typing import Any, Literal

from pydantic import BaseModel

from schemas.comparison import FormMatch
from schemas.document import Document
from schemas.findings import Combination, Finding, worst_first
from schemas.handoffs import Cited, Facts, Handoffs, MarkedSentence, Provision
from schemas.wording import NearlyKnown

Route = Literal["rejected", "standard", "review", "escalate"]
ROUTES: tuple[Route, ...] = ("rejected", "standard", "review", "escalate")
Kind = Literal["commercial", "transaction", "employment", "other"]


def months_in_words(months: int) -> str:
    count, unit = (months // 12, "year") if months % 12 == 0 else (months, "month")
    return f"{count} {unit}{'s' * (count != 1)}"


class TermLine(BaseModel):
    """One subject of a contract's term sheet. With neither a value nor a quote, it was not found."""

    id: str
    title: str
    value: str | None = None
    quotes: list[Cited] = []


class Review(BaseModel):
    file: str
    route: Route
    # What to do about a rejected file, or why one goes to Legal beyond its findings.
    reason: str | None = None
    kind: Kind | None = None
    confidence: float | None = None
    facts: Facts = Facts()
    # The entry of `facts.parties` that is us, when exactly one is.
    our_party: str | None = None
    # Only for a contract that is no NDA.
    term_sheet: list[TermLine] = []
    findings: list[Finding] = []
    combinations: list[Combination] = []
    # For each protection that the NDA gives, the sentence that gives it.
    protections: dict[str, Cited] = {}
    # Up to five sentences that raised no finding and are the least ordinary, most doubtful first.
    worth_a_look: list[MarkedSentence] = []
    # How many sentences are not wording that Legal has approved before. None when there was no record to ask.
    new_sentences: int | None = None
    nearly_known: list[NearlyKnown] = []
    provisions: dict[str, Provision] = {}
    # True when no role saw the text: a missing program, a time-out or our own fault.
    unread: bool = False
    playbook: str = ""
    playbook_version: str = ""
    engine_version: str = ""
    # Set when the file is one of Legal's registered templates.
    form: FormMatch | None = None
    # For a cover page that came without its standard terms: their name.
    missing_terms: str | None = None
    document: Document | None = None
    handoffs: Handoffs = Handoffs()
    # The keys of the sentences that are known wording.
    wording_keys: list[str] = []

    def public(self) -> dict[str, Any]:
        """The fields of `firstread review --json`."""
        return self.model_dump(mode="json", exclude={"document", "handoffs", "wording_keys"})

    def with_nearest(self, known: dict[str, str]) -> "Review":
        """A copy in which each nearly known sentence is paired with the known one that it resembles."""
        near = [each.model_copy(update={"known": known.get(each.wording, "")}) for each in self.nearly_known]
        return self.model_copy(update={"nearly_known": near})

    def firm_findings(self) -> list[Finding]:
        """The findings that are not doubtful, worst first, in the order that the marked-up copy numbers them."""
        return [finding for finding in worst_first(self.findings) if not finding.doubtful]

    def doubtful_count(self) -> str | None:
        count = sum(finding.doubtful for finding in self.findings)
        return f"{count} doubtful {'passage is' if count == 1 else 'passages are'} left out here" if count else None

    def summary(self) -> list[str]:
        """Who, which way, under what law and for how long, in a few words each."""
        facts = self.facts
        others = [party for party in facts.parties if party != self.our_party][:3]
        endless = any(finding.rule == "perpetual_term" for finding in self.findings)
        months = facts.confidentiality_months
        phrases = [
            facts.document_name,
            " ⇄ ".join(others + ["us"] * bool(self.our_party)),
            {True: "mutual", False: "one-way", None: None}[facts.mutual],
            facts.governing_law and f"{facts.governing_law.removesuffix(' law')} law",
            "no end date" if endless else months_in_words(months) if months else facts.term,
            {None: None, "perpetual": "no end date"}.get(facts.expiration_date, f"ends {facts.expiration_date}"),
            facts.renewal_term and f"renews for {facts.renewal_term}",
            facts.renewal_notice_deadline and f"renewal notice by {facts.renewal_notice_deadline}",
        ]
        return [phrase for phrase in phrases if phrase]

    def clause_outcomes(self) -> dict[int, list[str]]:
        """For every clause, the rules that it fired. An empty list means none."""
        clauses = self.handoffs.clause_map.clauses if self.handoffs.clause_map else []
        return {c.id: [f.rule for f in self.findings if c.id in f.clause_ids] for c in clauses}
