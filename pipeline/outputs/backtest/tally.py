"""Gather reviews into the results of a backtest, keeping only what its report shows."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pipeline.embedded.nda.clause_types import DUTIES, EXCEPTIONS
from pipeline.outputs.backtest.labels import Label
from pipeline.outputs.backtest.scores import Outcome, Scores, score
from schemas.findings import Finding
from schemas.playbook import Playbook, Rule
from schemas.protections import PROTECTIONS
from schemas.review import Review, Route

_CONTEXT = 320
# Below this chance, a clause is too unlike a rule's wording to be worth showing.
_RESEMBLES = 0.02
# The clause types behind each rule that has no clause type of its own.
_DECIDED_ON = {
    "perpetual_term": ("endless", "survives_open", "term_duty", "term_agreement"),
    "long_term": ("term_duty", "term_agreement"),
    "non_us_jurisdiction": ("law", "forum"),
    "missing_governing_law": ("law",),
    "one_way": ("both_sides", "one_sided"),
} | {PROTECTIONS[name].rule: (name,) for name in (*DUTIES, *EXCEPTIONS)}


class Excerpt(NamedTuple):
    before: str
    quote: str
    after: str
    place: str


class Disagreement(NamedTuple):
    what: Literal["missed", "false alarm", "held back"]
    rule: Rule
    explanation: str
    # The quoted clause or, where nothing was quoted, the one that came closest.
    excerpt: Excerpt | None
    quoted: bool


class Result(NamedTuple):
    name: str
    route: Route
    reason: str | None
    unread: bool
    titles: list[str]
    label: Label | None
    outcome: Outcome | None
    disagreements: list[Disagreement]


@dataclass
class ModelUse:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass
class Tally:
    playbook: Playbook
    results: list[Result] = field(default_factory=list)
    # By role and model.
    usage: dict[tuple[str, str], ModelUse] = field(default_factory=dict)
    fallbacks: int = 0
    engine_version: str = ""

    def add(self, name: str, reviews: list[Review], label: Label | None) -> None:
        """An email or archive has several reviews, worst first. Only that one is scored, but all use tokens."""
        review = reviews[0]
        outcome = self._outcome(name, review, label) if label else None
        disagreements = self._disagreements(review, outcome) if outcome else []
        titles = list(dict.fromkeys(finding.title for finding in review.findings))
        unread = review.unread or review.route == "rejected"
        self.results.append(Result(name, review.route, review.reason, unread, titles, label, outcome, disagreements))
        self.engine_version = review.engine_version
        handoffs = [handoff for each in reviews for handoff in each.handoffs.in_order()]
        self.fallbacks += any(handoff.fell_back for handoff in handoffs)
        for call in (call for handoff in handoffs for call in handoff.calls):
            use = self.usage.setdefault((call.role, f"{call.provider}:{call.model}"), ModelUse())
            use.calls += 1
            use.input_tokens += call.input_tokens
            use.output_tokens += call.output_tokens

    @property
    def outcomes(self) -> list[Outcome]:
        return [result.outcome for result in self.results if result.outcome]

    @property
    def routes(self) -> Counter[Route]:
        return Counter(result.route for result in self.results)

    def scores(self) -> Scores:
        hard = [rule.id for rule in self.playbook.active_rules if rule.severity == "hard"]
        return score(self.outcomes, self._rule_ids, hard)

    def disputed(self) -> list[Result]:
        """Unsafe clears first, then the documents with most misses."""
        ranked = [
            (outcome.is_unsafe_clear, sum(each.what == "missed" for each in result.disagreements), result)
            for result in self.results
            if (outcome := result.outcome)
            and (
                result.disagreements or outcome.is_unsafe_clear or (outcome.is_standard and result.route != "standard")
            )
        ]
        return [result for *_, result in sorted(ranked, key=lambda entry: entry[:2], reverse=True)]

    @property
    def _rule_ids(self) -> list[str]:
        return [rule.id for rule in self.playbook.active_rules]

    def _outcome(self, name: str, review: Review, label: Label) -> Outcome:
        switched_off = {rule.id for rule in self.playbook.rules if not rule.enabled}
        # To a contract playbook every document is "other", and all of them count.
        kind = label.kind if self.playbook.reads == "nda" else None
        reported = frozenset(finding.rule for finding in review.findings)
        return Outcome(name, review.route, reported, (label.rules or frozenset()) - switched_off, label.unsure, kind)

    def _disagreements(self, review: Review, outcome: Outcome) -> list[Disagreement]:
        missed, false_alarms = outcome.missed(self._rule_ids), outcome.false_alarms(self._rule_ids)
        found = [
            Disagreement("missed", rule, "", _closest(review, rule.id), quoted=False)
            for rule in self.playbook.rules
            if rule.id in missed
        ]
        checks = {check.id for check in self.playbook.checks}
        for finding in review.findings:
            if finding.rule in false_alarms:
                found.append(self._about(finding, review, "false alarm"))
            elif finding.rule in checks and outcome.is_standard:
                found.append(self._about(finding, review, "held back"))
        return found

    def _about(self, finding: Finding, review: Review, what: Literal["false alarm", "held back"]) -> Disagreement:
        rule = self.playbook.rule(finding.rule)
        if finding.start is None or finding.end is None:
            return Disagreement(what, rule, finding.explanation, _closest(review, rule.id), quoted=False)
        excerpt = _excerpt(review, finding.start, finding.end, finding.section)
        return Disagreement(what, rule, finding.explanation, excerpt, quoted=True)


def _closest(review: Review, rule_id: str) -> Excerpt | None:
    clauses = review.handoffs.clause_map.clauses if review.handoffs.clause_map else []
    types = _DECIDED_ON.get(rule_id, (rule_id,))
    chances = [max(clause.types.get(name, 0.0) for name in types) for clause in clauses]
    if max(chances, default=0.0) < _RESEMBLES:
        return None
    clause = clauses[chances.index(max(chances))]
    return _excerpt(review, clause.start, clause.end, clause.section)


def _excerpt(review: Review, start: int, end: int, section: str | None) -> Excerpt | None:
    if review.document is None:
        return None
    text, page = review.document.text, review.document.page_at(start)
    before = text[:start] if start <= _CONTEXT else "…" + text[start - _CONTEXT : start].partition(" ")[2]
    after = text[end:] if len(text) - end <= _CONTEXT else text[end : end + _CONTEXT].rpartition(" ")[0] + "…"
    place = ", ".join(filter(None, [f"§{section}" if section else "", f"p. {page}" if page else ""]))
    return Excerpt(before, text[start:end], after, place)
