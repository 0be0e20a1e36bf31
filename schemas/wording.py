"""Sentences as Legal's known wording holds them: without the parties' names, and without dates."""

from typing import NamedTuple, Protocol

from schemas.handoffs import Cited

US, THEM, DATE, NAME, BLANK = "⟦us⟧", "⟦them⟧", "⟦date⟧", "⟦name⟧", "⟦blank⟧"


def comparable(text: str) -> str:
    """The text with their name, dates and signers all as blanks, so that it can match a template. Our name stays."""
    for placeholder in (THEM, DATE, NAME):
        text = text.replace(placeholder, BLANK)
    return text


class Wording(NamedTuple):
    # Equal for two sentences that say the same of the same sides, under the same lead-in.
    key: str
    # Its own words, with a placeholder such as ⟦us⟧ or ⟦date⟧ for each name and date.
    text: str


class KnownWording(Protocol):
    def among(self, keys: list[str]) -> set[str]:
        """The keys that are known wording."""

    def nearest(self, texts: list[str]) -> dict[str, str]:
        """For each text that differs from a known sentence in only a few words, that sentence."""


class NearlyKnown(Cited):
    """A sentence that differs from known wording in only a few words."""

    page: int | None = None
    # Both are in the form of `Wording.text`. The record never stores `known`, since it is another case's text.
    wording: str
    known: str = ""
