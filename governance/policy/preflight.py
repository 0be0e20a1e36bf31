"""Decide, before any role runs, what a file is and how far it may get. No model provider is called."""

from typing import NamedTuple, cast

from schemas.document import Document
from schemas.review import Kind

# Below this, OCR may have lost or changed a word that matters.
LEGIBLE = 0.85
_SURE_OF_KIND = 0.7
# With more secrecy than this, such as an NDA's amendment has, the NDA playbook still reads it best.
_MOSTLY_SECRECY = 0.035
# Less will do where the classifier is unsure that it is no NDA.
_MUCH_SECRECY = 0.012


class Signals(NamedTuple):
    """What the local classifier saw."""

    kinds: dict[str, float]
    legal_words: int
    # Their share of the words, in the whole or in its opening, whichever is more: an annex may be all figures.
    legal_share: float
    different_legal_words: int
    # The share of its words that are about confidence and disclosure.
    secrecy: float


class Preflight(NamedTuple):
    kind: Kind | None
    # Why it can't be standard, whatever the roles find.
    hold: str | None = None
    # Why it goes back to its sender.
    rejection: str | None = None
    # Whether the roles can make anything of it.
    readable: bool = True
    # Whether the contract playbook suits it better than the NDA playbook.
    is_contract: bool = False


def preflight(document: Document, signals: Signals) -> Preflight:
    partly_unread = any(note.rule == "unread_content" for note in document.notes) or document.legibility < LEGIBLE
    if document.language != "English":
        return Preflight(None, f"It is in {document.language}, and only English is read.", readable=False)
    if _plainly_not_legal(signals):
        if partly_unread:
            return Preflight(None, "Too little of it could be read.", readable=False)
        return Preflight(None, rejection="This doesn't look like an NDA or a contract. Upload the agreement itself.")
    kind = cast(Kind, max(signals.kinds, key=lambda name: signals.kinds[name]))
    if kind == "other":
        most_secrecy = _MOSTLY_SECRECY if signals.kinds["other"] >= _SURE_OF_KIND else _MUCH_SECRECY
        return Preflight(kind, "It is not a stand-alone NDA.", is_contract=signals.secrecy < most_secrecy)
    if kind == "employment":
        return Preflight(kind, "It is about someone's employment or services.")
    if signals.kinds["commercial"] + signals.kinds["transaction"] < _SURE_OF_KIND:
        return Preflight(kind, "It may be more than a stand-alone NDA.")
    if document.legibility < LEGIBLE:
        return Preflight(kind, "The scan is poor, so some words may have been misread.")
    return Preflight(kind)


def _plainly_not_legal(signals: Signals) -> bool:
    """Turning a real contract away is the worse mistake, so a little legal language is enough to go on."""
    share = signals.legal_share
    return share < 0.006 or (signals.different_legal_words < 4 and share < 0.03) or signals.legal_words < 2
