"""What is quoted from lists, and who is who in standard terms. The samples are model-written."""

import pytest

from pipeline.embedded.contract.introductions import customer_terms
from tests.contract.samples import review, under, with_clauses

LISTS = """Terms of Service

These Terms are a contract between Tallow Inc. ("Tallow") and the entity that accepts them ("Company").

1. Billing. Cancel any time from the billing page. Company will pay the fees on the pricing page.

2. Ending. Tallow may suspend or terminate the account for:
- Breach of these Terms
- Late payment

3. Indemnity. Company shall indemnify Tallow against all claims that arise from its data.

4. Disputes. Company and Tallow will settle every dispute by binding arbitration. The Service is provided as is.
"""


@pytest.fixture(scope="module")
def lists():
    return review(LISTS, company=["Initech"])


def test_a_list_is_quoted_with_the_words_that_open_it(lists):
    quotes = [cited.quote for line in lists.term_sheet if line.id == "termination" for cited in line.quotes]
    for quote in (quotes[-1], under("suspension", lists)[0].quote):
        assert quote.startswith("Tallow may suspend") and quote.endswith("Late payment")


def test_a_right_to_cancel_with_no_subject_is_the_customers(lists):
    assert [f.binds for f in under("termination_for_convenience", lists) if not f.doubtful] == ["them"]


def test_whoever_accepts_the_terms_is_the_customer_under_any_name(lists):
    assert customer_terms(LISTS) == ["Company"]
    assert customer_terms('These Terms bind you and Tallow Inc. ("Company").') == []
    assert under("indemnification", lists)[0].binds == "us"
    assert not under("not_our_agreement", lists)


def test_arbitration_and_a_disclaimer_are_reported_and_the_provider_is_offered_no_excuse(lists):
    assert [under(rule, lists)[0].severity for rule in ("binding_arbitration", "no_warranty")] == ["review"] * 2
    assert not under("missing_force_majeure", lists)


def test_a_further_passage_in_our_favour_has_one_opening():
    first, second = (f"Provider shall indemnify Customer against {what}." for what in ("patent claims", "all fines"))
    found = under(
        "indemnification", review(with_clauses(first, "Notices are in writing.", second), company=["Initech"])
    )
    assert [finding.title for finding in found] == ["In our favour: Indemnity", "Also in our favour: Indemnity"]


def test_a_position_that_the_contract_meets_is_reported():
    agreed = "Provider may audit Customer's books and records once a year."
    rules = [{"id": "audit_rights", "positions": ["Neither party may audit the other.", agreed]}]
    assert under("audit_rights", review(with_clauses(agreed), rules=rules))[0].positions.met == 2
