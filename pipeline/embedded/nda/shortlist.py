"""Choose the clauses that the reader of meaning reads: all of them, or a shortlist in an NDA full of findings."""

import numpy as np

from pipeline.embedded.models.linear import load_linear
from pipeline.embedded.nda.classify import read_meaning
from pipeline.embedded.nda.clause_types import DUTIES, EXCEPTIONS, RISKS
from pipeline.embedded.nda.meaning import fixed_names
from pipeline.terms.duty import read_duty
from pipeline.terms.law import read_law
from pipeline.terms.protections import best_proof
from pipeline.terms.renaming import rename
from pipeline.text.clauses import lead_in_text
from schemas.handoffs import Clause, ClauseMap

# With this many points against it, a lawyer will go through the whole NDA in any case.
MANY_POINTS = 3
_SUSPECTS, _ONE_SIDED_SUSPECTS, _TRIES = 6, 2, 10
_POSSIBLE, _LIKELY, _SURE = 0.15, 0.5, 0.9


def read_for_meaning(clause_map: ClauseMap) -> list[Clause]:
    live = [clause for clause in clause_map.clauses if not clause.unticked]
    if not live or _points_against(clause_map) < MANY_POINTS:
        return read_meaning(live, clause_map)
    ranked = _ranked(live, clause_map)
    chosen = [clause for clause in ranked["harm"] if clause.chance(*RISKS) < _LIKELY][:_SUSPECTS]
    chosen += ranked["side"][:_ONE_SIDED_SUSPECTS] if clause_map.mutuality >= _LIKELY else []
    for name in (*RISKS, *EXCEPTIONS, "endless"):
        chance, best = best_proof(name, live)
        # Even a sure risk is read, since it may be a denial.
        if best and chance >= _POSSIBLE and (name not in EXCEPTIONS or chance < _SURE):
            chosen.append(best)
    clauses = read_meaning(list({clause.id: clause for clause in chosen}.values()), clause_map)
    for duty in DUTIES:
        for clause in ranked[duty][:_TRIES]:
            if best_proof(duty, clauses)[0] >= _LIKELY:
                break
            clauses = read_meaning([clauses[clause.id]], clause_map.model_copy(update={"clauses": clauses}))
    return clauses


def is_read_whole(clauses: list[Clause]) -> bool:
    return all(clause.meaning or clause.unticked for clause in clauses)


def _points_against(clause_map: ClauseMap) -> int:
    """How many rules plainly fire on the wording alone."""
    clauses = clause_map.clauses
    return sum(
        [
            *(best_proof(name, clauses)[0] >= _SURE for name in RISKS),
            *(best_proof(name, clauses)[0] < 1 - _SURE for name in EXCEPTIONS),
            clause_map.mutuality < _LIKELY,
            read_duty(clauses, None).endless >= _LIKELY,
            bool(read_law(clauses).abroad),
        ]
    )


def _ranked(live: list[Clause], clause_map: ClauseMap) -> dict[str, list[Clause]]:
    """The clauses in order of how likely n-grams find each to be harmful, to be one-sided, or to state a duty."""
    model, names = load_linear("suspects"), fixed_names(clause_map)
    lead_ins = [lead_in_text(clause, clause_map.clauses) for clause in live]
    columns = model.logits([rename(clause.text, names).text for clause in live], lead_ins).T
    return {label: [live[at] for at in np.argsort(-each)] for label, each in zip(model.labels, columns, strict=True)}
