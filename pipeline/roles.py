"""The four roles. Each has an embedded and a model-backed implementation, and the orchestrator can't tell which."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from schemas.document import Document
from schemas.handoffs import AdversaryReview, ClauseMap, DraftPayload, Verdict
from schemas.playbook import Playbook


class Brief(NamedTuple):
    """What the Analyzer, the Adversary and the Critic are given besides the document."""

    playbook: Playbook
    # Our company's names. Empty when they are not set.
    company: tuple[str, ...] = ()
    # Gives the ids of the clauses that Legal has approved before. Those raise no doubt, but rules still fire on them.
    known_wording: Callable[[ClauseMap], Collection[int]] = lambda clause_map: ()


class Extractor(Protocol):
    def extract(self, document: Document, reads: str) -> ClauseMap:
        """`reads` is "nda" or "contract": the set of clause types to use."""


class Analyzer(Protocol):
    def analyze(self, clause_map: ClauseMap, brief: Brief, objections: list[str]) -> DraftPayload:
        """`objections` holds the Critic's reasons on a revision, and is empty on the first pass."""


class Adversary(Protocol):
    def challenge(self, clause_map: ClauseMap, draft: DraftPayload, brief: Brief) -> AdversaryReview: ...


class Critic(Protocol):
    def check(
        self, clause_map: ClauseMap, draft: DraftPayload, challenge: AdversaryReview, brief: Brief
    ) -> Verdict: ...


@dataclass(frozen=True)
class Council:
    extractor: Extractor
    analyzer: Analyzer
    adversary: Adversary
    critic: Critic


def company_names(setting: str) -> tuple[str, ...]:
    """Our names, from the value of FIRSTREAD_COMPANY."""
    return tuple(filter(None, map(str.strip, setting.split(";"))))
