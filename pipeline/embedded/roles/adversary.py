"""The embedded Adversary: assumes that the Analyzer was fooled, and reports what does not read as ordinary."""

from pipeline.embedded.nda.classify import read_closely, read_meaning
from pipeline.embedded.nda.clause_types import RISKS
from pipeline.embedded.nda.doubts import doubt_findings, doubt_of, doubtful_clauses, least_ordinary
from pipeline.embedded.nda.harms import HARMS, likeliest_harm
from pipeline.embedded.nda.points import DOUBTFUL, PLAIN, SURE
from pipeline.embedded.nda.rules import FIRES, answer_rules
from pipeline.embedded.roles.analyzer import judge
from pipeline.roles import Brief
from pipeline.terms.cross_references import switched_off
from pipeline.terms.direction import one_sided_chances
from pipeline.terms.sides import party_names
from pipeline.text.places import find_places
from pipeline.text.words import Phrases, tokens
from schemas.findings import Combination, Finding
from schemas.handoffs import AdversaryReview, Clause, ClauseMap, DraftPayload
from schemas.playbook import Playbook

# With more findings than this, a lawyer will go through the whole NDA.
_FEW_FINDINGS = 2
_HINT, _HARMLESS = 0.05, 0.15
_DECIDES_DISPUTES = Phrases("court*, judge*, tribunal*, arbitra*, dispute*, civil code, code of obligations")


class EmbeddedAdversary:
    def challenge(self, clause_map: ClauseMap, draft: DraftPayload, brief: Brief) -> AdversaryReview:
        playbook, clauses = brief.playbook, clause_map.clauses
        if playbook.reads != "nda":
            return AdversaryReview(combinations=_combinations(draft.findings, playbook))
        if len(draft.findings) <= _FEW_FINDINGS:
            clauses = read_meaning(clauses, clause_map)
        if not draft.findings:
            # An NDA that could be called standard has every clause read by both models, however plain it looks.
            clauses = read_closely(clauses, lambda _: True)
        denied = switched_off(clauses)
        clauses = [_doubted(clause) if clause.id in denied else clause for clause in map(_suspected, clauses)]
        reread = clause_map.model_copy(update={"clauses": clauses})
        # Every rule is answered again, even with nothing reread, because the draft itself is not trusted.
        answers = answer_rules(reread, playbook, brief.company)
        found, chances = judge(answers, reread, brief)
        missed = [finding for finding in found if not any(_repeats(finding, other) for other in draft.findings)]
        # A clause that a rule covers is not reported again as unusual, even where the playbook accepts it.
        answered = {point.clause.id for answer in answers.values() for point in answer.points}
        answered |= {clause.id for clause in clauses if clause.chance(*RISKS) >= FIRES}
        known = set(brief.known_wording(clause_map))
        answered |= known
        rest = [clause for clause in clauses if clause.id not in answered]
        threshold = SURE if len(draft.findings) > _FEW_FINDINGS else PLAIN if draft.findings or missed else DOUBTFUL
        doubtful = [c for c in doubtful_clauses(clauses, draft.findings + missed, threshold) if c.id not in answered]
        missed += doubt_findings(doubtful, playbook, denied)
        findings = draft.findings + missed
        sides = one_sided_chances(clauses, party_names(reread)) if reread.facts.mutual else {}
        doubts = [max(doubt_of(clause), sides.get(clause.id, 0.0)) for clause in rest]
        return AdversaryReview(
            missed=[finding.model_copy(update={"found_by": "adversary"}) for finding in missed],
            combinations=_combinations(findings, playbook),
            recognised=[c.id for c in clauses if c.unticked or c.id in known or (c.meaning and c not in doubtful)],
            least_ordinary=least_ordinary([c for c in clauses if c.id not in known], findings, sides),
            doubt=max([*doubts, *(chance for chance in chances.values() if chance < FIRES)], default=0.0),
        )


def _repeats(finding: Finding, other: Finding) -> bool:
    is_same_point = finding.start == other.start or finding.rule not in {harm.rule for harm in HARMS.values()}
    return (finding.rule, finding.severity) == (other.rule, other.severity) and is_same_point


def _doubted(clause: Clause) -> Clause:
    return clause.model_copy(update={"types": clause.types | {"risky": max(PLAIN, clause.chance("risky"))}})


def _suspected(clause: Clause) -> Clause:
    """A place abroad counts as a seat of disputes on much less evidence than the Analyzer asks for."""
    if clause.unticked or all(place.in_us for place in find_places(clause.text)):
        return clause
    hinted = clause.chance("law", "forum") >= _HINT and not (clause.meaning and clause.meaning.harm < _HARMLESS)
    says_forum = likeliest_harm(clause) == "forum" and clause.chance("risky") >= DOUBTFUL
    about_disputes = _DECIDES_DISPUTES.among(tokens(clause.text)) and clause.chance("compelled") < 2 * _HINT
    if not (hinted or says_forum or about_disputes):
        return clause
    return clause.model_copy(update={"types": clause.types | {"forum": max(FIRES, clause.chance("forum"))}})


def _combinations(findings: list[Finding], playbook: Playbook) -> list[Combination]:
    fired = {finding.rule for finding in findings}
    return [
        Combination(
            rules=[*pattern.all_of, *(r for r in pattern.any_of if r in fired)], explanation=pattern.explanation
        )
        for pattern in playbook.combinations
        if fired.issuperset(pattern.all_of)
        and fired.isdisjoint(pattern.none_of)
        and (not pattern.any_of or not fired.isdisjoint(pattern.any_of))
    ]
