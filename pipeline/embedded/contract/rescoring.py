"""The second stage: weigh each type's likeliest clauses against their neighbours and the rest of the contract."""

from typing import NamedTuple

import numpy as np

from pipeline.embedded.models.linear import Scores, sigmoid
from pipeline.embedded.models.ngrams import Rows
from pipeline.embedded.models.runtime import load_session
from schemas.handoffs import Clause

_LIKELIEST = 10
_HOPELESS, _NOTHING = -5.5, -10.0
_REACH = 5


class Opinions(NamedTuple):
    """The first stage. Each has a row for each clause and a column for each type."""

    ngrams: Scores
    network: Scores
    phrases: Scores


class Candidates(NamedTuple):
    clauses: Rows
    types: Rows
    evidence: Scores


def rescore(evidence: Scores) -> Scores:
    """The log odds that boosted trees give each candidate."""
    logits: Scores = load_session("contract_trees.onnx").run(None, {"evidence": evidence})[0]
    return logits.ravel()


def candidates(clauses: list[Clause], opinions: Opinions) -> Candidates:
    ngrams, network, phrases = opinions
    scores = 0.55 * ngrams + 0.45 * np.maximum(network, _NOTHING) + phrases + 0.5 * (phrases > 0)
    scores[[clause.is_heading for clause in clauses]] = _NOTHING
    order = np.argsort(-scores, axis=0, kind="stable")[:_LIKELIEST]
    ranked = np.take_along_axis(scores, order, axis=0)
    ranks, types = np.nonzero(ranked > _HOPELESS)
    rows = order[ranks, types]
    own, rivals = scores[rows, types], np.sort(scores[rows], axis=1)
    columns = [
        *(own, ranks, own - ranked[0, types], own - rivals[:, -1], rivals[:, -2]),
        *(part for opinion in opinions for part in (opinion[rows, types], (opinion - opinion.max(0))[rows, types])),
        *_neighbours(scores, rows, types),
        *_whole_contract(scores, ranked, types),
        *np.array([_shape(clauses[row], len(clauses)) for row in rows]).reshape(-1, 5).T,
    ]
    evidence = np.column_stack([*columns, np.eye(scores.shape[1])[types], scores[rows]])
    return Candidates(rows, types, evidence.astype(np.float32))


def _neighbours(scores: Scores, rows: Rows, types: Rows) -> list[Scores]:
    padded = np.pad(scores, ((_REACH, _REACH), (0, 0)), constant_values=_NOTHING)
    before, after = (
        np.array([padded[rows + _REACH + side * step, types] for step in range(1, _REACH + 1)]) for side in (-1, 1)
    )
    return [before[0], after[0], before[1:].max(0), after[1:].max(0), (sigmoid(before) + sigmoid(after)).sum(0)]


def _whole_contract(scores: Scores, ranked: Scores, types: Rows) -> list[Scores]:
    leaders = [ranked[min(rank, len(ranked) - 1), types] for rank in (0, 1, 3)]
    types_present = np.full(len(types), sigmoid(ranked[0]).sum())
    return [*leaders, sigmoid(scores).sum(0)[types], types_present, np.full(len(types), len(scores), np.float32)]


def _shape(clause: Clause, count: int) -> list[float]:
    text = clause.text
    return [len(text), clause.id / count, clause.lead_in is not None, text[:1].islower(), text.endswith(".")]
