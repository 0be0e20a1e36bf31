"""Build a council in which the chosen roles use a model as well as the embedded engine."""

from dataclasses import dataclass

from pipeline.llm.roles import ModelAdversary, ModelAnalyzer, ModelCritic, ModelExtractor
from pipeline.llm.settings import Seat
from pipeline.roles import Adversary, Brief, Council
from schemas.findings import Role
from schemas.handoffs import AdversaryReview, ClauseMap, DraftPayload


def with_models(embedded: Council, seats: dict[Role, Seat], company: tuple[str, ...] = ()) -> Council:
    adversary = UnswayedAdversary(embedded.adversary)
    return Council(
        ModelExtractor(seats["extractor"], embedded.extractor, company) if "extractor" in seats else embedded.extractor,
        ModelAnalyzer(seats["analyzer"], embedded.analyzer) if "analyzer" in seats else embedded.analyzer,
        ModelAdversary(seats["adversary"], adversary) if "adversary" in seats else adversary,
        ModelCritic(seats["critic"], embedded.critic) if "critic" in seats else embedded.critic,
    )


@dataclass(frozen=True)
class UnswayedAdversary:
    """Hides a model's findings from the embedded Adversary, which looks less closely when more has been found."""

    embedded: Adversary

    def challenge(self, clause_map: ClauseMap, draft: DraftPayload, brief: Brief) -> AdversaryReview:
        own = draft.model_copy(update={"findings": [finding for finding in draft.findings if not finding.by_model]})
        return self.embedded.challenge(clause_map, own, brief)
