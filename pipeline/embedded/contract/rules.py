"""Answer each rule of a contract playbook from typed clauses."""

from collections.abc import Sequence

from pipeline.embedded.contract.classify import FACT_TYPES
from pipeline.embedded.contract.phrases import phrase_types
from pipeline.embedded.contract.regions import sends_us_abroad
from pipeline.embedded.contract.topics import FIRM, NEW_RULES, about, likeliest
from pipeline.embedded.nda.rules import FIRES, Answer, answer_law
from pipeline.terms.sides import our_place
from schemas.handoffs import Clause, ClauseMap, Facts
from schemas.playbook import Playbook

# Each of these rules fires when no clause has any of the types beside it.
PROTECTIONS = {
    "missing_liability_cap": ("cap_on_liability", "liability_limit", "about_no_damages"),
    "missing_termination_right": ("termination_for_convenience", "termination_right", "about_termination"),
    "missing_confidentiality": ("confidentiality",),
    "missing_force_majeure": ("force_majeure",),
}
_MIGHT_BE = 0.25


def categories() -> list[str]:
    """CUAD's yes-or-no categories."""
    return [name for name in phrase_types("trained") if name not in FACT_TYPES]


def typed_rules() -> list[str]:
    """The rules that fire when a clause has the type of the same name."""
    return [*categories(), "indemnification", "auto_renewal", *NEW_RULES]


def answer_contract_rules(clause_map: ClauseMap, playbook: Playbook, company: Sequence[str] = ()) -> dict[str, Answer]:
    clauses = clause_map.clauses
    answers = {rule: _present(rule, clauses) for rule in typed_rules()}
    answers["auto_renewal"] = answers["auto_renewal"]._replace(explanation=_renewal(clause_map.facts))
    for rule, types in PROTECTIONS.items():
        # A clause that only might be the protection does not excuse its absence.
        best = max(_present(name, clauses).chance for name in types)
        answers[rule] = Answer(1 - best if best >= FIRM else max(1 - best, FIRES), [])
    if _is_free_to_leave(clause_map):
        answers["missing_termination_right"] = Answer(0.0, [])
    us = our_place(clause_map.parties, company)
    if us is not None and clause_map.parties[us].role == "customer":
        # It is the provider that such a clause would excuse.
        answers["missing_force_majeure"] = Answer(0.0, [])
    return answers | _law(clauses, playbook) | _data_protections(clause_map, us)


def _law(clauses: list[Clause], playbook: Playbook) -> dict[str, Answer]:
    answers = answer_law(clauses, playbook)
    abroad = answers["non_us_jurisdiction"]
    ours = [clause for clause in abroad.clauses if sends_us_abroad(clause.text)]
    return answers | {"non_us_jurisdiction": abroad._replace(clauses=ours) if ours else Answer(0.0, [])}


def _is_free_to_leave(clause_map: ClauseMap) -> bool:
    """Online terms with no term, renewal or payments hold their customer to nothing that it would need to end."""
    is_online = any(party.role == "customer" and not party.is_named for party in clause_map.parties)
    return is_online and not likeliest(clause_map.clauses, "term", "renewal", "payment", "no_refund")


def _data_protections(clause_map: ClauseMap, us: int | None) -> dict[str, Answer]:
    """Only a customer whose data the provider will hold is worse off without these."""
    clauses = clause_map.clauses
    losing = likeliest(clauses, "data_loss")
    holds_our_data = us == 1 and clause_map.parties[us].role and (losing or likeliest(clauses, "data_use"))
    refusing = [clause for clause in likeliest(clauses, "breach_notice") if about(clause, "denial") >= FIRES]

    def is_given(topic: str) -> bool:
        """Saying that a protection is absent needs more certainty than missing it does."""
        return any(about(clause, topic) >= _MIGHT_BE and about(clause, "denial") < FIRES for clause in clauses)

    return {
        f"missing_{rule}": Answer(FIRM if holds_our_data and not is_given(rule) else 0.0, quoted[:1])
        for rule, quoted in (("breach_notice", refusing), ("data_return", losing))
    }


def _present(name: str, clauses: list[Clause]) -> Answer:
    typed = sorted((clause for clause in clauses if name in clause.types), key=lambda clause: -clause.types[name])
    return Answer(typed[0].types[name] if typed else 0.0, [clause for clause in typed if clause.types[name] >= FIRES])


def _renewal(facts: Facts) -> str | None:
    if not (notice := facts.notice_period_to_terminate_renewal):
        return None
    period = f" for {facts.renewal_term}" if facts.renewal_term else ""
    deadline = f" The first deadline is about {facts.renewal_notice_deadline}." if facts.renewal_notice_deadline else ""
    return f"It renews{period} unless notice is given {notice} before the term ends.{deadline}"
