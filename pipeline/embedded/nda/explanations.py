"""Say what this very clause does: who is bound, to what, for how long, and which of Legal's limits it passes."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from governance.policy.playbook import built_in_rule
from pipeline.embedded.nda.limits import hours_in, length_of, unmet_limits
from pipeline.embedded.nda.positions import position_met
from pipeline.roles import Brief
from pipeline.terms.duty import read_duty
from pipeline.terms.law import read_law
from pipeline.terms.periods import Period, stated_periods
from pipeline.terms.sides import our_party
from pipeline.text.clauses import lead_in_text
from pipeline.text.durations import find_durations
from pipeline.text.places import find_places
from pipeline.text.words import Phrases, tokens
from schemas.findings import Finding
from schemas.handoffs import Clause, ClauseMap, Party
from schemas.playbook import Playbook, Rule
from schemas.review import months_in_words

ACCEPTED = "The playbook accepts this, but a lawyer always confirms it."
_LIKELY = 0.8
_SUM = re.compile(r"(?:US\$|[$€£]|\b(?:USD|EUR|GBP) ?)\d(?:[\d,.]*\d)?(?: (?:million|thousand))?")

# For each rule, the first wording whose cue is in the clause. `Sides` and `_details` fill in the braces.
_WORDINGS = {
    "non_solicit": [("", "{cannot} {approach} {others} {people}{how_long}.")],
    "non_compete": [
        ("competitor*", "{cannot} work with {others} competitors{how_long}."),
        ("", "{cannot} compete with {other}{how_long}."),
    ],
    "exclusivity": [
        ("circumvent*, bypass*", "{cannot} deal directly with {others} contacts{how_long}."),
        ("first refusal, first offer", "{bound} would have to offer a deal to {other} before anyone else{how_long}."),
        ("", "{cannot} talk to or deal with anyone but {other} on this{how_long}."),
    ],
    "standstill": [("", "{cannot} buy {others} shares or bid for control{how_long}.")],
    "indemnification": [("", "{bound} would have to cover {others} losses and claims, beyond ordinary damages.")],
    "ip_assignment": [
        ("assign*, vest*, belong*, own, owns, owned, property of", "{holder} would own {borne} {works}."),
        ("", "{holder} would be free to use {borne} {works}."),
    ],
    "liability_cap": [("", "After a leak, the injured side {recovery}.")],
    "residuals": [("", "{holder} could freely use any of {borne} information that stays in people's memory.")],
    "liquidated_damages": [("", "{either} would owe {sum} for a breach, whatever the real harm.")],
    "fee_shifting": [("", "In a dispute, {either} could have to pay {others} lawyers too.")],
    "arbitration": [("", "Disputes would go to a private arbitrator{place}, with almost no appeal.")],
    "jury_waiver": [("", "{bound} would give up the right to a jury trial.")],
    "audit_rights": [("", "{holder} could inspect {borne} {inspected}.")],
    "perpetual_term": [("", "{bound} would have to keep {others} information secret with no end date.")],
    "missing_public_exclusion": [("", "{bound} would have to keep even public facts about {other} secret.")],
    "missing_prior_knowledge_exclusion": [("", "What {either} already knew would become restricted.")],
    "missing_third_party_exclusion": [("", "What {either} lawfully learned from others would be restricted too.")],
    "missing_independent_development_exclusion": [("", "Work that {either} did alone could be called a breach.")],
    "missing_compelled_disclosure": [("", "{either} could be in breach for obeying a court or a regulator.")],
}
# For each detail, what to say when a cue is in the clause, and what to say when none is.
_NAMED = {
    "approach": ({"solicit": "solicit*, induc*, entic*, recruit*", "hire": "hire, hiring, employ"}, "approach"),
    "people": (
        {
            "staff": "employee*, staff, personnel, officer*",
            "customers": "customer*, client*",
            "suppliers": "supplier*",
        },
        "people",
    ),
    "works": (
        {
            "feedback": "feedback, suggestion*",
            "inventions": "invention*",
            "improvements": "improvement*",
            "derived works": "derivative*",
            "results": "results, work product",
        },
        "work or information",
    ),
    "inspected": (
        {"premises": "premises, facilit*, office*", "systems": "system*, computer*", "records": "record*, books"},
        "business",
    ),
    "losses": ({name: name for name in ("consequential", "indirect", "special", "punitive")}, ""),
}


class Sides(NamedTuple):
    """The two sides as a sentence names them. The holder has a right, over what is `borne`."""

    bound: str
    either: str
    cannot: str
    other: str
    others: str
    holder: str
    borne: str


_BOTH = Sides("each side", "either side", "neither side could", "the other", "the other's", "each side", "the other's")
_UNKNOWN = Sides("one side", "one side", "one side could not", "the other", "the other's", "one side", "the other's")


def explained(finding: Finding, rule: Rule, clauses: list[Clause], clause_map: ClauseMap, brief: Brief) -> Finding:
    """An explanation or a next step that Legal wrote itself is always kept."""
    playbook, shipped = brief.playbook, built_in_rule(brief.playbook, rule.id)
    terms = [clause for clause in clauses if not clause.is_heading]
    found = finding.explanation if finding.explanation != rule.explanation else None
    if shipped and playbook.reads == "nda":
        found = _of_the_whole(rule, terms, clause_map, playbook) or found
        found = found or _of_the_clause(finding, rule, terms[:1], clause_map, brief.company)
    legals_own = rule.explanation if not shipped or rule.explanation != shipped.explanation else None
    unmet = unmet_limits(rule, terms[0], terms, clause_map) if terms else []
    says_how_long = bool(found and "{how_long}" in _WORDINGS.get(rule.id, [("", "")])[0][1])
    sentences = [found or (None if legals_own else rule.explanation)]
    sentences += [_limit(key, rule, terms[0], clause_map, says_how_long) for key in unmet]
    sentences.insert(len(sentences) if found else 0, legals_own)
    finding.explanation = " ".join(filter(None, sentences))
    if shipped and rule.ask == shipped.ask:
        finding.ask = _next_step(rule, unmet, playbook) or finding.ask
    if finding.positions:
        finding.positions.met = position_met(rule.positions, clauses, clause_map.clauses)
    if finding.settled == "accepted":
        finding.explanation += f" {ACCEPTED}"
        finding.ask = finding.fallback = ""
        finding.positions = None
    return finding


def _of_the_whole(rule: Rule, clauses: list[Clause], clause_map: ClauseMap, playbook: Playbook) -> str | None:
    if rule.id == "non_us_jurisdiction":
        law = read_law(clause_map.clauses)
        governing = law.governing.place.name if law.governing and not law.governing.place.in_us else None
        others = " or ".join(dict.fromkeys(s.place.name for s in law.abroad if s.place.name != governing))
        named = governing if (governing or "").endswith(" law") else f"The law of {governing}"
        applies = f"{named} would apply." if governing else ""
        return f"{applies} {f'A dispute could be heard in {others}.' if others else ''}".strip()
    if rule.id == "long_term":
        duty = read_duty(clause_map.clauses, clause_map.facts.effective_date)
        pairs = combinations(stated_periods(clause_map.clauses, clause_map.facts.effective_date), 2)
        added = next((two for two in pairs if _add_up_to(two, duty.months)), ())
        if duty.months and added:
            quotes = [_quoted(period.clause, period.span) for period in added]
            lasts = f"The duty of confidence lasts {months_in_words(duty.months)} in all: {' plus '.join(quotes)}."
            return f"{lasts} We accept up to {months_in_words(playbook.max_months)}."
    return None


def _add_up_to(periods: Sequence[Period], months: int | None) -> bool:
    return any(period.runs_on for period in periods) and round(sum(period.months for period in periods)) == months


def _quoted(clause: Clause, span: tuple[int, int] | None) -> str:
    words = " ".join(clause.text[span[0] - clause.start : span[1] - clause.start].split()) if span else ""
    return (f"“{words}”" if words else "the time to its end date") + (f" (§{clause.section})" * bool(clause.section))


def _of_the_clause(
    finding: Finding, rule: Rule, clauses: list[Clause], clause_map: ClauseMap, company: Sequence[str]
) -> str | None:
    text = " ".join(f"{lead_in_text(clause, clause_map.clauses)} {clause.text}" for clause in clauses)
    wordings = (each for cue, each in _WORDINGS.get(rule.id, []) if not cue or Phrases(cue).among(tokens(text)))
    if (wording := next(wordings, None)) is None:
        return None
    how_long = _how_long(rule, clauses[0], clause_map) if clauses else ""
    sides = _sides(finding, clauses, clause_map, company)
    sentence = wording.format(**sides._asdict(), **_details(text), how_long=how_long)
    return sentence[0].upper() + sentence[1:]


def _sides(finding: Finding, clauses: list[Clause], clause_map: ClauseMap, company: Sequence[str]) -> Sides:
    parties = clause_map.parties[:2]
    us = our_party(parties, company)
    burden = clauses[0].meaning.burden if clauses and clauses[0].meaning else (0.0, 0.0, 0.0)
    is_general = finding.rule.startswith(("missing_", "perpetual_")) or (not us and burden[2] >= _LIKELY)
    if finding.binds == "both" or (not finding.binds and is_general and clause_map.facts.mutual):
        return _BOTH
    if us and finding.binds:
        them = next((_short_name(party) for party in parties if party is not us), "the other side")
        if finding.binds == "us":
            return Sides("we", "we", "we could not", them, f"{them}'s", them, "our")
        return Sides(them, them, f"{them} could not", "us", "our", "we", f"{them}'s")
    if not us and len(parties) == 2 and max(burden[:2]) >= _LIKELY:
        bound, other = map(_short_name, parties if burden[0] >= _LIKELY else parties[::-1])
        return Sides(bound, bound, f"{bound} could not", other, f"{other}'s", other, f"{bound}'s")
    return _UNKNOWN


def _short_name(party: Party) -> str:
    return min([party.name, *(alias for alias in party.aliases if party.name.startswith(alias))], key=len)


def _details(text: str) -> dict[str, str]:
    words = tokens(text)
    details = {
        name: " or ".join(said for said, cue in cues.items() if Phrases(cue).among(words)) or otherwise
        for name, (cues, otherwise) in _NAMED.items()
    }
    sums, places = _SUM.findall(text), find_places(text)
    limits = [f"at most {sums[0]}" if sums else "", f"no {details['losses']} damages" if details["losses"] else ""]
    recovery = ", and ".join(filter(None, limits))
    return details | {
        "sum": sums[0] if sums else "a set sum",
        "recovery": f"could recover {recovery}" if recovery else "might recover little of its loss",
        "place": f" in {places[0].name}" if places else "",
    }


def _how_long(rule: Rule, clause: Clause, clause_map: ClauseMap) -> str:
    if (length := length_of(clause, clause_map)) is None:
        return ", with no fixed end"
    period = f"{length.months} months" if rule.accept.max_months else months_in_words(length.months)
    return f" for {period}" + (f" in all: {' plus '.join(length.parts)}" if len(length.parts) > 1 else "")


def _limit(key: str, rule: Rule, clause: Clause, clause_map: ClauseMap, said_how_long: bool) -> str:
    limits = rule.accept
    if key == "max_months":
        is_fixed = length_of(clause, clause_map) is not None
        lasts = "" if said_how_long else f"It binds{_how_long(rule, clause, clause_map)}. "
        return f"{lasts}Our limit is {limits.max_months}{'' if is_fixed else ' months'}."
    if key == "min_hours":
        hours = hours_in(clause, clause_map)
        allows = "names no deadline" if hours is None else f"allows {hours:g} hours" if hours else "allows no time"
        return f"It {allows}. We need at least {limits.min_hours} hours."
    if key == "mutual":
        return "We accept it only when it is mutual."
    return "We accept it only when general advertisements are left free."


def _next_step(rule: Rule, unmet: list[str], playbook: Playbook) -> str | None:
    if rule.positions:
        return "Ask for our wording, which the redline will have."
    if rule.id in ("long_term", "perpetual_term", "short_term") and (named := find_durations(rule.fallback)):
        months = min(max(round(named[0].months), playbook.min_months), playbook.max_months)
        return f"Ask for {months_in_words(months)}."
    wishes = {
        "max_months": f"{rule.accept.max_months} months or less",
        "min_hours": f"{rule.accept.min_hours} hours or more",
        "mutual": "it to be mutual",
        "allows_advertisements": "an exception for general advertisements",
    }
    return f"Ask for {' and for '.join(wishes[key] for key in unmet)}." if unmet else None
