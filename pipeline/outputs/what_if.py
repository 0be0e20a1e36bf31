"""Review an NDA that was read before under other playbooks, to see what a change would do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pipeline.embedded.roles.council import embedded_council
from pipeline.review import Reviewer
from pipeline.roles import Extractor
from pipeline.version import engine_version
from schemas.document import Document
from schemas.handoffs import ClauseMap
from schemas.playbook import Playbook
from schemas.review import Review
from schemas.wording import KnownWording


@dataclass
class _ExtractOnce:
    """The Extractor costs the most, and no playbook changes what it finds."""

    extractor: Extractor
    found: ClauseMap | None

    def extract(self, document: Document, reads: str) -> ClauseMap:
        self.found = self.found or self.extractor.extract(document, reads)
        return self.found


def under_each(
    past: Review,
    playbooks: Sequence[Playbook],
    company: Sequence[str],
    templates: Sequence[Document],
    known: KnownWording | None,
) -> list[Review]:
    """The past NDA's review under each playbook. Only the embedded engine runs, so nothing goes to a provider."""
    if past.document is None or past.handoffs.clause_map is None:
        return []
    council, stored = embedded_council(), past.handoffs.clause_map
    is_fresh = past.engine_version == engine_version() and not stored.fell_back
    council = replace(council, extractor=_ExtractOnce(council.extractor, stored if is_fresh else None))
    reviewers = (
        Reviewer(each, company, council, templates=templates, only_this_playbook=True, known=known)
        for each in playbooks
    )
    return [reviewer.review_document(past.document) for reviewer in reviewers]
