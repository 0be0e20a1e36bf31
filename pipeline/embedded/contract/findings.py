"""From a contract's answers to its findings: what costs us first, then what favours us, then what is doubtful."""

from collections.abc import Iterator, Sequence
from math import log

from pipeline.embedded.contract.excerpts import MOST_QUOTES, Excerpt, excerpts
from pipeline.embedded.contract.sentences import whole_sentence
from pipeline.embedded.contract.sides import sides_of
from pipeline.embedded.contract.topics import FIRM, LEADS
from pipeline.embedded.contract.usual_wording import worded_as
from pipeline.embedded.nda.exceptions import within_limits
from pipeline.embedded.nda.explanations import ACCEPTED
from pipeline.embedded.nda.positions import position_met
from pipeline.embedded.nda.rules import FIRES, Answer
from pipeline.roles import Brief
from pipeline.terms.sides import Side, our_place
from schemas.findings import Finding
from schemas.handoffs import Clause, ClauseMap
from schemas.playbook import HARD_RULES, Rule

# These have no side: both parties are under the same law.
_UNSIDED = ("non_us_jurisdiction", "missing_governing_law")
# Any of these may be to our gain, and then its ask would give that gain away.
_MAY_FAVOUR_US = (
    *("indemnification", "ip_ownership_assignment", "exclusivity", "most_favored_nation", "liquidated_damages"),
    *("rofr_rofo_rofn", "irrevocable_or_perpetual_license", "unlimited_all_you_can_eat_license"),
)
_WHOSE = "Check whom this binds before asking for a change."
# By whether a passage is firm, favours us, and is its rule's first.
_OPENINGS = {
    (True, False, True): "",
    (True, False, False): "See also: ",
    (True, True, True): "In our favour: ",
    (True, True, False): "Also in our favour: ",
    (False, False, True): "Possibly: ",
    (False, False, False): "Possibly also: ",
    (False, True, True): "Possibly in our favour: ",
    (False, True, False): "Possibly also in our favour: ",
}
_FURTHER = (_OPENINGS[True, False, False], _OPENINGS[True, True, False])
# A message shows about this much of a quote, unless some of its words are marked.
_SHOWN = 200


def contract_findings(
    answers: dict[str, Answer], clause_map: ClauseMap, brief: Brief
) -> tuple[list[Finding], dict[str, float]]:
    """Gives the findings, and each rule's probability of firing. The playbook lists its rules by what they cost."""
    findings, chances = [], {}
    for rule in brief.playbook.active_rules:
        if (answer := answers.get(rule.id)) is None:
            continue
        answer = within_limits(rule, answer, clause_map)
        passes = answer.excepted and rule.id not in HARD_RULES and rule.severity != "hard"
        found = list(_under(rule, answer, clause_map, brief.company)) if answer.chance >= FIRES and not passes else []
        chances[rule.id] = answer.chance if found or answer.chance < FIRES else 0.0
        findings += found
    # A sentence that several rules quote takes one place near the top, under the rule that costs most.
    leading = {finding.start: finding for finding in reversed(findings) if finding.ask and not finding.doubtful}
    repeats = {id(finding) for finding in findings if finding.quote and leading.get(finding.start) is not finding}
    findings.sort(
        key=lambda f: (f.doubtful, not f.ask, f.title.startswith(_FURTHER), f.ask == _WHOSE, id(f) in repeats)
    )
    return [finding.model_copy(update={"rank": rank}) for rank, finding in enumerate(findings, 1)], chances


