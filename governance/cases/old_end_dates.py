"""The end of the duty in a review that version 0.1.0 stored, which kept no facts about it but its length."""

import re
from datetime import date

from dateutil.relativedelta import relativedelta

_A_PERIOD_AFTER = (
    r"(?:years?|months?|anniversary)\W{1,9}(?:\w+ )?(?:after|following|from|of|beyond) (?:[\w'’-]+ ){0,7}?"
)
_FROM_DISCLOSURE = re.compile(_A_PERIOD_AFTER + r"(?:disclos(?:ure|ed|es)|recei(?:pt|ved|ves))")
_FROM_THE_END = re.compile(
    _A_PERIOD_AFTER + r"(?:terminat|expir|end(?:s|ed)?\b|conclu|complet|ces|ceas|return)"
    r"|(?:years?|months?)\W{1,9}thereafter|(?:surviv|(?:after|following) [^.;]{0,30}terminat)[^.;]{0,120}(?:year|month)"
)
_RENEWS = re.compile(r"automatically (?:be )?(?:renew|extend)|(?:renew|extend)\w* (?:automatically|for successive)")
_END_YEAR = re.compile(r"\b(?:until|through|expires?|ends?|terminates?)\b[^.;]{0,30}?\b(2\d{3})\b")


def end_from_text(text: str, start: date, term: relativedelta | None, duty: relativedelta) -> date | None:
    text = text.lower()
    if not text or _RENEWS.search(text):
        return None
    from_disclosure = _FROM_DISCLOSURE.search(text)
    if from_disclosure or _FROM_THE_END.search(text):
        # When an NDA states only one period, that is reported as its term too.
        if term is None or start + term == start + duty:
            return None
        # The review has already added the term to a period that follows it, but not to one for each disclosure.
        duty += term if from_disclosure else relativedelta()
    # A stated last day is reported in whole years, which may fall short of it.
    years = [date(int(year), 12, 31) for year in _END_YEAR.findall(text) if int(year) > start.year]
    return max(start + duty, start + (term or duty), *years)
