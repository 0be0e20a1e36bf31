"""How one document differs from another: an earlier version, or a template."""

from typing import Literal

from pydantic import BaseModel

Relation = Literal["same", "signed_copy", "revision", "legal_edit", "background", "unsure"]


class Change(BaseModel):
    # The words that went and the words that came, as each document has them. Either may be empty.
    before: str
    after: str
    # A few unchanged words on each side, from the newer document.
    leading: str = ""
    trailing: str = ""
    # Where `before` is in the older text (with our asks in it), and where `after` is in the newer.
    old_start: int
    old_end: int
    start: int
    end: int
    section: str | None = None
    page: int | None = None
    # "signing" is a signature, its signer or its date; "blank" is any other blank filled in.
    kind: Literal["wording", "blank", "signing"] = "wording"
    # None where the file has tracked changes that can't be told from the rest.
    tracked: bool | None = False
    # The ask that this change rewords.
    ask: str | None = None
    # Once the newer version is reviewed: the rules that fire on the changed words, and a sentence that says so.
    rules: list[str] = []
    view: str = ""


class AskOutcome(BaseModel):
    ask: str
    title: str
    section: str | None = None
    outcome: Literal["accepted", "refused", "reworded"]
    # The passage as it now stands.
    wording: str = ""
    rules: list[str] = []
    gist: str = ""
    # Once the newer version is reviewed: whether the point still stands, whatever became of our wording.
    still_open: bool | None = None

    @property
    def is_open(self) -> bool:
        return self.outcome != "accepted" if self.still_open is None else self.still_open

    def in_words(self) -> str:
        """What became of the ask, in one sentence that never reads as both agreed and open."""
        where = f" (§{self.section})" if self.section else ""
        if self.is_open:
            why = {"accepted": "They took our wording, but it is still flagged", "reworded": "They reworded it"}
            return f"Still open: {self.title}{where}. {why.get(self.outcome, 'They refused')}."
        if self.outcome == "accepted":
            return f"They agreed to {self.gist or f'our change: {self.title}'}{where}."
        return f"Settled in their own words: {self.title}{where}. It is no longer flagged."


class Comparison(BaseModel):
    relation: Relation
    # The share of their phrases that the two have in common.
    similarity: float
    # Everything that changed, apart from asks that were accepted as we made them.
    changes: list[Change] = []
    asks: list[AskOutcome] = []
    # Comments in the margin that the older version did not have.
    comments: list[str] = []
    # Why part of a file could not be compared. While there is any, the words are never called the same.
    doubts: list[str] = []
    # For a signed copy: the parties whose place to sign is still empty, and how many signatures can be read.
    awaiting: list[str] = []
    signatures: int = 0
    # Once the newer version is reviewed: the titles of its findings, and of the asks that are still open.
    open_points: list[str] | None = None

    @property
    def substantive(self) -> list[Change]:
        return [change for change in self.changes if change.kind != "signing"]

    @property
    def untracked(self) -> list[Change]:
        return [change for change in self.substantive if change.tracked is False]

    @property
    def same_words(self) -> bool:
        """Whether an approval of the older version holds for the newer."""
        taken = any(ask.outcome != "refused" for ask in self.asks)
        return not (self.substantive or self.comments or self.doubts or taken)


class FormMatch(BaseModel):
    """An upload that is a registered template."""

    template: str
    filled: list[Change] = []
    # Every other difference. Each is also a finding.
    changes: list[Change] = []
