"""What each role hands to the next."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from schemas.findings import Combination, Finding, Role

# What a model-backed Extractor may say that a clause is about. These name subjects, and nothing of a playbook.
Topic = Literal[
    "heading", "preamble", "definition", "exclusion", "duty", "permission", "return", "duration", "ownership",
    "restriction", "payment", "warranty", "liability", "remedy", "law", "boilerplate", "signature", "other",
]  # fmt: skip
TermKind = Literal["party", "date", "period", "amount", "law", "obligation"]


class ModelCall(BaseModel):
    """Who was sent what. Holds no document text."""

    role: Role
    provider: str
    model: str
    sent: str
    # The prompt file's name and digest.
    prompt: str = ""
    # A "valid", "cleaned" or "repaired" reply was used. After any other outcome the model was asked again.
    outcome: Literal["valid", "cleaned", "repaired", "invalid", "cut off", "refused", "malformed", "unanswered"] = (
        "unanswered"
    )
    input_tokens: int = 0
    output_tokens: int = 0


class Handoff(BaseModel):
    calls: list[ModelCall] = []
    # Why a model-backed role gave way to the embedded one. Such a review is never standard.
    fell_back: str | None = None


class Cited(BaseModel):
    quote: str
    start: int
    end: int
    section: str | None = None


class Meaning(BaseModel):
    """What the meaning model made of a clause. Figures are probabilities, and spans are places in the clause."""

    # The chance that a lawyer would object, the words that they would object to, and the likely kinds of harm.
    harm: float
    harmful_words: tuple[int, int]
    harms: dict[str, float] = {}
    # The chance that it is harmful, by an n-gram model that was trained on the same examples.
    suspicion: float = 0.0
    # The chance that it singles out one named party.
    one_sided: float = 0.0
    one_sided_words: tuple[int, int] = (0, 0)
    # The protections that it gives.
    gives: dict[str, float] = {}
    # The chances that its burden falls on the first party, on the second, or on both.
    burden: tuple[float, float, float] = (0.0, 0.0, 0.0)


class Clause(BaseModel):
    """A sentence, list item or heading. Together the clauses cover all of a document's words."""

    id: int
    start: int
    end: int
    text: str
    section: str | None = None
    heading: str | None = None
    is_heading: bool = False
    # The clause that opens the list which this one is an item of.
    lead_in: int | None = None
    # Each type that the clause may be, with its probability.
    types: dict[str, float] = {}
    # Whether the types already hold the slower model's opinion.
    read_closely: bool = False
    # Not a term: a tick-box option that was passed over, or the wording of an e-signature certificate.
    unticked: bool = False
    # A template's note about itself. Every rule still reads it, but it proves nothing in the NDA's favour.
    is_note: bool = Field(default=False, exclude_if=lambda is_note: not is_note)
    meaning: Meaning | None = None

    def cited(self) -> Cited:
        return Cited(quote=self.text, start=self.start, end=self.end, section=self.section)

    def chance(self, *types: str) -> float:
        """The probability of the likeliest of these types."""
        known = self.types
        return known.get(types[0], 0.0) if len(types) == 1 else max([known.get(name, 0.0) for name in types])


class MarkedSentence(Cited):
    """A sentence for a lawyer to glance at."""

    page: int | None = None
    # The part of the quote that is least ordinary.
    words: str = ""


def _is_empty(value: object) -> bool:
    return not value


