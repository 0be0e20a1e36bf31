"""The periods that an agreement states, what each is for, and what it is counted from."""

import re
from datetime import date
from typing import Literal, NamedTuple

from dateutil.relativedelta import relativedelta

from pipeline.text.blanks import find_blank_period
from pipeline.text.clauses import lead_in_text, without_number
from pipeline.text.dates import MONTHS, dates_in, is_day_first
from pipeline.text.durations import DAYS_IN_MONTH, Duration, find_durations
from pipeline.text.words import (
    Phrases,
    Tokens,
    since,
    token_spans,
    tokens,
    tokens_after,
    tokens_before,
    up_to,
    word_set,
)
from schemas.handoffs import Clause

_LIKELY, _POSSIBLE = 0.3, 0.02
# A shorter period is more often a deadline of some kind than a term, so it needs plainer words.
_SHORT_MONTHS = 2.5
_STOPS = word_set(". ;")
_MARKS = word_set(". ; , : ( )")

_ENDING_WORDS = "terminat*, expir*, end, ends, ended, complet*, conclu*, cessa*, ceas*, cancel*, term"
_ENDING = Phrases(_ENDING_WORDS)
# What a period is counted from: whichever of these comes first after it.
_ORIGINS = {
    "start": Phrases("effective, hereof, date of this, its date, sign*, execut*, commenc*, date first, today"),
    "disclosure": Phrases("disclos*, recei*"),
    "end": _ENDING,
    "thereafter": Phrases("thereafter"),
}
_PROVISO = _STOPS | word_set("unless except provided")
_AFTER = Phrases("after, following, from, beyond, past, start*, begin*, commenc*, of")
_SURVIVES = Phrases("surviv*, thereafter")
_ON_TOP = Phrases("further, additional, another, extra, more years, more months")
_NOTICE = Phrases("prior, advance, notice*, before, preced*, age")
_BEFORE_NOTICE = word_set("' s , ) of in or more written express calendar minimum time its days")
_RENEWAL = Phrases("renew*, successive")
_LASTS = Phrases(f"{_ENDING_WORDS}, for, period of, is, be, until, last*, surviv*")
_WINDOW = Phrases(
    """
    notice, notif*, request*, demand*, cure*, uncured, breach*, default*, oral*, verbal*, visual*, marked, marking,
    summar*, confirm*, reduced, pending, respond*, object*, at least, than
    """
)
_TRADE_SECRETS_ONLY = re.compile(
    r"(?<!including )(?:for|of|to|as|that|but|while)\s+(?:any |a |the )?trade secrets?\b[^,;]{0,120}$"
)
_ONLY_AS_TO = Phrases("only with respect to, only as to, only in the case, solely with respect to, solely as to")
_ENDS_ON = Phrases("until, through, till, expir*, end, ends, ending, terminat*")
_STARTS_ON = Phrases("commenc*, begin*, start*, effective, from, dated")
# A sentence such as "This Agreement expires after two years" gives the term, whatever the models say.
_PLAIN_TERM = re.compile(
    r"^.{0,30}?this (?:[\w-]{1,20} ){0,2}(?:agreement|\w?nda) (?:shall |will )?(?:automatically )?"
    r"(?:continues?|remains?|expires?|terminates?|ends?|lasts?|runs?|is|be)\b[^.;]{0,70}"
    r"(?:year|month|anniversary|\bweeks?\b|\bdays\b|(?:until|through|(?<=expires )on|(?<=expire )on)\b[^.;]{0,30}\d{4})"
)
_NAMES_THE_DUTY = Phrases("confiden*, secre*, obligation*, disclose, surviv*")
_TIME_TYPES = ("term_duty", "term_agreement", "term_carve", "endless", "survives_open")
_PERIOD_FIELDS = word_set("term period duration")

Use = Literal["length", "notice", "deadline", "renewal"]


class Period(NamedTuple):
    clause: Clause
    months: float
    # "start", "disclosure", or "end" for a period that runs on once the agreement has ended.
    counted_from: str
    of_duty: bool
    # Where the period is written in the document. None for an end date.
    span: tuple[int, int] | None = None
    last_day: date | None = None

    @property
    def runs_on(self) -> bool:
        return self.counted_from == "end"


def about_time(clauses: list[Clause]) -> list[Clause]:
    return [
        clause
        for clause in clauses
        if clause.chance("term_duty") >= _LIKELY or clause.chance("term_agreement") >= _LIKELY or _is_plain_term(clause)
    ]


def stated_periods(clauses: list[Clause], effective_date: str | None = None) -> list[Period]:
    """The periods that an NDA gives itself and its duty of confidence."""
    day_first = is_day_first("\n".join([clause.text for clause in clauses]))
    return [period for clause in about_time(clauses) for period in _periods(clause, clauses, effective_date, day_first)]


def blank_period(clauses: list[Clause]) -> Clause | None:
    """The clause or field that leaves the period or the end date to be filled in, preferring one about the duty."""
    candidates = about_time(clauses) + [
        clause
        for clause in clauses
        if not clause.unticked
        and (clause.chance(*_TIME_TYPES) >= _POSSIBLE or " surviv" in clause.text or _is_period_field(clause))
    ]
    blanks = (clause for clause in candidates if find_blank_period(clause.text))
    return min(blanks, key=is_only_the_term, default=None)


def is_only_the_term(clause: Clause) -> bool:
    """Whether a clause says how long the agreement lasts, and not how long the duty of confidence does."""
    return clause.chance("term_duty") < _LIKELY and not _NAMES_THE_DUTY.among(tokens(clause.text))


