"""Answer each rule of an NDA playbook from typed clauses."""

from collections.abc import Sequence
from typing import NamedTuple

from governance.policy.legal_systems import is_accepted
from pipeline.embedded.nda.clause_types import DUTIES, EXCEPTIONS, RISKS
from pipeline.embedded.nda.points import Point, harmful_points
from pipeline.embedded.nda.shortlist import is_read_whole
from pipeline.terms.conflicts import find_conflicts
from pipeline.terms.direction import duty_clauses, one_way_clauses, recipient
from pipeline.terms.duty import Duty, can_end_early, ends_at_will, read_duty
from pipeline.terms.law import read_law
from pipeline.terms.protections import best_proof
from pipeline.terms.sides import our_party, party_names
from pipeline.text.durations import find_durations
from schemas.handoffs import Cited, Clause, ClauseMap
from schemas.playbook import Playbook
from schemas.protections import PROTECTIONS
from schemas.review import months_in_words

FIRES = 0.5
_SURE, _UNLIKELY = 0.98, 0.002
_BENEFIT_OF_DOUBT = 4


class Answer(NamedTuple):
    chance: float
    # The clauses behind it, the one to quote first. Empty for something absent.
    clauses: list[Clause]
    # Replaces the rule's usual explanation, to say what was found.
    explanation: str | None = None
    # The playbook makes an exception, which softens a hard rule to review.
    excepted: bool = False
    # Where a rule fires on separate passages, each of which gets a finding of its own.
    points: Sequence[Point] = ()
    # The place among the parties of the one that it burdens, where the whole NDA shows that.
    bearer: int | None = None


def answer_rules(clause_map: ClauseMap, playbook: Playbook, company: Sequence[str] = ()) -> dict[str, Answer]:
    clauses = clause_map.clauses
    duty = read_duty(clauses, clause_map.facts.effective_date)
    answers = {rule: _present(rule, clauses) for rule in RISKS}
    answers |= {PROTECTIONS[name].rule: _absent(name, clauses) for name in (*DUTIES, *EXCEPTIONS)}
    points = harmful_points(clause_map)
    points["short_term"] = _too_short(duty, clauses, playbook.min_months) or _uncounted(points["short_term"], duty)
    conflicts = find_conflicts(clauses, clause_map.facts.effective_date)
    points["inconsistent_terms"] = [
        *(Point(_SURE, each.clauses[0], each.words, each.explanation) for each in conflicts),
        *(p for p in points["inconsistent_terms"] if not any(p.clause in each.clauses for each in conflicts)),
    ]
    answers |= {rule: Answer(some[0].chance if some else _UNLIKELY, [], points=some) for rule, some in points.items()}
    return answers | _term(duty, playbook) | answer_law(clauses, playbook) | {"one_way": _one_way(clause_map, company)}


def proofs(clause_map: ClauseMap) -> dict[str, Cited]:
    """The sentence that gives each protection, for those that are given."""
    clauses = clause_map.clauses
    found = {name: best_proof(name, clauses) for name in (*DUTIES, *EXCEPTIONS)}
    given = {name: clause for name, (chance, clause) in found.items() if chance > 1 - FIRES}
    duty, law = read_duty(clauses, clause_map.facts.effective_date), read_law(clauses).governing
    given["term"] = duty.clauses[0] if duty.months is not None and duty.clauses else None
    given["law"] = law.clause if law else None
    return {name: clause.cited() for name, clause in given.items() if clause}


def _present(rule: str, clauses: list[Clause]) -> Answer:
    scored = sorted(((c.types[rule], c) for c in clauses if rule in c.types), key=lambda pair: -pair[0])
    return Answer(scored[0][0] if scored else 0.0, [clause for chance, clause in scored if chance >= FIRES])


def _absent(protection: str, clauses: list[Clause]) -> Answer:
    """Nearly every NDA states its two duties. So in one that goes to Legal anyway, a faint sign of one is believed."""
    chance = 1 - best_proof(protection, clauses)[0]
    return Answer(chance**_BENEFIT_OF_DOUBT if protection in DUTIES and not is_read_whole(clauses) else chance, [])


def _term(duty: Duty, playbook: Playbook) -> dict[str, Answer]:
    unstated = None if duty.clauses else "No end date is stated, so the duty of confidence would never end."
    long_term = Answer(_UNLIKELY, [])
    if duty.months and duty.months > playbook.max_months:
        lasts = f"The duty of confidence lasts {months_in_words(duty.months)}{' in all' * (len(duty.clauses) > 1)}"
        long_term = Answer(_SURE, duty.clauses, f"{lasts}. We accept up to {months_in_words(playbook.max_months)}.")
    return {"perpetual_term": Answer(duty.endless, duty.clauses, unstated), "long_term": long_term}


def _too_short(duty: Duty, clauses: list[Clause], shortest: int) -> list[Point]:
    if duty.months is None:
        return []
    wanted = f"We ask for at least {months_in_words(shortest)}."
    if duty.months < shortest:
        return [Point(_SURE, duty.clauses[0], None, f"The duty of confidence lasts {_only(duty.months)}. {wanted}")]
    if duty.tail and round(duty.tail.months) < shortest and can_end_early(duty, clauses):
        lasts = f"The NDA can be ended early, and the duty of confidence then lasts {_only(duty.tail.months)}."
        return [Point(0.8, duty.tail.clause, None, f"{lasts} {wanted}")]
    if clause := ends_at_will(duty, clauses):
        explanation = "The NDA can be ended at will, and nothing says that the duty of confidence goes on afterwards."
        return [Point(0.8, clause, None, explanation)]
    return []


def _only(months: float) -> str:
    return f"only {months_in_words(round(months))}" if months >= 1 else "less than a month"


def _uncounted(points: list[Point], duty: Duty) -> list[Point]:
    """The model sees each period alone. A short one is harmless when it is one part of a duty that is long enough."""
    counted = [
        p for p in points if len(duty.clauses) > 1 and p.clause in duty.clauses and find_durations(p.words or "")
    ]
    return [*(point for point in points if point not in counted), *(point._replace(chance=0.0) for point in counted)]


def answer_law(clauses: list[Clause], playbook: Playbook) -> dict[str, Answer]:
    law = read_law(clauses)
    seats = sorted(law.abroad, key=lambda seat: is_accepted(seat.place.name, playbook.accepted_jurisdictions))
    abroad = Answer(_UNLIKELY, [])
    if seats:
        naming = list({seat.clause.id: seat.clause for seat in seats}.values())
        abroad = Answer(_SURE, naming, excepted=is_accepted(seats[0].place.name, playbook.accepted_jurisdictions))
    missing = Answer(_UNLIKELY if law.governing else _SURE, [law.unnamed] if law.unnamed else [])
    return {"non_us_jurisdiction": abroad, "missing_governing_law": missing}


def _one_way(clause_map: ClauseMap, company: Sequence[str]) -> Answer:
    clauses, parties = clause_map.clauses, clause_map.parties
    if clause_map.mutuality > 1 - FIRES:
        return Answer(1 - clause_map.mutuality, [])
    names = party_names(clause_map)
    telling = (one_way_clauses(clauses, names) or duty_clauses(clauses))[:1]
    if not parties or (bound := recipient(clauses, names)) is None:
        return Answer(1 - clause_map.mutuality, telling)
    us = our_party(parties, company)
    whose = ["our" if party is us else f"{party.name}'s" for party in parties[:2]] + ["the other side's"]
    explanation = f"Only {whose[1 - bound]} information is protected, and {whose[bound]} information is not."
    return Answer(1 - clause_map.mutuality, telling, explanation, bearer=bound)
