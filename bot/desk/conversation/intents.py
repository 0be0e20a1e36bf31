"""What a message means, by a small model that `evals.training.intents` fits to written examples."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from pipeline.embedded.models.linear import LinearModel, Scores, load_linear

# These are kept apart from the engine's weights, since they affect no verdict and so not `engine_version`.
WEIGHTS = Path(__file__).with_name("intents")
KNOWN_WORDS = Path(__file__).with_name("known_words.txt")
LINK = re.compile(r"\b(?:https?://|www\.)[^\s<>]+", re.IGNORECASE)
CASE_REF = re.compile(r"\bNDA[- #]?([0-9]{1,9})\b", re.IGNORECASE)
_LONGEST = 1000
_TOKEN = re.compile(r"[^\W\d_]+|\d+|\?")
_STEM = 5
_SHORTHAND = {
    "mnda": "nda", "ndas": "nda ndas", "cda": "nda", "u": "you", "r": "are", "ur": "your", "pls": "please",
    "plz": "please", "w": "with", "tmrw": "tomorrow", "tmr": "tomorrow", "okay": "ok", "whats": "what is",
    "wheres": "where is", "whos": "who is", "hows": "how is", "im": "i am", "ill": "i will", "ive": "i have",
    "dont": "do not", "cant": "can not", "wont": "will not", "havent": "have not", "hasnt": "has not",
    "isnt": "is not", "doesnt": "does not", "didnt": "did not", "theyre": "they are", "theres": "there is",
    "whn": "when", "wen": "when", "wat": "what", "wht": "what", "hav": "have", "b": "be", "em": "them", "abt": "about",
    "gonna": "going to", "wanna": "want to", "could": "can", "?": "xasks",
}  # fmt: skip


class Intent(StrEnum):
    STATUS = "status"
    SIGN = "sign"
    # What the NDA says, or lets someone do.
    ALLOWS = "allows"
    LOOKUP = "lookup"
    LIST = "list"
    WITHDRAW = "withdraw"
    PAPER = "paper"
    LAWYER = "lawyer"
    DEADLINE = "deadline"
    # They speak of a document, and sent none.
    FILE = "file"
    HELP = "help"
    # Also "ok", "will do" and other words that end an exchange.
    THANKS = "thanks"
    TALK = "talk"


SILENT = (Intent.THANKS, Intent.TALK)


@dataclass(frozen=True)
class Guess:
    chances: dict[Intent, float]

    @property
    def requests(self) -> list[Intent]:
        """The intents that call for an answer, the likeliest first."""
        return sorted((each for each in self.chances if each not in SILENT), key=lambda each: -self.chances[each])

    @property
    def wants_answer(self) -> float:
        return 1 - sum(self.chances[each] for each in SILENT)


def guess(text: str) -> Guess:
    model = load_linear(str(WEIGHTS))
    row = chances(model, [text], _known_words())[0]
    return Guess(dict(zip(map(Intent, model.labels), row.tolist(), strict=True)))


def chances(model: LinearModel, texts: Sequence[str], known: Collection[str]) -> Scores:
    logits = model.logits(*as_features(texts, known))
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def words_in(text: str) -> list[str]:
    marked = CASE_REF.sub(" xcase ", LINK.sub(" xlink ", text[:_LONGEST]))
    plain = re.sub(r"non.?disclosure agreement|confidentiality agreement", "nda", re.sub("['’]", "", marked.lower()))
    return [word for token in _TOKEN.findall(plain) for word in _SHORTHAND.get(token, token).split()]


def as_features(texts: Sequence[str], known: Collection[str]) -> tuple[list[str], list[str]]:
    """For the n-grams every unknown word is the same one, so they learn where names stand and none of the names.

    The whole words come second. The model has a weight for each common English word, from its meaning.
    """
    split = [words_in(text) for text in texts]
    mended = [[_nearest(word, known) for word in words] for words in split]
    stems = [["xrare" if word is None else word[:_STEM] for word in words] for words in mended]
    typed = [[word or typed for word, typed in zip(*both, strict=True)] for both in zip(mended, split, strict=True)]
    return [" ".join(["xstart", *words, "xend"]) for words in stems], [" ".join(words) for words in typed]


def _nearest(word: str, known: Collection[str]) -> str | None:
    """The known word that this word is, or is a typo or another form of. None if there is none."""
    if word not in known and len(word) >= _STEM:
        mistyped = process.extractOne(word, known, scorer=OSA.distance, score_cutoff=1)
        word = mistyped[0] if mistyped else next((each for each in known if each[:_STEM] == word[:_STEM]), word)
    return word if word in known or word.isdigit() else None


def is_known(word: str) -> bool:
    return all(each in _known_words() for each in words_in(word))


@cache
def _known_words() -> Collection[str]:
    return dict.fromkeys(KNOWN_WORDS.read_text(encoding="utf-8").split()).keys()
