"""What the ordinary clauses say that they should not: the points that rest on the reader of meaning."""

from typing import NamedTuple

from pipeline.embedded.nda.clause_types import RISKS
from pipeline.embedded.nda.harms import HARMS, harmful_words, likeliest_harm
from pipeline.terms.direction import one_sided_clauses
from pipeline.terms.sides import party_names
from schemas.handoffs import Clause, ClauseMap

# At this a clause is reported as a doubt, and at the next under its own rule.
DOUBTFUL, PLAIN = 0.5, 0.7
_SURE_OF_KIND = 0.5
_LONGEST_WORDS = 140


class Point(NamedTuple):
    chance: float
    clause: Clause
    words: str | None
    explanation: str


def harmful_points(clause_map: ClauseMap) -> dict[str, list[Point]]:
    """By rule, likeliest first."""
    points: dict[str, list[Point]] = {harm.rule: [] for harm in HARMS.values()}
    for clause in clause_map.clauses:
        kind, words = likeliest_harm(clause), harmful_words(clause)
        is_plain = clause.chance("risky") >= PLAIN and clause.chance(*RISKS) < 0.5
        if is_plain and words and kind in HARMS and clause.meaning and clause.meaning.harms[kind] >= _SURE_OF_KIND:
            harm = HARMS[kind]
            points[harm.rule].append(Point(clause.chance("risky"), clause, words, f"{the_words(words)} {harm.effect}."))
    if clause_map.facts.mutual:
        taken = {point.clause.id for some in points.values() for point in some}
        points["one_sided_term"] += [point for point in _one_sided(clause_map) if point.clause.id not in taken]
    return {rule: sorted(some, key=lambda point: -point.chance) for rule, some in points.items()}


def the_words(words: str) -> str:
    words = " ".join(words.split())
    return f"The words “{words if len(words) <= _LONGEST_WORDS else words[:_LONGEST_WORDS].rpartition(' ')[0] + '…'}”"


def _one_sided(clause_map: ClauseMap) -> list[Point]:
    points = []
    for clause in one_sided_clauses(clause_map.clauses, party_names(clause_map)):
        if clause.meaning and clause.chance("unusual", *RISKS) < 0.5:
            words = clause.text[slice(*clause.meaning.one_sided_words)]
            explanation = f"{the_words(words)} single out one party, in an NDA that should treat both alike."
            points.append(Point(clause.meaning.one_sided, clause, words, explanation))
    return points