def use_of(text: str, duration: Duration) -> Use:
    """Whether a period is how long something lasts, or one of the other things that contracts count in days."""
    before = since(tokens_before(text, duration.start, 5), _MARKS)
    if _NOTICE.open([word for word in tokens_after(text, duration.end, 7) if word not in _BEFORE_NOTICE]):
        return "notice"
    return "deadline" if "within" in before else "renewal" if _RENEWAL.among(before) else "length"


def counted_from(after: Tokens) -> str | None:
    """What the words after a period say that it starts with: "start", "disclosure", "end" or "thereafter"."""
    after = up_to(after[:18], _PROVISO)
    places = [(at, origin) for origin, phrases in _ORIGINS.items() if (at := phrases.first(after)) is not None]
    at, origin = min(places, default=(0, None))
    # "The effective date of termination" is an end, although "effective" comes first.
    if after[at : at + 3] == ["effective", "date", "of"] and _ENDING.among(after[at + 3 : at + 5]):
        origin = "end"
    return origin if origin == "thereafter" or _AFTER.among(after[: at + 3]) else None


def end_date(text: str, day_first: bool = False, whole_dates_only: bool = False) -> date | None:
    """The last date that the text gives as an end. A month or a year alone ends on its last day."""
    dates = dates_in(text, 0, len(text), day_first)
    ends = [
        date.fromisoformat(day)
        for at, _, day in dates
        if _is_an_end(before := tokens_before(text, at, 11)) or "to" in before[-3:]
    ]
    for at, end in [] if whole_dates_only else token_spans(text, 0, len(text)):
        is_year = end - at == 4 and text[at:end].isdecimal() and 1900 < int(text[at:end]) < 3000
        if is_year and not any(a <= at < b for a, b, _ in dates) and _is_an_end(before := tokens_before(text, at, 11)):
            month = max((MONTHS.index(word) + 1 for word in before[-2:] if word in MONTHS), default=12)
            ends.append(date(int(text[at:end]), month, 1) + relativedelta(day=31))
    return max(ends, default=None)


def _is_an_end(before: list[str]) -> bool:
    nearest_first = since(before, _STOPS)[::-1]
    ends, starts = _ENDS_ON.first(nearest_first), _STARTS_ON.first(nearest_first)
    return ends is not None and (starts is None or ends < starts)


def _periods(clause: Clause, clauses: list[Clause], effective_date: str | None, day_first: bool) -> list[Period]:
    text = clause.text.lower()
    lead_in = lead_in_text(clause, clauses).lower()
    of_duty = clause.chance("term_duty") >= max(_LIKELY, min(0.5, clause.chance("term_agreement")))
    of_duty = of_duty and not _covers_only_some(tokens(text))
    durations = [duration for duration in find_durations(text) if may_be_a_term(text, duration)]
    periods: list[Period] = []
    read_to = 0
    for duration, following in zip(durations, [*durations[1:], None], strict=False):
        before, after = text[read_to : duration.start], text[duration.end : following.start if following else None]
        may_run_on = of_duty or bool(periods)
        origin = counted_from(tokens(after)) or ("thereafter" if _runs_on(tokens(lead_in + before)) else "start")
        if origin == "thereafter":
            origin = "end" if may_run_on else "start"
        if may_run_on and _ON_TOP.among(tokens(text[max(read_to, duration.start - 30) : duration.end])):
            origin = "end"
        span = clause.start + duration.start, clause.start + duration.end
        periods.append(Period(clause, duration.months, origin, of_duty or bool(periods and origin == "end"), span))
        read_to = duration.end
    if ends := end_date(text, day_first):
        earlier = [day for *_, day in dates_in(text, 0, len(text), day_first=False) if day < ends.isoformat()]
        start = effective_date or min(earlier, default=None)
        periods.append(Period(clause, _months_until(ends, start), "start", of_duty, last_day=ends))
    return periods


def _months_until(end: date, start: str | None) -> float:
    """Months from the start to the end date. An undated agreement is taken to start today."""
    apart = relativedelta(end, date.fromisoformat(start) if start else date.today())
    return max(1.0, 12 * apart.years + apart.months + apart.days / DAYS_IN_MONTH)


def _runs_on(before: Tokens) -> bool:
    follows = (at for at, word in enumerate(before) if word in ("after", "following", "beyond"))
    return _SURVIVES.among(before) or any(_ENDING.among(up_to(before[at : at + 9], _STOPS)) for at in follows)


def _covers_only_some(words: Tokens) -> bool:
    covered = _ONLY_AS_TO.after_first(words)[:6]
    return bool(covered) and not any(word.startswith(("confid", "inform")) for word in covered)


def may_be_a_term(text: str, duration: Duration) -> bool:
    if use_of(text, duration) != "length" or _TRADE_SECRETS_ONLY.search(text[: duration.start][-140:]):
        return False
    if duration.months >= _SHORT_MONTHS:
        return True
    before, after = since(tokens_before(text, duration.start, 30), _STOPS), tokens_after(text, duration.end, 16)
    lasts = _LASTS.among(before[-4:]) or _PERIOD_FIELDS.intersection(after[:1]) or counted_from(after) == "start"
    return bool(lasts) and not _WINDOW.among([*before, *up_to(after, _PROVISO)])


def _is_plain_term(clause: Clause) -> bool:
    return not clause.unticked and "this " in clause.text[:35].lower() and bool(_PLAIN_TERM.match(clause.text.lower()))


def _is_period_field(clause: Clause) -> bool:
    if ":" not in clause.text[:60] and "|" not in clause.text[:60]:
        return False
    words = tokens(without_number(clause.text[:60]))
    label = up_to(words, word_set(": |"))
    return len(label) < min(len(words), 6) and bool(_PERIOD_FIELDS.intersection(label))
