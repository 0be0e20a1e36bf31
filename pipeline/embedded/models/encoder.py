"""A small fine-tuned transformer. It is slower than the n-gram model, and much harder to get past with a paraphrase."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pipeline.embedded.models.linear import Scores
from pipeline.embedded.models.runtime import load_session, load_tokenizer
from pipeline.threads import in_batches

_LEAD_IN_TOKENS = 24
# A longer clause is read in overlapping windows, so that nothing at its end goes unseen.
WINDOW = 160
_OVERLAP = 32
_BATCH, _FEW = 300, 20
_START, _SEPARATOR = 101, 102


class Encoding(NamedTuple):
    # A row for each text, and a column for each of the clause types.
    logits: Scores
    # Unit vectors: texts that mean the same point the same way.
    meanings: Scores


def encode(texts: Sequence[str], contexts: Sequence[str], weights: str = "encoder.onnx") -> Encoding:
    # One text a run: quantisation looks at the whole batch, and a clause's score must not depend on its neighbours.
    read = partial(_read, load_session(weights))
    windowed = [windows(text, context) for text, context in zip(texts, contexts, strict=True)]
    results = in_batches(read, windowed, _BATCH, _FEW)
    return Encoding(*(np.array([result[part] for result in results], dtype=np.float32) for part in (0, 1)))


def windows(text: str, context: str) -> list[tuple[list[int], list[int]]]:
    """Token ids, and for each whether it is the clause's own (0) or its lead-in's (1)."""
    tokens = token_ids(text)
    lead_in = [*token_ids(context)[-_LEAD_IN_TOKENS:], _SEPARATOR] if context else []
    pieces = [tokens[at : at + WINDOW] for at in range(0, max(1, len(tokens) - _OVERLAP), WINDOW - _OVERLAP)]
    return [
        ([_START, *lead_in, *piece, _SEPARATOR], [0] + [1] * len(lead_in) + [0] * (len(piece) + 1)) for piece in pieces
    ]


def _read(session: Any, parts: list[tuple[list[int], list[int]]]) -> tuple[Scores, Scores]:
    """One text's logits and meaning, from its windows."""
    runs = [session.run(None, {"ids": np.array([ids]), "segments": np.array([segments])}) for ids, segments in parts]
    return np.max([run[0][0] for run in runs], axis=0), runs[0][1][0]


def token_ids(text: str) -> list[int]:
    return list(load_tokenizer("tokenizer.json").encode(text.replace("__", ""), add_special_tokens=False).ids)
