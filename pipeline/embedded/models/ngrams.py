"""Turn texts into hashed word n-grams, a whole document at a time."""

import re
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

_WORD = re.compile(r"[a-z]+|[0-9]+|[$€£%]|__+")
_NEGATIONS = frozenset(["no", "not", "nothing", "neither", "nor", "never", "none"])
_NEGATION_REACH = 14
_STEM_LENGTH = 6
_BYTES_PER_WORD = 12
_MIX = np.uint32(2654435761)

Keys = NDArray[np.uint32]
Rows = NDArray[np.int64]


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def ngram_keys(texts: Sequence[str], contexts: Sequence[str] | None = None) -> tuple[Rows, Keys]:
    """Each feature's key, with the index of the text that it is from. A context's words count apart from the text's."""
    rows, words, stems, negations = _tokens(texts)
    parts = [(rows, words), (rows, _join(stems, stems, 1))]
    for gap in (1, 2, 3):
        same = rows[gap:] == rows[:-gap]
        parts.append((rows[gap:][same], _join(stems[:-gap], stems[gap:], 2 if gap == 1 else 3)[same]))
    same = rows[2:] == rows[:-2]
    parts.append((rows[2:][same], _join(_join(stems[:-2], stems[1:-1], 4), stems[2:], 5)[same]))
    position = np.arange(len(rows))
    last_negation = np.maximum.accumulate(np.where(negations, position, -_NEGATION_REACH - 1))
    negated = (position - last_negation <= _NEGATION_REACH) & (rows[np.maximum(last_negation, 0)] == rows)
    parts.append((rows[negated], _join(stems, stems, 6)[negated]))
    if contexts is not None:
        context_rows, _, context_stems, _ = _tokens(contexts)
        parts.append((context_rows, _join(context_stems, context_stems, 7)))
    return np.concatenate([rows for rows, _ in parts]), np.concatenate([keys for _, keys in parts])


def _tokens(texts: Sequence[str]) -> tuple[Rows, Keys, Keys, NDArray[np.bool_]]:
    hashed = list(map(_hashed, texts))
    rows = np.repeat(np.arange(len(hashed)), [len(each) // _BYTES_PER_WORD for each in hashed])
    table = np.frombuffer(b"".join(hashed), dtype="<u4").reshape(-1, 3)
    return rows, table[:, 0], table[:, 1], table[:, 2] > 0


# Several models read the same clauses in turn.
@lru_cache(maxsize=512)
def _hashed(text: str) -> bytes:
    return b"".join(map(_hashes, words_of(text)))


@lru_cache(maxsize=50_000)
def _hashes(word: str) -> bytes:
    word = "0" if word.isdigit() else word[:30]
    stem = word.removesuffix("s")[:_STEM_LENGTH]
    values = (crc32(word.encode()), crc32(stem.encode()), word in _NEGATIONS)
    return b"".join(value.to_bytes(4, "little") for value in values)


def _join(left: Keys, right: Keys, kind: int) -> Keys:
    mixed = (left + np.uint32(kind)) * _MIX
    joined: Keys = ((mixed ^ (mixed >> np.uint32(15))) + right) * _MIX
    return joined
