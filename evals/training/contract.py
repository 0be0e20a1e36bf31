"""Train the contract reader on CUAD's development part.

The second stage and the threshold are fitted to first-stage scores from models that never saw the contract.
"""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml
from sklearn.ensemble import HistGradientBoostingClassifier

from evals.labels.cuad import Span, cuad_document, labelled_spans, overlaps
from evals.labels.data import cuad_labels
from evals.training.contract_export import save_networks, save_trees
from evals.training.contract_network import network_logits, train_network, word_vectors
from evals.training.linear import fit_linear
from pipeline.embedded.contract.classify import FACT_TYPES, texts_and_contexts
from pipeline.embedded.contract.excerpts import excerpts
from pipeline.embedded.contract.network import tokens
from pipeline.embedded.contract.phrases import phrase_counts, phrase_types
from pipeline.embedded.contract.rescoring import Candidates, Opinions, candidates
from pipeline.embedded.models.linear import WEIGHTS
from pipeline.text.clauses import split_clauses
from schemas.handoffs import Clause

TYPES = phrase_types("trained")
FOLDS = 4
WRITTEN = Path(__file__).parents[1] / "labels" / "examples" / "contracts.yml"
# Of the clauses of no type. All of them would take twice as long.
NGRAM_SHARE = 0.5
# The threshold is the lowest that keeps this precision, which leaves a margin over 60% for other contracts.
PRECISION = 0.605
# Excerpts are chosen relative to the threshold, so finding it starts from a guess.
THRESHOLD_GUESS = -2.6


class Contract(NamedTuple):
    clauses: list[Clause]
    spans: list[list[Span]]
    fold: int


def train() -> None:
    contracts = [_contract(row, at % FOLDS) for at, row in enumerate(cuad_labels("dev"))]
    arrays, opinions = _first_stage(contracts)
    arrays |= _second_stage(contracts, opinions)
    np.savez_compressed(WEIGHTS / "contract.npz", **arrays)


def _contract(row: dict, fold: int) -> Contract:
    text = cuad_document(row).text
    spans = labelled_spans(row, text)
    return Contract(split_clauses(text), [spans.get("governing_law" if t == "law" else t, []) for t in TYPES], fold)


def _targets(contract: Contract) -> np.ndarray:
    """A clause is an example of a type when it and a labelled passage mostly coincide."""
    starts, ends = np.array([(clause.start, clause.end) for clause in contract.clauses]).T
    targets = np.zeros((len(starts), len(TYPES)), dtype=np.int8)
    for column, spans in enumerate(contract.spans):
        for start, end in spans:
            shared = np.minimum(ends, end) - np.maximum(starts, start)
            is_scrap = (ends - starts <= 40) & (end - start >= 60)
            targets[:, column] |= (shared >= np.minimum(ends - starts, end - start) / 2) & ~is_scrap
    return targets


def _written() -> tuple[list[str], np.ndarray]:
    by_type = yaml.safe_load(WRITTEN.read_bytes())
    columns = [TYPES.index(name) for name, texts in by_type.items() for _ in texts]
    return [text for texts in by_type.values() for text in texts], np.eye(len(TYPES), dtype=np.int8)[columns]


def _first_stage(contracts: list[Contract]) -> tuple[dict, list[Opinions]]:
    written, written_targets = _written()
    read = [*(texts_and_contexts(contract.clauses) for contract in contracts), (written, [""] * len(written))]
    texts, contexts = (np.array([text for pair in read for text in pair[side]], dtype=object) for side in (0, 1))
    targets = np.concatenate([*map(_targets, contracts), written_targets])
    # The written clauses are in no fold, so every n-gram model learns from them.
    folds = np.array([contract.fold for contract in contracts for _ in contract.clauses] + [FOLDS] * len(written))
    ngram_arrays, ngrams = _ngrams(texts, contexts, targets, folds)
    # Most clauses are plainly of no type, so each epoch sees a sample of those.
    shares = np.where(targets.any(1), 1, np.where(ngrams.max(1) > -3, 0.5, 0.08))
    shares *= [not clause.is_heading for contract in contracts for clause in contract.clauses] + [0] * len(written)
    network_arrays, network = _networks(*tokens(texts, contexts), targets, folds, shares)
    cuts = np.cumsum([len(contract.clauses) for contract in contracts])
    parts = (np.split(opinion, cuts)[:-1] for opinion in (ngrams, network, phrase_counts(texts, "trained")))
    save_networks(network_arrays)
    return ngram_arrays, [Opinions(*three) for three in zip(*parts, strict=True)]


