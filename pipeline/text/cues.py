"""Weigh the candidates for a fact by the cues around them, with weights learned from labelled contracts."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import exp
from pathlib import Path

from pipeline.text.words import tokens_after, tokens_before
from schemas.handoffs import Clause

CUE_WEIGHTS = Path(__file__).with_name("cue_weights.json")
OPENING_LENGTH = 3000

_SIGNING_MARKS = (
    "/s/",
    "By:",
    "BY:",
    "WITNESS WHEREOF",
    "ruly yours",
    "incerely",
    "Signature",
    "ccepted and",
    "igned by",
    "SIGNED",
    "SIGNATURE",
)
_SIGNING_REACH = 260
_MOST_SIGNING_MARKS = 10

Weights = dict[str, float]


@cache
def cue_weights() -> dict[str, Weights]:
    """For each fact, what each cue adds to a candidate's log odds."""
    weights: dict[str, Weights] = json.loads(CUE_WEIGHTS.read_text(encoding="utf-8"))
    return weights


def chance(cues: Iterable[str], weights: Weights) -> float:
    return 1 / (1 + exp(-max(-30, sum(weights.get(cue, 0.0) for cue in cues))))


def joined(clauses: Sequence[Clause]) -> str:
    """The clauses as one text, each on its own line, without runs of spaces."""
    return "\n".join(" ".join(clause.text.split()) for clause in clauses)


def opening_and_signatures(text: str) -> list[tuple[int, int]]:
    """The spans where a contract says who signs it and when. The opening comes first."""
    found = (at for words in _SIGNING_MARKS for at in places_of(words, text, OPENING_LENGTH))
    marks = sorted(found)[:_MOST_SIGNING_MARKS]
    spans = [(0, min(len(text), OPENING_LENGTH))]
    for mark in [*marks, len(text) - _SIGNING_REACH]:
        start, end = mark - _SIGNING_REACH, min(len(text), mark + _SIGNING_REACH)
        if start <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((text.find(" ", start) + 1 or start, end))
    return spans


def places_of(words: str, text: str, start: int = 0) -> Iterator[int]:
    while (start := text.find(words, start)) >= 0:
        yield start
        start += len(words)


def neighbour_cues(text: str, start: int, end: int, before: int, after: int) -> list[str]:
    """Cues from each side of a span: the nearest two tokens in order, and `before` or `after` tokens in any order."""
    cues = []
    for side, near in ("before", tokens_before(text, start, before)[::-1]), ("after", tokens_after(text, end, after)):
        plain = [*("0" if token.isdigit() else token.strip("_") or "_" for token in near), "\n", "\n"]
        cues += [f"{side}1 {plain[0]}", f"{side}2 {plain[0]} {plain[1]}", *(f"{side} {token}" for token in plain[:-2])]
    return cues
