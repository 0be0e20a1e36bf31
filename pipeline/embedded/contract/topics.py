"""Read the terms that CUAD has no category for, and check those that it has against present-day wording."""

import re
from collections.abc import Callable, Sequence

from pipeline.embedded.contract import wording
from pipeline.embedded.contract.classify import FACT_TYPES
from pipeline.embedded.contract.regions import for_others
from pipeline.embedded.models.commercial import BEARERS, NAMES, read_topics
from pipeline.embedded.nda.stance import Stance, stance, subject_words
from pipeline.terms.renaming import rename
from pipeline.terms.sides import party_names
from pipeline.text.clauses import lead_in_text, without_number
from pipeline.text.words import Phrases, tokens
from schemas.handoffs import Clause, ClauseMap, Party

LIKELY = 0.5
# Under this a point is worth a lawyer's glance, but is too often wrong to be stated as a fact.
FIRM = 0.9
# A rule's type at this chance or more came from this model, and is quoted before one from CUAD's.
LEADS = 0.99
# The topic of a clause that is no term of our deal: it is for a free trial, for consumers or for customers abroad.
ASIDE = "aside"

_MOST_REREAD = 60
_SOMETHING, _DOUBTFUL, _SECOND_BEST = 0.1, 0.6, 0.7
_QUOTED_BY_RANK = ("cap", "changes", "term", "termination", "at_will", "no_warranty")
_LONGEST_FIELD = 60
# "No third-party beneficiaries except the affiliates" does name some.
_BUT = Phrases("except, other than, save as, save for")
_WHOSE = re.compile(r"\by?our\b")
_POSSESSIVE = re.compile(r"['’]s\b", re.IGNORECASE)
# Each of these topics fires the rule beside it.
_FIRES = {
    "renewal": "auto_renewal",
    "indemnity": "indemnification",
    "cap": "cap_on_liability",
    "cap_exception": "uncapped_liability",
    "at_will": "termination_for_convenience",
    "ip_transfer": "ip_ownership_assignment",
    "non_compete": "non_compete",
    "exclusive": "exclusivity",
    "exit_fee": "liquidated_damages",
    "minimum": "minimum_commitment",
    "audit": "audit_rights",
}
# These rules have no other way to fire.
_ONLY_FIRES = {
    "uplift": "price_uplift",
    "no_refund": "no_refunds",
    "training": "training_on_our_data",
    "wide_data_use": "wide_use_of_our_data",
    "changes": "changes_by_posting",
    "suspension": "suspension",
    "discontinue": "service_withdrawal",
    "no_warranty": "no_warranty",
    "arbitration": "binding_arbitration",
    "breach_notice": "breach_notice",
    "data_return": "data_return",
}
NEW_RULES = tuple(_ONLY_FIRES.values())
# CUAD's model knows these better, so the topic must be surer before it adds to what that model found.
_KNOWN_FROM_CUAD = ("ip_transfer", "non_compete", "exclusive", "exit_fee", "minimum", "audit")
# A clause on one of these topics looks like the rules beside it, and is none of them.
_MISTAKEN_FOR: dict[str, tuple[str, ...]] = {
    "uplift": ("revenue_profit_sharing", "minimum_commitment", "volume_restriction"),
    "price": ("volume_restriction",),
    "denial": (
        *("third_party_beneficiary", "exclusivity", "non_compete", "minimum_commitment", "ip_ownership_assignment"),
        *("license_grant", "revenue_profit_sharing", "liquidated_damages", "audit_rights", "no_solicit_of_employees"),
        *("indemnification", "auto_renewal", "termination_for_convenience", *NEW_RULES),
    ),
}
_LESS_THAN_IT_LOOKS: dict[str, Callable[[str], bool]] = {
    "uncapped_liability": lambda text: wording.only_restates_the_law(text) or wording.lifts_no_limit(text),
    "termination_for_convenience": wording.cuts_nothing_short,
    "changes_by_posting": wording.needs_both_parties,
    "wide_use_of_our_data": wording.only_for_the_service,
    "training_on_our_data": lambda text: stance(text, subject_words("train")) is Stance.DENIES,
}


def add_topics(clauses: list[Clause], parties: Sequence[Party], may_fire: frozenset[str]) -> None:
    """Adds to each clause's types. `may_fire` holds the types that are rules."""
    names, not_ours = model_names(ClauseMap(clauses=clauses, parties=list(parties))), for_others(clauses)
    stating = [clause for clause in clauses if not clause.unticked and not is_title(clause)]
    texts = [as_read(whole_text(clause, clauses), names) for clause in stating]
    headings = [clause.heading or "" for clause in stating]
    firm = [at for at, c in enumerate(stating) if c.types and c.chance(*may_fire, *FACT_TYPES) >= FIRM]
    firm.sort(key=lambda at: -stating[at].chance(*_FIRES.values()))
    for clause, text, read in zip(stating, texts, read_topics(texts, headings, firm[:_MOST_REREAD]), strict=True):
        chances = _borne_out(read, text)
        # A list's opening may give a right whose grounds come only in its items.
        if "at_will" in chances and wording.needs_a_cause(" ".join([text, *_items(clause, clauses)])):
            del chances["at_will"]
        if clause.id in not_ours:
            for name in clause.types.keys() - may_fire:
                del clause.types[name]
        if clause.id in not_ours or chances.get("trial", 0) >= LIKELY:
            chances = {"routine": 1.0, ASIDE: 1.0}
        clause.types |= {f"about_{name}": chance for name, chance in chances.items()}
        if read or clause.id in not_ours:
            _settle_rules(clause, may_fire)


