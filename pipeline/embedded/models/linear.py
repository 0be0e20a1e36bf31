"""Logistic regression over n-grams, with one output for each label."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pipeline.embedded.models.ngrams import Keys, Rows, ngram_keys

WEIGHTS = Path(__file__).parent / "weights"
_BATCH = 400

Scores = NDArray[np.float32]


@dataclass(frozen=True)
class LinearModel:
    labels: tuple[str, ...]
    # The sorted vocabulary. Row i of `weights` belongs to keys[i].
    keys: Keys
    weights: NDArray[np.int8]
    scale: Scores
    bias: Scores
    # A text's features are divided by their count to this power. Under 0.5, a long sentence dilutes a phrase less.
    damping: float

    def logits(self, texts: Sequence[str], contexts: Sequence[str] | None = None) -> Scores:
        sums = np.zeros((len(texts), len(self.labels)), dtype=np.float32)
        for at in range(0, len(texts), _BATCH):
            batch = slice(at, at + _BATCH)
            rows, columns = features(self.keys, texts[batch], contexts[batch] if contexts else None)
            if len(rows):
                present, first, counts = np.unique(rows, return_index=True, return_counts=True)
                totals = np.add.reduceat(self.weights[columns], first, dtype=np.int32)
                sums[at + present] = totals * feature_value(counts, self.damping)[:, None]
        return sums * self.scale + self.bias

    def probabilities(self, texts: Sequence[str], contexts: Sequence[str] | None = None) -> Scores:
        return sigmoid(self.logits(texts, contexts))

    def save(self, name: str) -> None:
        np.savez_compressed(WEIGHTS / f"{name}.npz", **vars(self))


@cache
def load_linear(name: str) -> LinearModel:
    with np.load(WEIGHTS / f"{name}.npz", allow_pickle=False) as stored:
        arrays = {field: stored[field] for field in ("keys", "weights", "scale", "bias")}
        return LinearModel(labels=tuple(stored["labels"].tolist()), damping=float(stored["damping"]), **arrays)


def features(vocabulary: Keys, texts: Sequence[str], contexts: Sequence[str] | None) -> tuple[Rows, Rows]:
    """The (text, vocabulary entry) pairs that occur, each once, in order of text."""
    rows, keys = ngram_keys(texts, contexts)
    # Searching in sorted order is several times faster, and the same sort drops repeats.
    pairs = np.sort(keys.astype(np.uint64) << np.uint64(32) | rows.astype(np.uint64))
    pairs = pairs[np.diff(pairs, prepend=~pairs[:1]) != 0]
    keys = (pairs >> np.uint64(32)).astype(np.uint32)
    columns = np.minimum(np.searchsorted(vocabulary, keys), len(vocabulary) - 1)
    known = vocabulary[columns] == keys
    by_text = np.sort(pairs[known].astype(np.uint32).astype(np.int64) << 32 | columns[known])
    return by_text >> 32, by_text & 0xFFFFFFFF


def feature_value(counts: Rows, damping: float) -> Scores:
    """What each feature of a text is worth. The constant stops a very short text from shouting."""
    return np.asarray((counts + 20.0) ** -damping, dtype=np.float32)


def sigmoid(logits: Scores) -> Scores:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))), dtype=np.float32)


def softmax(logits: Scores) -> Scores:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True), dtype=np.float32)
