"""Whom each rule's clauses cost. A rule such as a price rise always costs the same role."""

from collections.abc import Sequence

from pipeline.embedded.contract.grammar import stated_bearer
from pipeline.embedded.contract.topics import LIKELY, about, as_read, model_names, whole_text
from pipeline.embedded.models.commercial import BEARERS
from pipeline.terms.sides import Side, likely_bearer, side_of
from pipeline.text.words import Phrases, tokens
from schemas.handoffs import Clause, ClauseMap

_SURE_ENOUGH = 0.8
_COST_THE_CUSTOMER = (
    *("training_on_our_data", "wide_use_of_our_data", "price_uplift", "no_refunds"),
    *("suspension", "service_withdrawal", "no_warranty", "changes_by_posting"),
)
_BY_ROLE = dict.fromkeys(("breach_notice", "data_return", "source_code_escrow"), "provider") | dict.fromkeys(
    _COST_THE_CUSTOMER, "customer"
)
# A licence is the provider's to give, unless it is of something that a customer supplies.
_LICENCES = ("irrevocable_or_perpetual_license", "unlimited_all_you_can_eat_license")
_FROM_THE_CUSTOMER = Phrases(
    "feedback, suggest*, idea*, comment*, content, data, submi*, contribut*, customer material*, logo*, name, names"
)


def sides_of(rule: str, chosen: list[Clause], clause_map: ClauseMap, company: Sequence[str]) -> dict[int, Side | None]:
    """By clause id."""
    bearers = {clause.id: _bearer(rule, clause, clause_map) for clause in chosen}
    # A sentence whose side is unclear makes the same point as the one before it, or else the one after.
    for step in (1, -1):
        for at in sorted(bearers)[::step]:
            bearers[at] = bearers.get(at - step) if bearers[at] is None else bearers[at]
    return {at: None if bearer is None else side_of(bearer, clause_map, company) for at, bearer in bearers.items()}


def _bearer(rule: str, clause: Clause, clause_map: ClauseMap) -> int | None:
    if rule == "auto_renewal":
        return BEARERS.index("both")
    burden = [about(clause, name) for name in BEARERS]
    has_roles = any(party.role for party in clause_map.parties)
    if rule in _BY_ROLE and has_roles:
        return BEARERS.index(_BY_ROLE[rule])
    text = whole_text(clause, clause_map.clauses)
    if stated := stated_bearer(rule, as_read(text, model_names(clause_map))):
        return BEARERS.index(stated)
    if rule in _LICENCES and has_roles and not _FROM_THE_CUSTOMER.among(tokens(text)):
        return BEARERS.index("provider")
    if rule == "uncapped_liability" and about(clause, "cap", "no_damages") >= LIKELY:
        # The sentence's burden is that of its limit, and an exception costs whoever the limit protects.
        burden[:2] = reversed(burden[:2])
    return likely_bearer(burden, _SURE_ENOUGH)
