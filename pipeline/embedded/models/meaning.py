"""The reader of meaning: a transformer that scores each word of a sentence for what it does to an NDA."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.embedded.models.linear import WEIGHTS, Scores
from pipeline.embedded.models.runtime import load_session, load_tokenizer

if TYPE_CHECKING:
    from tokenizers import Tokenizer

HARMS = (
    *("use", "share", "care", "keep", "scope", "remedy", "assign", "gut", "amend"),
    *("fault", "deadline", "wipe", "warranty", "must", "bind", "override", "ai", "short", "endless", "redefine"),
    *("forum", "ip", "indemnity", "cap", "compete", "solicit", "exclusive", "standstill", "residuals", "penalty"),
    *("fees", "arbitration", "jury", "audit", "odd"),
)
GIVES = ("non_disclosure", "use_limit", "excl_public", "excl_prior", "excl_third", "excl_indep", "compelled")
# The model knows the two parties by these names, whatever the document calls them.
NAMES = ("Acme", "Zenith")
# Scored at each mention of a party: it bears the sentence's burden, it gains from it, or both parties bear it.
BINDS = ("bears", "gains", "both")
# "harm": the word is objectionable. "side": it singles out one named party.
OUTPUTS = ("harm", "side", *GIVES, *BINDS, *HARMS)

_BINDS = [OUTPUTS.index(name) for name in BINDS]
_START, _SEPARATOR = 1, 2
_LEAD_IN_TOKENS = 22
_WINDOW, _OVERLAP = 102, 30


class Window(NamedTuple):
    ids: list[int]
    # Where the sentence's own tokens are in `ids`, and which of its tokens comes first.
    own: slice
    first: int


class WordScores(NamedTuple):
    # A row of log odds for each token, and a column for each of OUTPUTS.
    logits: Scores
    spans: list[tuple[int, int]]
    # For each mention of a party, in the lead-in too: its place in NAMES, and its log odds for BINDS.
    mentions: list[tuple[int, Scores]]


def windows(tokens: list[int], lead_in: list[int]) -> list[Window]:
    """A long sentence is read in overlapping windows. Each later one has the sentence's opening as its lead-in."""
    found = []
    for at in range(0, max(1, len(tokens) - _OVERLAP), _WINDOW - _OVERLAP):
        context = tokens[:_LEAD_IN_TOKENS] if at else lead_in[-_LEAD_IN_TOKENS:]
        opening = [_START, *context, _SEPARATOR] if context else [_START]
        piece = tokens[at : at + _WINDOW]
        found.append(Window([*opening, *piece], slice(len(opening), len(opening) + len(piece)), at))
    return found


def tokenizer() -> "Tokenizer":
    return load_tokenizer("meaning_tokenizer.json")


def score_words(sentence: str, lead_in: str) -> WordScores:
    # One window a run: quantisation looks at the whole batch, and a score must not depend on other sentences.
    text = tokenizer().encode(sentence)
    logits = np.full((len(text.ids), len(OUTPUTS)), -np.inf, dtype=np.float32)
    vectors, scales, offsets = _vectors()
    mentions = []
    for window in windows(text.ids, tokenizer().encode(lead_in).ids):
        read = vectors[window.ids] * scales[window.ids]
        scores = load_session("meaning.onnx").run(None, {"vectors": read[None], **offsets})[0][0]
        rows = logits[window.first : window.first + len(scores[window.own])]
        np.maximum(rows, scores[window.own], out=rows)
        mentions += [(party, scores[at, _BINDS]) for at, party in named_tokens(window.ids)]
    return WordScores(logits, text.offsets, mentions)


def named_tokens(ids: list[int]) -> list[tuple[int, int]]:
    """Each place in `ids` where a party is named, with that party's place in NAMES."""
    names = _name_tokens()
    return [(at, names.index(token)) for at, token in enumerate(ids) if token in names]


@cache
def _name_tokens() -> list[int]:
    return [tokenizer().encode(name).ids[0] for name in NAMES]


def load() -> None:
    """Called before threads start, so that they don't each load a copy."""
    tokenizer(), load_session("meaning.onnx"), _vectors()


@cache
def _vectors() -> tuple[NDArray[np.int8], Scores, dict[str, Scores]]:
    """The tokens' vectors with their scales, and each layer's vectors for the distance between two tokens."""
    with np.load(WEIGHTS / "meaning_vectors.npz", allow_pickle=False) as stored:
        offsets = {f"offsets{at}": table.astype(np.float32) for at, table in enumerate(stored["offsets"])}
        return stored["vectors"], stored["scales"], offsets
