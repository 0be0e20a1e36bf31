"""The protections that an NDA exists to give. It is standard only if a sentence can be quoted for each."""

from typing import NamedTuple


class Protection(NamedTuple):
    title: str
    # The rule that fires when no sentence gives it.
    rule: str


PROTECTIONS = {
    "non_disclosure": Protection("No disclosure", "missing_non_disclosure"),
    "use_limit": Protection("Limited use", "missing_use_limit"),
    "excl_public": Protection("Exception for public information", "missing_public_exclusion"),
    "excl_prior": Protection("Exception for what was already known", "missing_prior_knowledge_exclusion"),
    "excl_third": Protection("Exception for other sources", "missing_third_party_exclusion"),
    "excl_indep": Protection("Exception for independent work", "missing_independent_development_exclusion"),
    "compelled": Protection("Exception for court orders", "missing_compelled_disclosure"),
    "term": Protection("Term", "perpetual_term"),
    "law": Protection("Governing law", "missing_governing_law"),
}
