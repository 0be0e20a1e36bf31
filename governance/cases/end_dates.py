"""When an NDA stops covering new disclosures, and when its duty of confidence ends.

Retention relies on the second date, so a doubt gives the later date, or none.
"""

import re
from datetime import date

from dateutil.relativedelta import relativedelta

from governance.cases.old_end_dates import end_from_text
from schemas.review import Review

_LONGEST_MONTHS = 12_000


def end_of_term(review: Review, signed_on: date | None) -> date | None:
    start, length = _start(review, signed_on), _term(review) or _duty(review)
    return start + length if start and length else None


def never_ends(review: Review) -> bool:
    return any(finding.rule == "perpetual_term" for finding in review.findings)


def end_of_duty(review: Review, signed_on: date | None) -> date | None:
    """None if it never ends, or if its end depends on an event with no date, such as a notice of termination."""
    start, term, duty = _start(review, signed_on), _term(review), _duty(review)
    if not (start and duty) or never_ends(review):
        return None
    facts = review.handoffs.clause_map.duty_end if review.handoffs.clause_map else None
    if facts is None:
        return end_from_text(review.document.text if review.document else "", start, term, duty)
    if not (facts.months or facts.last_day) or facts.months + facts.months_after > _LONGEST_MONTHS:
        return None
    # The term is found by another method than the periods, so it may be the longer.
    ends = [start + relativedelta(months=facts.months), facts.last_day or start, start + (term or relativedelta())]
    return max(ends) + relativedelta(months=facts.months_after)


def _start(review: Review, signed_on: date | None) -> date | None:
    return date.fromisoformat(review.facts.effective_date) if review.facts.effective_date else signed_on


def _term(review: Review) -> relativedelta | None:
    stated = re.fullmatch(r"(\d{1,3}) (day|week|month|year)s?", review.facts.term or "")
    return relativedelta(**{f"{stated[2]}s": int(stated[1])}) if stated else None  # type: ignore[arg-type]


def _duty(review: Review) -> relativedelta | None:
    months = review.facts.confidentiality_months
    return relativedelta(months=months) if months and months < _LONGEST_MONTHS else None
