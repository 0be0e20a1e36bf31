"""Give a contract's clauses their types."""

from functools import cache

import numpy as np

from pipeline.embedded.contract.network import network_logits
from pipeline.embedded.contract.phrases import phrase_counts, phrase_types
from pipeline.embedded.contract.rescoring import Opinions, candidates, rescore
from pipeline.embedded.contract.wording import could_be
from pipeline.embedded.models.linear import WEIGHTS, Scores, load_linear, sigmoid
from pipeline.text.clauses import lead_in_text
from schemas.handoffs import Clause

# These trained types are read into facts. Each of the others fires the rule of the same name.
FACT_TYPES = ("expiration_date", "renewal_term", "notice_period_to_terminate_renewal", "law")

_WORTH_KEEPING = 0.04
# For one phrase, two, and more: the clause that matches most is the one quoted first.
_PHRASES_MATCHED = (0.95, 0.97, 0.98)


def type_clauses(clauses: list[Clause]) -> None:
    """A rule's type is scaled so that 0.5 is the point from which it is worth reporting."""
    if not clauses:
        return
    texts, contexts = texts_and_contexts(clauses)
    ngrams = load_linear("contract")
    opinions = Opinions(
        ngrams.logits(texts, contexts), network_logits(texts, contexts), phrase_counts(texts, "trained")
    )
    rows, columns, evidence = candidates(clauses, opinions)
    for row, column, chance in zip(rows, columns, sigmoid(rescore(evidence) - _thresholds()[columns]), strict=True):
        name = ngrams.labels[column]
        # CUAD labels a cap as uncapped liability along with its exceptions, so the models take a bare cap for one too.
        is_bare_cap = name == "uncapped_liability" and not could_be("cap_exception", f"{contexts[row]} {texts[row]}")
        if chance >= _WORTH_KEEPING and not clauses[row].unticked and not is_bare_cap:
            clauses[row].types[name] = round(float(chance), 3)
    matches = phrase_counts(texts, "plain").clip(max=len(_PHRASES_MATCHED)).astype(int)
    for row, column in np.argwhere(matches):
        if not clauses[row].unticked and not clauses[row].is_heading:
            clauses[row].types[phrase_types("plain")[column]] = _PHRASES_MATCHED[matches[row, column] - 1]


def texts_and_contexts(clauses: list[Clause]) -> tuple[list[str], list[str]]:
    contexts = [f"{lead_in_text(clause, clauses)[-150:]} {clause.heading or ''}" for clause in clauses]
    return ["" if clause.unticked else clause.text for clause in clauses], contexts


@cache
def _thresholds() -> Scores:
    with np.load(WEIGHTS / "contract.npz", allow_pickle=False) as stored:
        return np.asarray(stored["thresholds"], dtype=np.float32)
