"""What the ordinary clauses say that they should not: the points that rest on the reader of meaning."""

from typing import NamedTuple

from pipeline.embedded.nda.clause_types import RISKS
from pipeline.embedded.nda.harms import HARMS, Harm, harmful_words, likeliest_harm
from pipeline.embedded.nda.shortlist import is_read_whole
from pipeline.terms.direction import one_sided_clauses
from pipeline.terms.sides import party_names
from schemas.handoffs import Clause, ClauseMap

# How sure a doubt must be to be reported: in an NDA with no finding, with a few, and with many.
DOUBTFUL, PLAIN, SURE = 0.5, 0.7, 0.93
_LIKELY_KIND = 0.6
_LONGEST_WORDS = 140


class Point(NamedTuple):
    chance: float
    clause: Clause
    words: str | None
    explanation: str


def harmful_points(clause_map: ClauseMap) -> dict[str, list[Point]]:
    """By rule, likeliest first."""
    # A shortlist holds the most suspect of many sentences, so more is asked of each before it is named.
    is_shortlist = not is_read_whole(clause_map.clauses)
    points: dict[str, list[Point]] = {harm.rule: [] for harm in HARMS.values()}
    for clause in clause_map.clauses:
        if (harm := _plain_harm(clause, is_shortlist)) and (words := harmful_words(clause)):
            points[harm.rule].append(Point(clause.chance("risky"), clause, words, f"{the_words(words)} {harm.effect}."))
    if clause_map.facts.mutual:
        taken = {point.clause.id for some in points.values() for point in some}
        one_sided = _one_sided(clause_map, SURE if is_shortlist else DOUBTFUL)
        points["one_sided_term"] += [point for point in one_sided if point.clause.id not in taken]
    return {rule: sorted(some, key=lambda point: -point.chance) for rule, some in points.items()}


def _plain_harm(clause: Clause, is_shortlist: bool) -> Harm | None:
    """The model gives even an odd term its nearest kind of harm. Where it is unsure of that, there is only a doubt."""
    kind = likeliest_harm(clause)
    if not clause.meaning or kind not in HARMS or clause.chance("risky") < PLAIN or clause.chance(*RISKS) >= 0.5:
        return None
    if is_shortlist and clause.chance("unusual") >= 0.5:
        return None
    return HARMS[kind] if clause.meaning.harms[kind] >= (SURE if is_shortlist else _LIKELY_KIND) else None


def the_words(words: str) -> str:
    words = " ".join(words.split())
    return f"The words “{words if len(words) <= _LONGEST_WORDS else words[:_LONGEST_WORDS].rpartition(' ')[0] + '…'}”"


def _one_sided(clause_map: ClauseMap, least: float) -> list[Point]:
    points = []
    for clause in one_sided_clauses(clause_map.clauses, party_names(clause_map)):
        has_its_own_rule = clause.chance("unusual", *RISKS) >= 0.5 or likeliest_harm(clause) == "forum"
        if clause.meaning and clause.meaning.one_sided >= least and not has_its_own_rule:
            words = clause.text[slice(*clause.meaning.one_sided_words)]
            explanation = f"{the_words(words)} single out one party, in an NDA that should treat both alike."
            points.append(Point(clause.meaning.one_sided, clause, words, explanation))
    return points
