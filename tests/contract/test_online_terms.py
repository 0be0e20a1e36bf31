"""Short online terms, where a wrong line is worse than "not found". The samples are model-written."""

import pytest

from pipeline.embedded.contract.introductions import brand_name, operator_name
from pipeline.embedded.contract.wording import could_be, only_restates_the_law, who_may_act
from tests.contract.samples import review, under

TERMS = """Terms of Service

Welcome to Plotwise. By using Plotwise, you agree to these Terms. You must keep your password secret.

Plans
- Studio: $12/month

Ending your account
We may terminate your account at any time for a violation of these Terms. You can cancel your account at any time.

Liability
We are not liable for indirect or consequential damages. Nothing in these Terms limits any liability that the law \
does not allow us to limit. These Terms are governed by the laws of the State of Ohio.
"""


def test_short_terms_are_read_from_the_customers_side():
    reviewed = review(TERMS, company=["Initech"])
    lines = {line.id: line for line in reviewed.term_sheet}
    assert lines["parties"].value.startswith("Plotwise (provider)")
    assert "$12/month" in lines["price"].quotes[0].quote
    assert (lines["term"].quotes, lines["data"].quotes) == ([], [])
    assert under("cap_on_liability", reviewed)[0].binds == "us"
    assert [f.binds for f in under("termination_for_convenience", reviewed) if not f.doubtful] == ["them"]
    assert all(finding.doubtful for finding in under("uncapped_liability", reviewed))


@pytest.mark.parametrize(
    ("opening", "operator", "brand"),
    [
        ("Your use of Kite is governed by this. Kite is run by Hollow Oak.", "Hollow Oak", "Kite"),
        ('These Terms bind you and Marlow ("we" or "us").', "Marlow", None),
        ("By using the Service you agree to this. The Service is provided by The Company.", None, None),
    ],
)
def test_the_opening_names_the_operator_and_the_brand(opening, operator, brand):
    assert (operator_name(opening), brand_name(opening)) == (operator, brand)


@pytest.mark.parametrize(
    ("topic", "is_on", "is_off"),
    [
        ("training", "Provider may train models on Customer data.", "Answers come from models trained on books."),
        ("data_use", "Provider may use Customer data.", "Customer must not use other people's data."),
        ("termination", "Provider may terminate the account.", "Provider cannot cancel an account by phone."),
        ("at_will", "Provider may terminate for breach or for any reason.", "Provider may terminate for breach."),
        ("cap", "Liability is limited to the fees.", "No damages, including but not limited to lost profits."),
    ],
)
def test_a_topic_needs_words_that_could_state_it(topic, is_on, is_off):
    assert (could_be(topic, is_on), could_be(topic, is_off)) == (True, False)


def test_a_right_belongs_to_one_party_only_when_the_other_lacks_it():
    assert who_may_act("Customer may cancel by writing to Provider.") == "customer"
    assert who_may_act("Provider or Customer may terminate it.") is None


def test_an_exception_that_was_bargained_for_is_more_than_the_law():
    assert not only_restates_the_law("This does not limit indemnities, or liability that the law forbids limiting.")
