from datetime import date

import pytest

from governance.cases import end_dates
from governance.policy.playbook import load_playbook
from pipeline.review import Reviewer
from testkit.desk.ndas import nda

TERM = "This Agreement ends one (1) year after its date."
DUTY = "The obligations of confidentiality survive for two (2) years after this Agreement ends."
LAST = "The obligations of confidentiality last for"


@pytest.mark.parametrize(
    ("term", "duty", "ends"),
    [
        (TERM, DUTY, date(2029, 3, 1)),
        (TERM, f"{LAST} three (3) years from the date of this Agreement.", date(2029, 3, 1)),
        (TERM, f"{LAST} three (3) years from the date of each disclosure.", date(2030, 3, 1)),
        ("This Agreement and its obligations expire two (2) years after the Effective Date.", "", date(2028, 3, 1)),
        (TERM, "The obligations of confidentiality continue until November 30, 2029.", date(2029, 11, 30)),
        ("Either party may terminate this Agreement on thirty days' notice.", DUTY, None),
        ("Either party may end this Agreement.", f"{LAST} two (2) years from each disclosure.", None),
        ("This Agreement expires on June 30, 2027.", DUTY, date(2029, 6, 30)),
        (TERM + " It renews automatically for successive one-year terms.", DUTY, None),
        (TERM, "The obligations of confidentiality survive in perpetuity.", None),
    ],
)
def test_the_duty_is_never_taken_to_end_before_it_does(term, duty, ends):
    review = Reviewer(load_playbook()).review(nda(swaps=[(TERM, term), (DUTY, duty)]))

    assert end_dates.end_of_duty(review, date(2026, 4, 1)) == ends
    assert end_dates.never_ends(review) == ("perpetuity" in duty)

    # Version 0.1.0 stored no such facts, so its text is read, and a stated last day gives a later end or none.
    review.handoffs.clause_map.duty_end = None
    old_ends = {date(2029, 11, 30): date(2029, 12, 31), date(2029, 6, 30): None}
    from_an_old_record = end_dates.end_of_duty(review, date(2026, 4, 1))
    assert from_an_old_record == (old_ends.get(ends, ends))
