"""The clauses that make an NDA one-way or one-sided, and which party they bind."""

import re
from collections.abc import Mapping

from rapidfuzz import fuzz, process

from pipeline.terms.renaming import rename
from pipeline.terms.sides import RECEIVERS
from schemas.handoffs import Clause

_ONE_SIDED, _ONE_SIDED_DUTY = 0.5, 0.1
_DEFINES = re.compile(r"(?i)(?:information|materials?)[”\"’']? (?:shall )?(?:means?|refers to|is defined as)")
# A whole sentence, with no proviso, that makes every term run both ways.
_RECIPROCITY = re.compile(
    r"(?i)notwithstanding (?:any other provision|anything)[\w ]{0,40}, this [\w ]{1,30} applies"
    r" (?:equally|reciprocally) to (?:all |the )?(?:confidential )?information (?:that|which) (?:either|each) party"
    r" discloses to the other\.$"
)
_FAINT = 0.01
_ALIKE = 80


def is_made_mutual(clauses: list[Clause]) -> bool:
    return any(_RECIPROCITY.search(clause.text) for clause in clauses if not (clause.unticked or clause.is_note))


def one_sided_chances(clauses: list[Clause], names: Mapping[str, int]) -> dict[int, float]:
    """By clause id, the chance that it singles out one party. A clause that another one mirrors is left out."""
    named = {
        c.id: (c, c.meaning.one_sided) for c in clauses if c.meaning and c.meaning.one_sided > 0 and not c.is_heading
    }
    as_written = {at: _with_marks(clause, names, "\x01\x02") for at, (clause, _) in named.items()}

    def is_mirrored(clause: Clause) -> bool:
        swapped = _with_marks(clause, names, "\x02\x01")
        alike = process.extract(swapped, as_written, scorer=fuzz.ratio, score_cutoff=_ALIKE)
        return any(at != clause.id and score > fuzz.ratio(as_written[clause.id], text) for text, score, at in alike)

    return {at: chance for at, (clause, chance) in named.items() if chance < _FAINT or not is_mirrored(clause)}


def one_sided_clauses(clauses: list[Clause], names: Mapping[str, int]) -> list[Clause]:
    """Empty where a sentence makes every term mutual. They stay doubts then, so such an NDA is not standard."""
    chances = {} if is_made_mutual(clauses) else one_sided_chances(clauses, names)
    return [clause for clause in clauses if chances.get(clause.id, 0.0) >= _ONE_SIDED]


def one_way_clauses(clauses: list[Clause], names: Mapping[str, int]) -> list[Clause]:
    """The clauses that make it one-way however even-handed the rest is: its duties, or its only definition."""
    chances = {} if is_made_mutual(clauses) else one_sided_chances(clauses, names)
    # A duty that begins with "It" binds whoever the sentence before it does.
    duties = [clause for clause in duty_clauses(clauses) if not clause.text.startswith("It ")]
    all_one_sided = all(chances.get(clause.id, 0.0) >= _ONE_SIDED_DUTY for clause in duties)
    if duties and all_one_sided and len(set(map(_bearer, duties)) - {None}) < 2:
        return duties
    definitions = [clause for clause in clauses if not clause.unticked and _DEFINES.search(clause.text)]
    return definitions if len(definitions) == 1 and chances.get(definitions[0].id, 0.0) >= _ONE_SIDED else []


def duty_clauses(clauses: list[Clause]) -> list[Clause]:
    duties = [clause for clause in clauses if clause.chance("non_disclosure", "use_limit") >= 0.5]
    return sorted(duties, key=lambda clause: -clause.chance("non_disclosure"))


def recipient(clauses: list[Clause], names: Mapping[str, int]) -> int | None:
    """The index among the parties of the one that a one-way NDA binds."""
    if holders := {names[role] for role in RECEIVERS if role in names}:
        return holders.pop() if len(holders) == 1 else None
    bearers = [_bearer(clause) for clause in duty_clauses(clauses)]
    if 0 in bearers or 1 in bearers:
        return None if bearers.count(0) == bearers.count(1) else int(bearers.count(1) > bearers.count(0))
    return next(filter(lambda at: at is not None, map(_bearer, one_way_clauses(clauses, names))), None)


def _bearer(clause: Clause) -> int | None:
    return next((at for at in (0, 1) if clause.meaning and clause.meaning.burden[at] >= 0.7), None)


def _with_marks(clause: Clause, names: Mapping[str, int], marks: str) -> str:
    return rename(clause.text, {name: marks[at] for name, at in names.items()}).text.lower()
