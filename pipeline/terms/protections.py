"""Find the sentence that gives a protection."""

from pipeline.text.clauses import is_list_item
from pipeline.text.words import Phrases, tokens
from schemas.handoffs import Clause

_DENIES_OR_PERMITS = Phrases(
    "not, no, nor, none, nothing, neither, never, cannot, 't, exclu*, except*, exempt*, other than, unless, save, "
    "outside, free*, cease*, terminat*, end, ends, until, releas*, reliev*, inapplicable, inoperative, may, can, "
    "non-confidential, nonconfidential"
)


def best_proof(protection: str, clauses: list[Clause]) -> tuple[float, Clause | None]:
    """The probability that some clause gives it, and the likeliest one."""
    found = [clause for clause in clauses if protection in clause.types and not clause.is_note]
    if protection.startswith("excl_"):
        by_id = {clause.id: clause for clause in clauses}
        found = [clause for clause in found if _could_except(clause, by_id)]
    best = max(found, key=lambda clause: clause.types[protection], default=None)
    return best.chance(protection) if best else 0.0, best


def _could_except(clause: Clause, by_id: dict[int, Clause]) -> bool:
    """An exception, or its list's opening, denies or permits something. With neither, it may say just the opposite."""
    openings, last = [], clause
    while last.lead_in is not None and last.lead_in in by_id:
        last = by_id[last.lead_in]
        openings.append(last.text)
    before = by_id.get(clause.id - 1)
    began_earlier = is_list_item(clause.text) or (before and not before.is_heading and not before.text.endswith("."))
    if began_earlier and not openings:
        return True
    return _DENIES_OR_PERMITS.among(tokens(" ".join([*(openings or [clause.text]), last.heading or ""])))
