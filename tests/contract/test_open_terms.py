"""Terms that anyone may accept: who is a party, whom a clause costs, and what is not for us. All model-written."""

import pytest

from pipeline.embedded.contract.grammar import stated_bearer
from pipeline.embedded.contract.regions import for_others, sends_us_abroad
from pipeline.reading.cleaning.spacing import odd_words, respaced
from pipeline.text.clauses import split_clauses
from tests.contract.samples import review, under

TERMS = """These Terms are between you and Tallow, Inc. ("Tallow" or "we") and govern your use of Tallow Cloud and \
Early Releases (the "Services").

1. Tallow will defend you against any claim that the Services infringe a patent.

2. You will defend and indemnify Tallow against any claim about your content.

3. You may suspend your users at any time. Fees are not refundable. If we breach these Terms, we will refund your fees.

4. Support is described in Schedule B. These Terms are governed by the laws of the State of Ohio.
"""


def test_what_favours_us_carries_no_ask_and_no_product_is_a_party():
    reviewed = review(TERMS)
    assert reviewed.facts.parties == ["Tallow, Inc."]
    assert [(f.binds, bool(f.ask)) for f in under("indemnification", reviewed)] == [("us", True), ("them", False)]
    assert all(finding.doubtful for finding in under("suspension", reviewed))
    assert "already gives some of this" in under("no_refunds", reviewed)[0].ask
    assert [finding.severity for finding in under("unread_content", reviewed)] == ["note"]


@pytest.mark.parametrize(
    ("rule", "text", "bearer"),
    [
        ("indemnification", "Provider will defend Customer against claims by Customer users.", "provider"),
        ("indemnification", "Each party will defend the other.", None),
        ("ip_ownership_assignment", "Provider hereby assigns to Customer all rights in Output.", "provider"),
        ("license_grant", "Customer are hereby granted a licence.", "provider"),
        ("non_transferable_license", "Provider grants Customer a non-transferable licence.", "customer"),
        ("uncapped_liability", "Except for Customer breach of Section 2, neither party is liable.", "customer"),
    ],
)
def test_a_sentence_says_whom_it_costs(rule, text, bearer):
    assert stated_bearer(rule, text) == bearer


@pytest.mark.parametrize(
    ("text", "is_for_others"),
    [
        ("If you are a consumer, these limits do not apply.", True),
        ("If you reside in Germany, German law applies.", True),
        ("If you are located outside the United States, disputes go to arbitration.", True),
        ("If you are located in Canada or the United States, disputes go to arbitration.", False),
        ("If you are located outside Germany, disputes go to arbitration.", False),
    ],
)
def test_a_clause_may_be_only_for_others(text, is_for_others):
    assert bool(for_others(split_clauses(text))) == is_for_others


def test_a_place_where_customers_live_is_no_forum():
    opening = "If you are located in Canada or the United States then you submit to the courts of"
    assert (sends_us_abroad(f"{opening} Ohio."), sends_us_abroad(f"{opening} Ontario.")) == (False, True)


def test_a_brand_made_of_two_words_is_not_split():
    text = "Sharethis may end the licence. Write to Sharethis."
    assert respaced(text, odd_words(text)) == text
