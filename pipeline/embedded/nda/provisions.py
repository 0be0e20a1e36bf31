"""Answer the seventeen standard questions about an NDA, each with the clauses that say so.

An n-gram model scores each passage as evidence, and as for or against. A second, small model weighs the best few
passages and the signs in their wording to give the document's answer. A third checks that no quote says the
opposite of the answer.
"""

import json
import re
from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from math import exp
from operator import or_
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import yaml
from numpy.typing import NDArray

from pipeline.embedded.models.linear import WEIGHTS, Scores, load_linear
from pipeline.embedded.models.ngrams import words_of
from pipeline.embedded.nda.provision_stances import odds_against
from pipeline.text.passages import passages
from schemas.handoffs import Clause, Provision

ANSWER_WEIGHTS = WEIGHTS / "provision_answers.json"
_PASSAGES_WEIGHED = 4
_MOST_QUOTES = 3
_LOWEST_SCORE = -7.0
# A clause with this kind of harm in it no longer gives the provision.
_UNDONE_BY = {"limited_use": "use", "no_licence": "ip", "return_or_destroy": "keep", "obligations_survive": "short"}
_SURELY_UNDONE = 0.9
_QUOTABLE_SCORE = -0.5
# The log odds from which a passage plainly says a provision, or its opposite.
_PLAIN = 1.5

Answer = Literal["yes", "no", "silent"]
AnswerWeights = dict[Answer, dict[str, float]]


class Question(NamedTuple):
    id: str
    topic: tuple[str, ...]
    signs: dict[str, re.Pattern[str]]


class Evidence(NamedTuple):
    position: int
    # Log odds that the passage is evidence, and that it is evidence against.
    score: float
    against: float


def answer_provisions(clauses: list[Clause]) -> dict[str, Provision]:
    found = passages(clauses)
    texts, lead_ins = [passage.text for passage in found], [passage.lead_in for passage in found]
    model = load_linear("provisions")
    best = best_evidence(model.logits(texts, lead_ins), model.labels, on_topic(texts))
    # Signs are sought in the whole clause: one item of a list may hold the condition, and another the duty.
    wordings = [passage.clause.text for passage in found]
    weighed = [(q.id, item.position) for q, evidence in zip(questions(), best, strict=True) for item in evidence]
    odds = odds_against([(provision, texts[at], lead_ins[at]) for provision, at in weighed])
    stances = dict(zip(weighed, odds, strict=True))
    answers = {}
    for question, evidence in zip(questions(), best, strict=True):
        answer = choose_answer(summary(question, evidence, wordings, lead_ins), _answer_weights()[question.id])
        against = [
            _PLAIN if _is_undone(question.id, found[at].clause) else stances[question.id, at] for at, *_ in evidence
        ]
        answer, quoted = borne_out(answer, evidence, against)
        quotes = dict.fromkeys(found[item.position].clause.text for item in quoted)
        answers[question.id] = Provision(answer=answer, quotes=list(quotes))
    return answers


@cache
def questions() -> list[Question]:
    listed = yaml.load(Path(__file__).with_name("provision_signs.yml").read_bytes(), Loader=yaml.CSafeLoader)
    return [
        Question(
            provision,
            tuple(signs.pop("topic").split()),
            {
                name: re.compile(pattern.replace("~", ".{0,120}"))
                for name, pattern in signs.items()
                if name != "subject"
            },
        )
        for provision, signs in listed.items()
    ]


def on_topic(texts: Sequence[str]) -> NDArray[np.bool_]:
    """A row for each text and a column for each question."""
    masks = np.array([reduce(or_, map(_topics_of, words_of(text)), 0) for text in texts], dtype=np.int64)
    return (masks[:, None] >> np.arange(len(questions())) & 1).astype(bool)


def best_evidence(logits: Scores, labels: Sequence[str], topical: NDArray[np.bool_]) -> list[list[Evidence]]:
    """For each question, its likeliest passages, best first."""
    columns = dict(zip(labels, logits.T, strict=True))
    found = []
    for question, about in zip(questions(), topical.T, strict=True):
        scores, against = columns[question.id], columns.get(f"against {question.id}")
        rows = np.flatnonzero(about & (scores > _LOWEST_SCORE))
        best = rows[np.argsort(-scores[rows], kind="stable")[:_PASSAGES_WEIGHED]].tolist()
        found.append([Evidence(at, float(scores[at]), -6.0 if against is None else float(against[at])) for at in best])
    return found


def summary(
    question: Question, evidence: list[Evidence], texts: Sequence[str], lead_ins: Sequence[str]
) -> dict[str, float]:
    """What the second model knows of the document."""
    scores = [*(item.score for item in evidence), _LOWEST_SCORE, _LOWEST_SCORE]
    known = {"any": 3.0, "best": scores[0] / 2, "first": _chance(scores[0] + 0.5), "second": _chance(scores[1] + 0.5)}
    # Most training NDAs are known only in part, and so hold fewer near misses than a whole one.
    known["whole"] = 1.0
    relevances = [_chance(item.score / 1.5 + 0.7) for item in evidence]
    for item, relevance in zip(evidence, relevances, strict=True):
        against = max(-6.0, min(item.against, 6.0))
        known["leaning"] = known.get("leaning", 0.0) + relevance * against / (sum(relevances) + 0.3) / 2
        strengths = {"for": 2 * relevance * _chance(-against), "against": 2 * relevance * _chance(against)}
        wording = " ".join(f"{lead_ins[item.position][-200:]} {texts[item.position]}".lower().split())
        for name, sign in question.signs.items():
            if name not in known and sign.search(wording):
                strengths |= {name: relevance, f"any {name}": 0.6}
        known |= {name: max(strength, known.get(name, 0.0)) for name, strength in strengths.items()}
    return known


def choose_answer(known: dict[str, float], weights: AnswerWeights) -> Answer:
    return max(weights, key=lambda answer: sum(value * weights[answer].get(name, 0.0) for name, value in known.items()))


def _is_undone(provision: str, clause: Clause) -> bool:
    meaning = clause.meaning
    return meaning is not None and meaning.harms.get(_UNDONE_BY.get(provision, ""), 0.0) >= _SURELY_UNDONE


def borne_out(answer: Answer, evidence: list[Evidence], stances: list[float]) -> tuple[Answer, list[Evidence]]:
    """The answer with the passages to quote for it. Where all the likely ones plainly say the opposite, so does it."""
    if answer == "silent" or not evidence:
        return "silent", []
    pairs = list(zip(evidence, stances, strict=True))
    likely = [pair for pair in pairs if pair[0].score > _QUOTABLE_SCORE] or pairs[:1]
    agreeing = [item for item, against in likely if (against if answer == "yes" else -against) < _PLAIN]
    if not agreeing:
        return "no" if answer == "yes" else "yes", [item for item, _ in likely[:_MOST_QUOTES]]
    return answer, ([item for item in agreeing if (item.against > 0) == (answer == "no")] or agreeing)[:_MOST_QUOTES]


@cache
def _answer_weights() -> dict[str, AnswerWeights]:
    weights: dict[str, AnswerWeights] = json.loads(ANSWER_WEIGHTS.read_text(encoding="utf-8"))
    return weights


@lru_cache(maxsize=20_000)
def _topics_of(word: str) -> int:
    return sum(word.startswith(question.topic) << at for at, question in enumerate(questions()))


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-max(log_odds, -30.0)))
