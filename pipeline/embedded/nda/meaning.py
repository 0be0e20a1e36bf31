"""Read what clauses say, with the parties under the names that the model knows."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from pipeline.embedded.models.linear import Scores, load_linear, sigmoid, softmax
from pipeline.embedded.models.meaning import GIVES, HARMS, NAMES, OUTPUTS, load, score_words
from pipeline.terms.renaming import Renamed, rename
from pipeline.terms.sides import party_names
from pipeline.text.clauses import lead_in_text
from pipeline.threads import in_batches
from schemas.handoffs import Clause, ClauseMap, Meaning

_BATCH, _FEW = 80, 4
_WORTH_KEEPING = 0.01
# A marked passage runs on through words that are likely harmful, and at most this far below the strongest in log odds.
_NEARLY_AS_STRONG = 5
_FEWEST_WORDS = 3
# In log odds. Real NDAs name a party harmlessly far more often than the training examples do.
_NAMES_ARE_COMMON = 3
_SURE_OF_BURDEN = 0.8
_SWAPPED = {name.lower(): other for name, other in zip(NAMES, reversed(NAMES), strict=True)}


def with_meaning(chosen: Sequence[Clause], clause_map: ClauseMap) -> list[Clause]:
    """Copies of the chosen clauses, each with its meaning."""
    unread = [clause for clause in chosen if clause.meaning is None and not clause.unticked]
    if not unread:
        return list(chosen)
    names = fixed_names(clause_map)

    def read(clause: Clause) -> Clause:
        renamed = rename(clause.text, names)
        meaning = _meaning(renamed.text, rename(lead_in_text(clause, clause_map.clauses), names).text)
        return clause.model_copy(update={"meaning": _in_own_words(meaning, renamed, clause.text)})

    load()
    done = {clause.id: clause for clause in in_batches(read, unread, _BATCH, _FEW)}
    return [done.get(clause.id, clause) for clause in chosen]


def fixed_names(clause_map: ClauseMap) -> Mapping[str, str]:
    return {spelling: NAMES[at] for spelling, at in party_names(clause_map).items()}


# A returned version, and a redline's check of itself, repeat nearly every sentence.
@lru_cache(maxsize=2000)
def _meaning(text: str, lead_in: str) -> Meaning:
    logits, spans, mentions = score_words(text, lead_in)
    if not spans:
        return Meaning(harm=0.0, harmful_words=(0, 0))
    columns = dict(zip(OUTPUTS, logits.T, strict=True))
    harms = (sigmoid(columns["harm"])[:, None] * softmax(np.array([columns[name] for name in HARMS]).T)).max(axis=0)
    has_name = any(name in text or name in lead_in for name in NAMES)
    if mentions and columns["harm"].max() > 0 and max(_burden(mentions)) < _SURE_OF_BURDEN:
        # The model leans a little towards one name. A second reading with the names swapped cancels that.
        swapped = score_words(*(rename(part, _SWAPPED).text for part in (text, lead_in))).mentions
        mentions = mentions + [(1 - party, scores) for party, scores in swapped]
    return Meaning(
        harm=_strongest(columns["harm"]),
        harmful_words=_marked(columns["harm"], spans),
        suspicion=round(float(load_linear("suspects").probabilities([text], [lead_in])[0, 0]), 3),
        harms=_kept(dict(zip(HARMS, harms.tolist(), strict=True))),
        one_sided=_strongest(columns["side"] - _NAMES_ARE_COMMON) if has_name else 0.0,
        one_sided_words=_marked(columns["side"], spans),
        gives=_kept({name: _strongest(columns[name]) for name in GIVES}),
        burden=_burden(mentions) if mentions else (0.0, 0.0, float(not has_name)),
    )


def _burden(mentions: list[tuple[int, Scores]]) -> tuple[float, float, float]:
    """The chances that the first party, the second or both bear the burden. What one gains, the other bears."""
    votes = [logits[[1, 0, 2]] if party else logits for party, logits in mentions]
    first, second, both = softmax(np.mean(votes, axis=0)).tolist()
    return round(first, 3), round(second, 3), round(both, 3)


def _strongest(logits: Scores) -> float:
    return round(float(sigmoid(logits).max()), 6)


def _kept(chances: dict[str, float]) -> dict[str, float]:
    return {name: round(chance, 4) for name, chance in chances.items() if chance >= _WORTH_KEEPING}


def _marked(logits: Scores, spans: list[tuple[int, int]]) -> tuple[int, int]:
    """The run of strong tokens around the strongest. It may jump a few weak ones."""
    top = int(logits.argmax())
    strong = np.flatnonzero(logits >= min(logits[top] - 1, max(logits[top] - _NEARLY_AS_STRONG, 0)))
    runs = np.split(strong, np.flatnonzero(np.diff(strong) > 3) + 1)
    run = next(run for run in runs if top in run)
    return spans[run[0]][0], spans[run[-1]][1]


def _in_own_words(meaning: Meaning, renamed: Renamed, text: str) -> Meaning:
    marks = {
        field: _whole_words(text, *(renamed.origins[at] for at in getattr(meaning, field)))
        for field in ("harmful_words", "one_sided_words")
    }
    return meaning.model_copy(update=marks)


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """A lone "may" or "not" says little, so a short passage takes in the words after it, or else those before."""
    edges = [0, *(space.end() for space in re.finditer(r"\s", text)), len(text) + 1]
    start += len(text[start:end]) - len(text[start:end].lstrip(" ,;:."))
    first = min(bisect_right(edges, start), len(edges) - 1) - 1
    last = min(max(bisect_right(edges, end), first + _FEWEST_WORDS), len(edges) - 1)
    first = max(min(first, last - _FEWEST_WORDS), 0)
    return edges[first], edges[first] + len(text[edges[first] : edges[last]].rstrip(" \n,;:."))