def model_names(clause_map: ClauseMap) -> dict[str, str]:
    return {spelling: NAMES[at] for spelling, at in party_names(clause_map).items()}


def about(clause: Clause, *topics: str) -> float:
    return clause.chance(*(f"about_{topic}" for topic in topics))


def likeliest(clauses: list[Clause], *topics: str) -> list[Clause]:
    return sorted((c for c in clauses if about(c, *topics) >= LIKELY), key=lambda clause: -about(clause, *topics))


def label_of(clause: Clause, clauses: list[Clause]) -> Clause | None:
    """A form may put a field's name on one line, and its value on the next."""
    above = clauses[clause.id - 1] if clause.id else None
    is_value = len(clause.text) <= _LONGEST_FIELD and any(map(str.isdigit, without_number(clause.text)))
    is_label = above and above.is_heading and not any(map(str.isdigit, above.text))
    return above if is_value and is_label and ":" not in clause.text else None


def whole_text(clause: Clause, clauses: list[Clause]) -> str:
    """The clause with the words that it completes."""
    label = label_of(clause, clauses)
    before = label.text if label else lead_in_text(clause, clauses)[-120:]
    return f"{before} {without_number(clause.text)}".strip()


def _items(clause: Clause, clauses: list[Clause]) -> list[str]:
    return [each.text for each in clauses[clause.id + 1 : clause.id + 4] if each.lead_in == clause.id]


def _borne_out(read: dict[str, float], text: str) -> dict[str, float]:
    """Drops a topic that the words can't be about. A right that one party alone has is the other's burden."""
    chances = {name: chance for name, chance in read.items() if wording.could_be(name, text)}
    if wording.lifts_no_limit(text):
        chances.pop("cap_exception", None)
    # Sure sentences tie, so the first is quoted: a contract states its general rule before the special cases.
    most = _SECOND_BEST if wording.is_secondary(text) else FIRM
    chances |= {name: min(chance, most) for name, chance in chances.items() if name in _QUOTED_BY_RANK}
    holder = wording.who_may_act(text) if chances.get("termination", 0) >= LIKELY else None
    return chances | {name: float(name not in (holder, "both")) for name in BEARERS} if holder else chances


def as_read(text: str, names: dict[str, str]) -> str:
    """With the parties under the model's names, and "your data", "Customer's data" and "Customer Data" alike."""
    return _POSSESSIVE.sub("", _WHOSE.sub(lambda word: names.get(word[0], word[0]), rename(text, names).text))


def is_title(clause: Clause) -> bool:
    """A form's field looks like a heading too, but has a value."""
    return clause.is_heading and not any(mark in without_number(clause.text)[:-1] for mark in ":|0123456789")


def _settle_rules(clause: Clause, may_fire: frozenset[str]) -> None:
    types = clause.types
    for topic, rule in (_FIRES | _ONLY_FIRES).items():
        chance = about(clause, topic)
        if chance >= (FIRM if topic in _KNOWN_FROM_CUAD else LIKELY):
            types[rule] = LEADS + chance * 0.009
        elif topic == "cap" and about(clause, "no_damages") >= LIKELY:
            types[rule] = LEADS - (1 - about(clause, "no_damages")) / 100
        elif rule in types:
            # A finding is firm only where this model, which knows present-day wording, sees something in it too.
            types[rule] = min(types[rule], LEADS - 0.01 if chance >= _SOMETHING else _DOUBTFUL)
    for topic, rules in _MISTAKEN_FOR.items():
        if about(clause, topic) >= LIKELY:
            for mistaken in rules:
                if mistaken != "third_party_beneficiary" or not _BUT.among(tokens(clause.text)):
                    types.pop(mistaken, None)
    for rule, is_less in _LESS_THAN_IT_LOOKS.items():
        if rule in types and is_less(clause.text):
            types[rule] = min(types[rule], _DOUBTFUL)
    # What every provider asks, such as a licence to feedback or a ban on copying the product, is no firm finding.
    if about(clause, "routine") >= max(LIKELY, about(clause, *(_FIRES | _ONLY_FIRES).keys() - {"cap_exception"})):
        types |= {rule: min(types[rule], _DOUBTFUL) for rule in may_fire & types.keys()}
