"""The words that each rule needs in a redline."""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml


class Wording(NamedTuple):
    # What the counterparty is told that we remove or add, and why.
    subject: str = ""
    reason: str = ""
    # What our own wording puts in its place, where it has one.
    instead: str = ""
    # For a finding that no edit can answer.
    comment: str = ""
    cue: str = ""
    mentions: str = ""
    heading: str = ""
    # What other clauses call it.
    name: str = ""
    # The heading of the wording that we add, or put in its place.
    new_heading: str = ""
    # An exclusion as an item of a list that begins "information that".
    item: str = ""
    # Wording that does the opposite of what was found. It is never struck, and nothing is added beside it.
    opposite: str = ""
    # A restriction that lists many acts, most of them without the cue. Its sentence is seldom about anything else.
    sweeping: bool = False
    # Other business that may share its sentence, and that protects us too.
    keeps: str = ""
    # The rule covers so many subjects that its shipped wording fits few of the sentences that break it.
    is_broad: bool = False

    def is_about(self, text: str) -> bool:
        return says(self.cue, text) or says(self.mentions, text)

    def has_other_business(self, text: str) -> bool:
        """A condition that opens the sentence is not its business."""
        return says(self.keeps, re.sub(r"(?i)^(?:if|in the event|in any|should|where)\b[^,]*,", "", text))


def wording_for(rule_id: str) -> Wording:
    return _all().get(rule_id, Wording())


def usual_wording(harm: str, sentence: str) -> str:
    """The kind of harm is a model's guess, so the sentence has to be on that subject too."""
    usual = _load("usual.yml").get(harm)
    return str(usual["says"]) if usual and says(usual["about"], sentence) else ""


def says(pattern: str, text: str) -> bool:
    return bool(pattern and re.search(pattern, text, re.IGNORECASE))


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def quoted(passage: str, most: int = 8) -> str:
    words = re.sub(r"_{4,}", "___", re.sub('[“”"]', "", passage)).split()
    return f"“{' '.join(words[:most]).rstrip(',;.')}{'…' * (len(words) > most)}”"


@cache
def _all() -> dict[str, Wording]:
    return {rule_id: Wording(**words) for rule_id, words in _load("wording.yml").items()}


@cache
def _load(name: str) -> Any:
    return yaml.load(Path(__file__).with_name(name).read_bytes(), Loader=yaml.CSafeLoader)
