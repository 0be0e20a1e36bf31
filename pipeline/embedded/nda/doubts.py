"""Clauses that fire no rule and still don't read as ordinary NDA wording."""

from pipeline.embedded.nda.clause_types import RISKS
from pipeline.embedded.nda.harms import HARMS, harmful_words, likeliest_harm
from pipeline.embedded.nda.points import the_words
from pipeline.embedded.nda.rules import FIRES
from schemas.findings import Finding
from schemas.handoffs import Clause, MarkedSentence
from schemas.playbook import Playbook

_MOST_DOUBTS = 3
# More than are shown, since some may yet be quoted by a finding or turn out to be known wording.
_CANDIDATES = 20
_FEWEST_WORDS = 2
_CLOSE = 0.3


def doubt_of(clause: Clause) -> float:
    return clause.chance("risky", *RISKS)


def doubtful_clauses(clauses: list[Clause], findings: list[Finding], threshold: float) -> list[Clause]:
    """Most doubtful first, and a template's notes last."""
    explained = {clause_id for finding in findings for clause_id in finding.clause_ids}
    # Where a section already has a finding, its other sentences usually only spell that finding out.
    sections = {c.section for c in clauses if c.id in explained and c.section and c.chance(*RISKS) >= FIRES}
    doubtful = [
        clause
        for clause in clauses
        if doubt_of(clause) >= threshold
        and clause.id not in explained
        and (clause.chance("unusual") >= FIRES or clause.section not in sections)
        and clause.chance(*RISKS) < FIRES
    ]
    return sorted(doubtful, key=lambda clause: (clause.is_note, -doubt_of(clause)))


def doubt_findings(doubtful: list[Clause], playbook: Playbook, switched_off: dict[int, str]) -> list[Finding]:
    findings = []
    for clause in doubtful[:_MOST_DOUBTS]:
        finding, words = playbook.rule("unusual_clause").finding_at([clause]), harmful_words(clause)
        harm = HARMS.get(likeliest_harm(clause) or "")
        if section := switched_off.get(clause.id):
            finding.explanation = f"This may switch off section {section}, which holds a duty or a usual exception."
        elif words and harm and clause.chance("unusual") < FIRES:
            finding.explanation = f"{the_words(words)} are not usual here. They may {harm.effect}."
        elif suspected := _suspected_rule(clause, playbook):
            finding.explanation = f"This may be a case of “{suspected}” in unusual words, so a lawyer should read it."
        findings.append(finding.model_copy(update={"words": words}))
    return findings


def _suspected_rule(clause: Clause, playbook: Playbook) -> str | None:
    """The title of the rule that the clause comes close to firing."""
    chances = {name: clause.chance(name) for name in RISKS} | {"perpetual_term": clause.chance("endless")}
    close = [rule for rule in playbook.active_rules if chances.get(rule.id, 0.0) >= _CLOSE]
    return max(close, key=lambda rule: chances[rule.id]).title if close else None


def least_ordinary(clauses: list[Clause], findings: list[Finding], sides: dict[int, float]) -> list[MarkedSentence]:
    """`sides` holds, by clause id, the chance that it is one-sided."""
    explained = {clause_id for finding in findings for clause_id in finding.clause_ids[:1]}
    ranked = []
    for clause in clauses:
        meaning = clause.meaning
        if meaning and clause.id not in explained and len(clause.text.split()) >= _FEWEST_WORDS:
            doubt, side = doubt_of(clause), sides.get(clause.id, 0.0)
            words = clause.text[slice(*(meaning.one_sided_words if side > doubt else meaning.harmful_words))]
            ranked.append((max(doubt, side), MarkedSentence(**clause.cited().model_dump(), words=words)))
    return [sentence for _, sentence in sorted(ranked, key=lambda pair: -pair[0])[:_CANDIDATES]]
