"""The reader of commercial terms: n-grams pick the sentences that might matter, and a small transformer reads them."""

from collections.abc import Sequence

import numpy as np

from pipeline.embedded.models.encoder import encode
from pipeline.embedded.models.linear import load_linear, sigmoid, softmax

# The model knows the first two parties by these names.
NAMES = ("Provider", "Customer")
# Who carries a sentence's burden. The transformer scores these after the topics.
BEARERS = ("provider", "customer", "both")

_LIKELIEST, _HOPELESS = 10, -6.0
# The n-grams' share of a topic's log odds.
_NGRAM_SHARE = 0.25
_WORTH_KEEPING = 0.05


def read_topics(texts: Sequence[str], headings: Sequence[str], wanted: Sequence[int]) -> list[dict[str, float]]:
    """Each text's likely topics and bearer. Only each topic's likeliest texts are read, and the `wanted`."""
    found: list[dict[str, float]] = [{} for _ in texts]
    model = load_linear("commercial")
    ngrams = model.logits(texts)
    best = np.argsort(-ngrams, axis=0)[:_LIKELIEST]
    if rows := sorted({*best[np.take_along_axis(ngrams, best, axis=0) > _HOPELESS].tolist(), *wanted}):
        logits = encode([texts[row] for row in rows], [headings[row] for row in rows], "commercial.onnx").logits
        topics, bearers = np.split(logits, [-len(BEARERS)], axis=1)
        chances = np.hstack([sigmoid(topics + _NGRAM_SHARE * (ngrams[rows] - topics)), softmax(bearers)])
        for row, scored in zip(rows, chances.tolist(), strict=True):
            named = zip((*model.labels, *BEARERS), scored, strict=True)
            found[row] = {name: round(chance, 4) for name, chance in named if chance >= _WORTH_KEEPING}
    return found