def _ngrams(texts, contexts, targets, folds) -> tuple[dict, np.ndarray]:
    sampled = targets.any(1) | (np.random.default_rng(0).random(len(texts)) < NGRAM_SHARE)

    def fit(rows):
        return fit_linear(list(texts[rows]), targets[rows], TYPES, list(contexts[rows]), strength=2, min_texts=8)

    logits = np.zeros(targets.shape, dtype=np.float32)
    for fold in range(FOLDS):
        held = folds == fold
        logits[held] = fit(sampled & ~held).logits(list(texts[held]), list(contexts[held]))
        print(f"contract: n-grams, fold {fold + 1} of {FOLDS}", flush=True)
    return dict(vars(fit(sampled))), logits


def _networks(texts, contexts, targets, folds, shares) -> tuple[dict, np.ndarray]:
    """Every fold's network is kept: together they do better than one trained on everything."""
    words, trained = word_vectors(texts), []
    logits = np.zeros(targets.shape, dtype=np.float32)
    for fold in range(FOLDS):
        held = folds == fold
        model = train_network(words, texts, contexts, targets, shares * ~held, seed=fold)
        logits[held] = network_logits(model, np.flatnonzero(held), texts, contexts)
        trained.append(model.arrays())
        print(f"contract: network, fold {fold + 1} of {FOLDS}", flush=True)
    return words | {name: np.stack([arrays[name] for arrays in trained]) for name in trained[0]}, logits


def _second_stage(contracts: list[Contract], opinions: list[Opinions]) -> dict:
    found = [candidates(contract.clauses, three) for contract, three in zip(contracts, opinions, strict=True)]
    # A contract of a few lines may have no candidates at all.
    pairs = [(contract, chosen) for contract, chosen in zip(contracts, found, strict=True) if len(chosen.clauses)]
    evidence = np.concatenate([chosen.evidence for chosen in found])
    folds = np.array([contract.fold for contract, chosen in pairs for _ in chosen.clauses])
    right = np.array(
        [
            overlaps(contract.clauses[row].start, contract.clauses[row].end, contract.spans[column])
            for contract, chosen in pairs
            for row, column in zip(chosen.clauses, chosen.types, strict=True)
        ]
    )
    trees = [fit_trees(evidence[folds != fold], right[folds != fold]) for fold in range(FOLDS)]
    reports = [report for contract, chosen in pairs for report in _reports(contract, chosen, trees[contract.fold])]
    threshold = _threshold(reports, contracts)
    thresholds = np.array([0 if name in FACT_TYPES else threshold for name in TYPES], dtype=np.float32)
    model = fit_trees(evidence, right)
    # scikit-learn has no public way to read these trees.
    save_trees([tree.nodes for (tree,) in model._predictors], model._baseline_prediction.item())
    return {"thresholds": thresholds}


def fit_trees(evidence: np.ndarray, right: np.ndarray) -> HistGradientBoostingClassifier:
    return HistGradientBoostingClassifier(
        max_iter=200,
        learning_rate=0.05,
        max_leaf_nodes=16,
        min_samples_leaf=40,
        l2_regularization=10,
        max_features=0.3,
        max_bins=63,
        early_stopping=False,
        random_state=0,
    ).fit(evidence, right)


def _reports(contract: Contract, chosen: Candidates, trees: HistGradientBoostingClassifier) -> list[tuple[float, bool]]:
    """For each category that might be reported, its score and whether a quote would be right."""
    by_type = defaultdict(dict)
    for row, column, logit in zip(chosen.clauses, chosen.types, trees.decision_function(chosen.evidence), strict=True):
        if TYPES[column] not in FACT_TYPES:
            by_type[column][int(row)] = float(logit) - THRESHOLD_GUESS
    clauses = contract.clauses
    return [
        (
            max(scores.values()) + THRESHOLD_GUESS,
            any(
                overlaps(clauses[excerpt.first].start, clauses[excerpt.last].end, contract.spans[column])
                for excerpt in excerpts(scores, clauses)
            ),
        )
        for column, scores in by_type.items()
    ]


def _threshold(reports: list[tuple[float, bool]], contracts: list[Contract]) -> float:
    scores, right = np.array(sorted(reports, reverse=True)).T
    precision = np.cumsum(right) / np.arange(1, len(right) + 1)
    labelled = sum(bool(c.spans[at]) for c in contracts for at, name in enumerate(TYPES) if name not in FACT_TYPES)
    last = np.flatnonzero(precision >= PRECISION)[-1]
    recall = right[: last + 1].sum() / labelled
    print(f"contract: cross-validated recall {recall:.1%}, precision {precision[last]:.1%}, at {scores[last]:.2f}")
    return float(scores[last])
