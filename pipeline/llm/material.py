"""Everything that is shown to a model, built field by field and masked. Nothing else leaves the machine.

The playbook's asks and fallback wording are never included.
"""

from collections import Counter
from typing import Any

from pipeline.llm.masking import Mask
from pipeline.llm.prompts import Prompt, render
from pipeline.roles import Brief
from pipeline.terms.sides import our_party
from pipeline.text.clauses import lead_in_text
from schemas.findings import Finding
from schemas.handoffs import Clause, ClauseMap
from schemas.playbook import Playbook, Rule

Record = dict[str, Any]


def rules_for_models(playbook: Playbook) -> list[Rule]:
    """The active rules, and for an NDA `unusual_clause`. The other checks are about the file, which no model sees."""
    return playbook.active_rules + ([playbook.rule("unusual_clause")] if playbook.reads == "nda" else [])


def _described(rule: Rule) -> str:
    """A rule's description with Legal's limits, so that a model won't flag what is accepted. Never its positions."""
    if rule.required:
        return f"Fires only when no sentence says something like this: {rule.examples[0]}"
    accepted = rule.accept.in_words()
    return (rule.description or rule.title) + (f" Not a clause that plainly {accepted}." if accepted else "")


class Material:
    def __init__(self, clause_map: ClauseMap, company: tuple[str, ...]) -> None:
        self.clause_map = clause_map
        self.mask = Mask(clause_map, company)

    def prompt(self, name: str, brief: Brief) -> Prompt:
        us = our_party(self.clause_map.parties, brief.company)
        rules = [
            rule.model_copy(update={"description": self.mask.hide(_described(rule))})
            for rule in rules_for_models(brief.playbook)
        ]
        return render(name, playbook=brief.playbook, rules=rules, us=us and self.mask.hide(us.name))

    def clauses(self, clauses: list[Clause]) -> list[Record]:
        shown = {clause.id for clause in clauses}
        records = []
        for clause in clauses:
            lead_in = "" if clause.lead_in in shown else lead_in_text(clause, self.clause_map.clauses)
            optional = {
                "section": clause.section,
                "topic": self.clause_map.topics.get(clause.id),
                "note": "an unticked option or e-signing record" if clause.unticked else None,
                "continues": self.mask.hide(lead_in),
            }
            known = {name: value for name, value in optional.items() if value}
            records.append({"id": clause.id, **known, "text": self.mask.hide(clause.text)})
        return records

    def findings(self, findings: list[Finding]) -> list[Record]:
        return [
            {
                "number": number,
                "rule": finding.rule,
                "quote": finding.quote and self.mask.hide(finding.quote),
                "verified": finding.verified,
                "explanation": self.mask.hide(finding.explanation),
            }
            for number, finding in enumerate(findings)
        ]

    def facts(self) -> Record:
        facts = self.clause_map.facts
        known = facts.model_dump(include={"governing_law", "confidentiality_months", "mutual"})
        terms = [self.mask.hide(f"{term.kind}: {term.value}") for term in self.clause_map.key_terms]
        return known | {"parties": [self.mask.hide(name) for name in facts.parties], "key_terms": terms}

    def outline(self) -> Record:
        return {"clauses": len(self.clause_map.clauses), "by_topic": Counter(self.clause_map.topics.values())}
