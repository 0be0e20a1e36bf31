"""What sets a sentence apart from any other in an NDA, and whether it forbids that or allows it."""

import re
from enum import Enum, auto
from functools import lru_cache

from pipeline.text.numbers import NUMBER_WORDS
from pipeline.text.words import Phrases, tokens, word_set

_STEM = 5
# Grammar, and the words that every NDA is full of.
_EVERYDAY = word_set(
    """
    a an the this that these those any all each either neither both no not nor never nothing none other others such
    and or but if unless except than as at by for from in into of on to under with within without upon its it their
    our your we you us they them who whom which what where when is are be been being has have had do does shall will
    may must can cannot could would should agrees agree hereby herein hereunder only also own so same provided
    party parties recipient receiving discloser disclosing company vendor side agreement nda confidential information
    materials purpose purposes use used uses using disclose disclosed disclosure share shared give given make made
    include includes including means need know received receives otherwise apply applies extend extends
    employees advisers advisors representatives bound obligations duties right rights permitted entitled prohibited
    """
)
_MODAL = r"(?:shall|will|may|must|can|cannot|agrees?|is|are|does|do|need|has|have)"
_NEXT_STATEMENT = re.compile(rf";|\b(?:and|but|provided|however)\b,?(?: that)?(?= (?:\S+ ){{0,3}}?{_MODAL}\b)")
_CONDITION = re.compile(r"^\W*(?:if|when|where|should|unless|in the event|to the extent)\b[^,]*,")
_ASIDE = re.compile(
    r"\b(?:whether or not|not limited to|(?:no|not|in no event|in no case) (?:later|more|less) than|not only"
    r"|(?:that|which|who) (?:is|are|was|were|has|have|does|do) not)\b"
)
_DENIAL = re.compile(
    rf"\b(?:{_MODAL} (?:not|never|no)|cannot|neither|nothing|in no event|under no circumstances)\b|^\W*no\b"
    r"|\b(?:prohibit|forbid|prevent|preclud|refrain|restricts?\b|bars?\b|barred)"
)
_EXCEPTS = Phrases("except, other than, save, only")
_NEEDS_LEAVE = re.compile(r"\b(?:without|unless|only|with|subject to)\b[^.;]{0,60}\b(?:consent|approv|permission)")


class Stance(Enum):
    AFFIRMS = auto()
    DENIES = auto()
    NEEDS_CONSENT = auto()


@lru_cache(maxsize=512)
def subject_words(text: str) -> frozenset[str]:
    """The stems of the words that say what it is about, such as "affil" or "train"."""
    words = (word for word in tokens(text) if word.isalpha() and len(word) > 1)
    return frozenset(word[:_STEM] for word in words if word not in _EVERYDAY and word not in NUMBER_WORDS)


def stance(sentence: str, subject: frozenset[str]) -> Stance:
    """A sentence may make several statements. This is the stance of the one that says most about the subject."""
    text = _ASIDE.sub(" ", _CONDITION.sub("", " ".join(sentence.lower().split())))
    statement = max(_NEXT_STATEMENT.split(text), key=lambda part: len(subject_words(part) & subject))
    if _NEEDS_LEAVE.search(statement):
        return Stance.NEEDS_CONSENT
    denials = len(_DENIAL.findall(statement))
    # "Shall not disclose it except to Affiliates" allows what comes after the exception.
    words = tokens(statement)
    at = _EXCEPTS.first(words)
    excepted = denials % 2 and at is not None and not subject_words(" ".join(words[:at])) & subject
    return Stance.DENIES if denials % 2 and not excepted else Stance.AFFIRMS
