"""Find the clauses that bear on a question. They are only ever quoted: nothing here judges what they allow."""

import re
from collections import defaultdict
from functools import cache
from math import log
from pathlib import Path

import yaml

from pipeline.text.words import word_set
from schemas.handoffs import Clause

_MOST = 3
# A clause that scores under this share of the best one is left out.
_NEARLY_AS_GOOD = 0.45
_SECTION = re.compile(r"(?i)(?:\b(?:section|clause|paragraph|para|article)|§) ?(\d+(?:\.\d+)*)")
_EMPTY_WORDS = word_set(
    """the and for with that this they them their our ours you your are was can could may does did have has what which
    who when where how nda agreement under about there any anything allowed allow permitted say says from not would
    will okay information confidential party please thanks one its need want know just now all get let"""
)


def bearing_on(question: str, clauses: list[Clause]) -> list[Clause]:
    """Up to three clauses that are relevant to the question, the best match first."""
    terms = [clause for clause in clauses if not (clause.is_heading or clause.unticked)]
    if named := _SECTION.search(question):
        return [c for c in terms if re.match(rf"{re.escape(named[1])}(?!\d)", c.section or "")][:_MOST]
    asked, texts = _plain(question), [_plain(f"{clause.heading or ''} {clause.text}") for clause in terms]
    wanted = {f" {word[:6]}": 1.0 for word in asked.split() if len(word) > 2 and word not in _EMPTY_WORDS}
    for cues, written in _subjects():
        if any(cue in asked for cue in cues):
            wanted |= dict.fromkeys(written, 1.5)
    scores: defaultdict[int, float] = defaultdict(float)
    for phrase, weight in wanted.items():
        holding = [at for at, text in enumerate(texts) if phrase in text]
        for at in holding:
            scores[at] += weight * log(1 + len(texts) / len(holding)) / (200 + len(texts[at])) ** 0.5
    best = sorted(scores.items(), key=lambda scored: -scored[1])[:_MOST]
    return [terms[at] for at, score in best if score >= _NEARLY_AS_GOOD * best[0][1]]


def _plain(text: str) -> str:
    return " " + " ".join(re.findall(r"[^\W_]+", text.lower())) + " "


@cache
def _subjects() -> list[tuple[list[str], list[str]]]:
    def starts(listed: str) -> list[str]:
        """The word beginnings to search for. A word of one or two letters must match whole."""
        return [f" {each}" + " " * (len(each) < 3) for each in listed.split(", ")]

    subjects = yaml.safe_load(Path(__file__).with_name("subjects.yml").read_text(encoding="utf-8"))
    return [(starts(subject["asked"]), starts(subject["written"])) for subject in subjects]