class Facts(BaseModel):
    parties: list[str] = []
    effective_date: str | None = None
    governing_law: str | None = None
    term: str | None = None
    confidentiality_months: int | None = None
    mutual: bool | None = None
    # The rest are read only from contracts, and are left out of JSON when empty.
    document_name: str | None = Field(default=None, exclude_if=_is_empty)
    agreement_date: str | None = Field(default=None, exclude_if=_is_empty)
    # The last day of the first term, or "perpetual".
    expiration_date: str | None = Field(default=None, exclude_if=_is_empty)
    renewal_term: str | None = Field(default=None, exclude_if=_is_empty)
    notice_period_to_terminate_renewal: str | None = Field(default=None, exclude_if=_is_empty)
    renewal_notice_deadline: str | None = Field(default=None, exclude_if=_is_empty)
    payment_terms: list[Cited] = Field(default=[], exclude_if=_is_empty)
    amounts: list[Cited] = Field(default=[], exclude_if=_is_empty)
    # By the name of the party that is bound.
    obligations: dict[str, list[Cited]] = Field(default={}, exclude_if=_is_empty)

    def duties(self) -> dict[str, list[Cited]]:
        return {f"What {party} must do": cited for party, cited in self.obligations.items()}

    def passages(self) -> dict[str, list[Cited]]:
        """The money and the duties, under their titles."""
        titled = {"Payment terms": self.payment_terms, "Amounts": self.amounts} | self.duties()
        return {title: cited for title, cited in titled.items() if cited}


class Party(BaseModel):
    name: str
    # What the document calls it: "Recipient", "Acme".
    aliases: list[str] = []
    # These two are read only from contracts. Online terms speak of "Customer" or "you", and never name them.
    role: Literal["provider", "customer"] | None = None
    is_named: bool = True


class Provision(BaseModel):
    answer: Literal["yes", "no", "silent"]
    quotes: list[str] = []


class KeyTerm(BaseModel):
    clause_id: int
    kind: TermKind
    value: str


class DutyEnd(BaseModel):
    """When the duty of confidence ends at the latest: the later of `months` and `last_day`, plus `months_after`.

    With neither of the first two the end is unknown, as when the NDA renews itself or runs until someone ends it.
    """

    # Counted from the day on which the NDA takes effect.
    months: int = 0
    last_day: date | None = None
    # The longest period that is counted from a disclosure, or from the end of the agreement.
    months_after: int = 0


class ClauseMap(Handoff):
    clauses: list[Clause]
    parties: list[Party] = []
    # Kept here by `pipeline.terms.sides.party_names`, which is how to read it. None until that is first called.
    party_names: dict[str, int] | None = Field(default=None, exclude_if=lambda names: names is None)
    facts: Facts = Facts()
    provisions: dict[str, Provision] = {}
    # None for a contract that is no NDA, and in a review that version 0.1.0 stored.
    duty_end: DutyEnd | None = Field(default=None, exclude_if=_is_empty)
    # From a model-backed Extractor, for the other model-backed roles. The embedded engine never reads them.
    topics: dict[int, Topic] = {}
    key_terms: list[KeyTerm] = []
    # The probability that each side's information is protected.
    mutuality: float = 0.0
    # Where each clause begins that points to standard terms which were found and read with it.
    terms_pointers: list[int] = []


class DraftPayload(Handoff):
    findings: list[Finding]
    # For each rule of the playbook, the probability that it fires.
    answers: dict[str, float]
    # For each protection that was found, the sentence that gives it.
    protections: dict[str, Cited] = {}


class AdversaryReview(Handoff):
    missed: list[Finding] = []
    # Rules whose findings deserve the highest severity.
    underrated: list[str] = []
    combinations: list[Combination] = []
    # Clauses that a second method also recognised as ordinary NDA wording.
    recognised: list[int] = []
    # The sentences without a finding that are least ordinary, most doubtful first.
    least_ordinary: list[MarkedSentence] = []
    # The probability that a risky clause is still unreported.
    doubt: float = 0.0
    # A model's reason for thinking a finding wrong, by its place among the draft's findings and then `missed`.
    disputes: dict[int, str] = {}


class Verdict(Handoff):
    outcome: Literal["pass", "revise", "fail"]
    reasons: list[str] = []
    # The chance that the route is right.
    confidence: float


class Handoffs(BaseModel):
    """Everything that passed between the roles, in order. A revision adds a second draft."""

    clause_map: ClauseMap | None = None
    drafts: list[DraftPayload] = []
    challenges: list[AdversaryReview] = []
    verdicts: list[Verdict] = []

    def in_order(self) -> list[Handoff]:
        return [*filter(None, [self.clause_map]), *self.drafts, *self.challenges, *self.verdicts]