def _under(rule: Rule, answer: Answer, clause_map: ClauseMap, company: Sequence[str]) -> Iterator[Finding]:
    explanation = answer.explanation or rule.explanation
    if answer.excepted:
        accepted = f"{explanation} {ACCEPTED}"
        yield rule.finding_at(answer.clauses, explanation=accepted, severity="review", settled="accepted", ask="")
        return
    if rule.id in _UNSIDED or rule.id.startswith("missing_") or not answer.clauses:
        yield _with_position(rule.finding_at(answer.clauses, explanation=explanation), rule, clause_map.clauses)
        return
    clauses = clause_map.clauses
    chances = {clause.id: clause.types[rule.id] for clause in clauses if rule.id in clause.types}
    if rule.examples:
        chances |= {c.id: LEADS - at / 1000 for at, c in enumerate(answer.clauses) if chances.get(c.id, 0) < FIRES}
    sides = sides_of(rule.id, [clauses[at] for at, chance in chances.items() if chance >= FIRES], clause_map, company)
    ours, theirs = (_passages(chances, sides, clauses, for_us) for for_us in (False, True))
    theirs = [] if rule.only_if_binds_us else theirs[: max(1, MOST_QUOTES - len(ours))]
    ours = ours[: MOST_QUOTES - len(theirs)]
    needs_a_side = rule.id in _MAY_FAVOUR_US and our_place(clause_map.parties, company) is not None
    if needs_a_side:
        ours.sort(key=lambda passage: (chances[passage.core] < FIRM, sides.get(passage.core) is None))
    for passages in (ours, theirs):
        for place, passage in enumerate(passages):
            side = "them" if passages is theirs else sides.get(passage.core)
            finding = _quoting(rule.finding(explanation=explanation, binds=side), passage, clauses)
            if needs_a_side and side is None:
                finding.ask, finding.fallback = _WHOSE, ""
                finding.severity = "review" if finding.severity == "hard" else finding.severity
            finding = _with_position(finding, rule, clauses)
            yield _less_what_is_given(_put(finding, not place, is_firm=chances[passage.core] >= FIRM), clauses)


def _less_what_is_given(finding: Finding, clauses: list[Clause]) -> Finding:
    if finding.ask and (given := worded_as(finding.rule, clauses)):
        where = f"§{given[0].section}" if given[0].section else "The contract"
        finding.ask = (
            f"{where} already gives some of this. If that is not enough, {finding.ask[0].lower()}{finding.ask[1:]}"
        )
    return finding


def _with_position(finding: Finding, rule: Rule, clauses: list[Clause]) -> Finding:
    if finding.positions:
        finding.positions.met = position_met(rule.positions, [clauses[at] for at in finding.clause_ids], clauses)
    return finding


def _passages(
    chances: dict[int, float], sides: dict[int, Side | None], clauses: list[Clause], for_us: bool
) -> list[Excerpt]:
    """Those that favour us, or all the others. A clause too unlikely to have a side only adds to a likelier one."""
    kept = {at: chance for at, chance in chances.items() if at not in sides or (sides[at] == "them") == for_us}
    if max(kept.values(), default=0) < FIRES:
        return []
    found = excerpts({at: log(chance / max(1 - chance, 1e-3)) for at, chance in kept.items()}, clauses)
    # A message shows only the start of a quote, so the sentence that makes the point must open it.
    opening = [each._replace(first=each.core) if chances[each.core] >= LEADS else each for each in found]
    whole = [Excerpt(each.core, *whole_sentence(each.first, each.last, clauses)) for each in opening]
    return [each for at, each in enumerate(whole) if not any(e.first <= each.core <= e.last for e in whole[:at])]


def _quoting(finding: Finding, excerpt: Excerpt, clauses: list[Clause]) -> Finding:
    held = clauses[excerpt.first : excerpt.last + 1]
    place = {"start": held[0].start, "end": held[-1].end, "section": held[0].section}
    # The quote check puts back the document's own spacing between the clauses.
    quote = " ".join(clause.text for clause in held)
    core = clauses[excerpt.core]
    details = {"quote": quote, "words": core.text if core.start - held[0].start > _SHOWN else None}
    return finding.model_copy(update=place | details | {"clause_ids": [clause.id for clause in held]})


def _put(finding: Finding, is_first: bool, is_firm: bool) -> Finding:
    """Only a rule's first firm passage that doesn't favour us keeps its severity and its ask."""
    finding.doubtful = not is_firm
    if finding.binds == "them":
        finding.explanation = "This binds them, not us."
    elif finding.binds is None and finding.ask.startswith("Ask ") and finding.ask[4:5].islower():
        finding.ask = f"If this binds us, a{finding.ask[1:]}"
    if finding.binds == "them" or not is_first:
        finding.ask = finding.fallback = ""
    if finding.binds == "them" or not is_first or not is_firm:
        finding.severity = "note"
    finding.title = _OPENINGS[is_firm, finding.binds == "them", is_first] + finding.title
    return finding
