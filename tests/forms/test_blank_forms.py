import pytest

from tests.engine.ndas import review, rules

TERMS = """
1. "Confidential Information" means information that the Discloser discloses to the Recipient.
2. The Recipient shall not disclose the Confidential Information to any third party.
3. The Recipient shall use the Confidential Information only to evaluate a business relationship between the parties.
4. The obligations of confidentiality last for two (2) years from the date of this Agreement.
5. This Agreement is governed by the laws of the State of Delaware.
"""


@pytest.mark.parametrize(
    ("parties", "is_mutual"),
    [
        ('________ ("Discloser") and ________ ("Recipient")', False),
        ('[Name] ("Discloser") and Initech, Inc. ("Recipient")', False),
        (
            '________ and ________. Each party may disclose information (as "Discloser") to the other ("Recipient")',
            True,
        ),
    ],
)
def test_a_blank_form_is_one_way_when_it_gives_each_party_one_role(parties, is_mutual):
    opening = (
        f"NON-DISCLOSURE AGREEMENT\nThis Agreement is between {parties}. The parties wish to exchange information."
    )
    reviewed = review(opening + TERMS)
    assert reviewed.facts.mutual is is_mutual
    assert ("one_way" not in rules(reviewed)) is is_mutual
    assert "open_blanks" in rules(reviewed)
    assert "Recipient" not in reviewed.facts.parties
