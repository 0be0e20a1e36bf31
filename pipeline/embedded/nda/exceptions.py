"""Apply the exceptions that a playbook makes to a rule's answer: its limits, and which side is burdened."""

from collections.abc import Sequence

from pipeline.embedded.nda.clause_types import DUTIES, EXCEPTIONS
from pipeline.embedded.nda.limits import beyond_limits
from pipeline.embedded.nda.rules import Answer
from pipeline.terms.direction import recipient
from pipeline.terms.sides import party_names, side_of
from schemas.handoffs import ClauseMap
from schemas.playbook import Rule
from schemas.protections import PROTECTIONS

# These rules are about the whole NDA, so no one clause shows whom they cost. In a one-way NDA the roles do.
_COST_THE_RECIPIENT = ("perpetual_term", "long_term", *(PROTECTIONS[name].rule for name in EXCEPTIONS))
_COST_THE_DISCLOSER = ("short_term", *(PROTECTIONS[name].rule for name in DUTIES))


def within_limits(rule: Rule, answer: Answer, clause_map: ClauseMap) -> Answer:
    """The answer is excepted if the rule accepts all of its clauses. Otherwise one beyond the limits comes first."""
    beyond = beyond_limits(rule, answer.clauses, clause_map)
    clauses = beyond + [clause for clause in answer.clauses if clause not in beyond]
    return answer._replace(clauses=clauses, excepted=answer.excepted or bool(clauses and not beyond))


def with_exceptions(rule: Rule, answer: Answer, clause_map: ClauseMap, company: Sequence[str]) -> Answer:
    answer = within_limits(rule, answer, clause_map)
    if clause_map.facts.mutual is not False or rule.id not in (*_COST_THE_RECIPIENT, *_COST_THE_DISCLOSER):
        return answer
    bound = recipient(clause_map.clauses, party_names(clause_map))
    if rule.id in _COST_THE_RECIPIENT:
        return answer._replace(bearer=bound)
    we_only_receive = bound is not None and side_of(bound, clause_map, company) == "us"
    return answer._replace(excepted=answer.excepted or (rule.only_if_binds_us and we_only_receive))
