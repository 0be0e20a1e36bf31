"""Give an NDA's clauses their types: n-grams for all of them, and the encoder where that could change the answer."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from pipeline.embedded.models.encoder import encode
from pipeline.embedded.models.linear import Scores, load_linear, sigmoid
from pipeline.embedded.nda.clause_types import EXCEPTIONS, RISKS, TYPES
from pipeline.embedded.nda.meaning import with_meaning
from pipeline.embedded.nda.weighing import weighed
from pipeline.text.clauses import lead_in_text, own_words
from schemas.handoffs import Clause, ClauseMap

# N-grams are the better judge of what is familiar, and the encoder of what a clause provides.
_ENCODER_SHARE = np.array([0.42 if name in (*RISKS, "unusual", "risky") else 0.65 for name in TYPES])
_DOUBTFUL, _CERTAIN = 0.04, 0.97
_WORTH_KEEPING = 0.004
# One clause of these types settles a rule, so once one is certain the rest need no second opinion.
_SETTLED_BY_ONE = [TYPES.index(name) for name in (*RISKS, *EXCEPTIONS, "endless", "law")]
_PERIODS = [TYPES.index("term_duty"), TYPES.index("term_agreement")]
_NOT_ORDINARY = [TYPES.index("unusual"), TYPES.index("risky")]
_LONG_UNIT = re.compile(r"[Yy]ear|YEAR|[Mm]onth|nniversary|decade|century")
_LIKELIEST = 3
_PLAINLY_ODD = 0.9


def type_clauses(clauses: list[Clause]) -> None:
    live = [clause for clause in clauses if not clause.unticked]
    if not live:
        return
    logits = _ngram_logits(live, clauses)
    doubtful = _doubtful(sigmoid(logits), [bool(_LONG_UNIT.search(clause.text)) for clause in live])
    logits[doubtful] = _blended(logits[doubtful], [live[index] for index in doubtful], clauses)
    for index in doubtful:
        live[index].read_closely = True
    for clause, types in zip(live, _named(logits), strict=True):
        clause.types = types


def read_closely(clauses: list[Clause], worth_it: Callable[[Clause], bool]) -> list[Clause]:
    """A copy of the clauses in which the encoder has read each one that is worth it."""
    rest = [c for c in clauses if not c.read_closely and not c.unticked and worth_it(c)]
    if not rest:
        return clauses
    types = _named(_blended(_ngram_logits(rest, clauses), rest, clauses))
    read = [c.model_copy(update={"types": t, "read_closely": True}) for c, t in zip(rest, types, strict=True)]
    return _with_weighed(read, clauses)


def read_meaning(chosen: Sequence[Clause], clause_map: ClauseMap) -> list[Clause]:
    """A copy of all the clauses, in which the chosen ones have a meaning, and types that agree with it."""
    read = with_meaning([clause for clause in chosen if clause.meaning is None], clause_map)
    return _with_weighed([clause for clause in read if clause.meaning], clause_map.clauses)


def _with_weighed(read: list[Clause], clauses: list[Clause]) -> list[Clause]:
    """The clauses with those in `read` put in their places, and each one's types weighed against its meaning."""
    for clause, by_ngrams in zip(read, _named(_ngram_logits(read, clauses)) if read else [], strict=True):
        if clause.meaning:
            clause.types = weighed(clause.types, by_ngrams, clause.meaning, len(clause.text))
    by_id = {clause.id: clause for clause in read}
    return [by_id.get(clause.id, clause) for clause in clauses]


def _doubtful(chances: Scores, states_period: list[bool]) -> list[int]:
    chosen: set[int] = set()
    for column in chances[:, _SETTLED_BY_ONE].T:
        if column.max() < _CERTAIN:
            chosen.update(int(row) for row in np.argsort(-column)[:_LIKELIEST] if column[row] > _DOUBTFUL)
    # Periods are added up, so every one of them matters.
    about_time = chances[:, _PERIODS].max(axis=1)
    chosen.update(np.flatnonzero((about_time > _WORTH_KEEPING) & (about_time < _CERTAIN) & states_period).tolist())
    # What would be shown as unusual is checked first, unless there is so much that more would only take its place.
    odd = np.where(chances[:, : len(RISKS)].max(axis=1) < 0.5, chances[:, _NOT_ORDINARY].max(axis=1), 0)
    if (odd > _PLAINLY_ODD).sum() <= _LIKELIEST:
        chosen.update(int(row) for row in np.argsort(-odd)[:_LIKELIEST] if odd[row] > 0.5)
    return sorted(chosen)


def _ngram_logits(chosen: Sequence[Clause], clauses: list[Clause]) -> Scores:
    return load_linear("clauses").logits([own_words(c) for c in chosen], [lead_in_text(c, clauses) for c in chosen])


def _blended(ngram_logits: Scores, chosen: Sequence[Clause], clauses: list[Clause]) -> Scores:
    if not chosen:
        return ngram_logits
    encoded = encode([own_words(c) for c in chosen], [lead_in_text(c, clauses) for c in chosen]).logits
    # The encoder is sometimes certain that plain boilerplate is odd. It may raise a doubt, but not settle it alone.
    encoded[:, _NOT_ORDINARY] = np.minimum(encoded[:, _NOT_ORDINARY], 1)
    return np.asarray(_ENCODER_SHARE * encoded + (1 - _ENCODER_SHARE) * ngram_logits, dtype=np.float32)


def _named(logits: Scores) -> list[dict[str, float]]:
    chances = sigmoid(logits)
    named: list[dict[str, float]] = [{} for _ in chances]
    for row, column in np.argwhere(chances > _WORTH_KEEPING).tolist():
        named[row][TYPES[column]] = round(float(chances[row, column]), 3)
    return named
