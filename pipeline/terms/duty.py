"""How long the duty of confidence lasts: its periods added up, unless some words make it endless."""

import re
from math import ceil
from typing import NamedTuple

from pipeline.terms.periods import Period, blank_period, is_only_the_term, stated_periods
from pipeline.text.words import Phrases, tokens
from schemas.handoffs import Clause, DutyEnd

_SURVIVES_THE_AGREEMENT = re.compile(
    r"(?:surviv|notwithstanding|after|following|beyond|despite|regardless)[^.;]{0,70}(?:terminat|expir)"
    r"(?![^.;]{0,40}(?:discussion|negotiation|evaluation))"
    r"|(?:terminat|expir)[^.;]{0,160}(?:surviv|not\b.{0,20}(?:affect|reliev|releas))"
)
_MAY_END_IT = re.compile(r"\b(?:may|can|right to)\b[^.;]{0,40}\b(?:terminat|cancel)")
_RENEWS = re.compile(r"automatically (?:be )?(?:renew|extend)|(?:renew|extend)\w* (?:automatically|for successive)")
_THE_AGREEMENT = Phrases("agreement, nda, mnda, term")
_NOTICE = Phrases("notice, notif*")
_SOMETHING_SURVIVES = 0.3
_PLAINLY_ENDLESS, _NOT_RULED_OUT = 0.95, 3


class Duty(NamedTuple):
    # None when there is no fixed end, or it is blank.
    months: int | None
    # The probability that there is no end at all.
    endless: float
    # The clauses behind the answer, with the one to quote first.
    clauses: list[Clause]
    blank: Clause | None = None
    # The longest period that is sure to be left if the agreement is ended early. None if none runs on after its end.
    tail: Period | None = None


def read_duty(clauses: list[Clause], effective_date: str | None) -> Duty:
    periods = stated_periods(clauses, effective_date)
    blank = blank_period(clauses)
    duty_ends = any(period.of_duty for period in periods) or (blank and not is_only_the_term(blank))
    ends = "duty" if duty_ends else "agreement" if periods or blank else None
    chances = sorted(((_endless_chance(clause, ends), clause) for clause in clauses), key=lambda pair: -pair[0])
    endless = max([0.0 if ends else 0.95, *(chance for chance, _ in chances[:1])])
    if endless >= 0.5:
        return Duty(None, endless, [clause for chance, clause in chances if chance >= 0.4], blank)
    counted = _longest_run(periods)
    months = round(sum(period.months for period in counted)) if counted else None
    left = [p for p in periods if p.counted_from != "start" or (p.of_duty and p not in counted)]
    tail = max(left, key=lambda period: period.months) if any(period.runs_on for period in counted) else None
    return Duty(months, endless, list({period.clause.id: period.clause for period in counted}.values()), blank, tail)


def duty_end(clauses: list[Clause], effective_date: str | None) -> DutyEnd:
    """Retention relies on this, so it takes the longest period of each kind and never ends the duty too early."""
    periods = stated_periods(clauses, effective_date)
    fixed = [period for period in periods if period.counted_from == "start"]
    months_after = max((ceil(period.months) for period in periods if period not in fixed), default=0)
    has_a_term = any(_THE_AGREEMENT.among(tokens(period.clause.text)) for period in fixed)
    if (months_after and not has_a_term) or any(_RENEWS.search(c.text.lower()) for c in clauses if not c.unticked):
        return DutyEnd()
    return DutyEnd(
        months=max((ceil(period.months) for period in fixed if not period.last_day), default=0),
        last_day=max((period.last_day for period in fixed if period.last_day), default=None),
        months_after=months_after,
    )


def ends_at_will(duty: Duty, clauses: list[Clause]) -> Clause | None:
    """The clause that lets a party end the NDA, if nothing makes the duty of confidence outlast it."""
    if any(clause.chance("term_duty", "survives_open", "endless") >= _SOMETHING_SURVIVES for clause in clauses):
        return None
    return next((clause for clause in _about_the_term(duty, clauses) if _MAY_END_IT.search(clause.text.lower())), None)


def can_end_early(duty: Duty, clauses: list[Clause]) -> bool:
    """A party may end the agreement, or the sentence that gives its term also speaks of a notice."""
    # The period that runs on comes first, and the term last.
    on_notice = bool(_NOTICE.among(tokens(duty.clauses[-1].text)))
    return on_notice or any(_MAY_END_IT.search(clause.text.lower()) for clause in _about_the_term(duty, clauses))


def _about_the_term(duty: Duty, clauses: list[Clause]) -> list[Clause]:
    return [c for c in clauses if any(c.section == d.section and abs(c.id - d.id) < 3 for d in duty.clauses)]


def _longest_run(periods: list[Period]) -> list[Period]:
    """The longest stated period, or a term and the period that runs on after it, whichever is more."""

    def longest(among: list[Period]) -> list[Period]:
        return sorted(among, key=lambda period: -period.months)[:1]

    fixed = [period for period in periods if not period.runs_on]
    tail = longest([period for period in periods if period.runs_on])
    term = longest([p for p in fixed if p.counted_from == "start" or not p.of_duty])
    of_duty = longest([period for period in fixed if period.of_duty])
    return max([tail + term, of_duty or longest(fixed)], key=lambda some: sum(period.months for period in some))


def _endless_chance(clause: Clause, ends: str | None) -> float:
    """The chance that the clause makes the duty endless. `ends` says what has an end: "duty", "agreement" or None.

    A stated period overrides words such as "at all times". So where there is one, and in a clause about
    trade secrets or archived copies, the meaning model has to agree that the duty is endless.
    """
    endless, survives = clause.chance("endless"), clause.chance("survives_open")
    if max(endless, survives) < 0.02:
        return 0.0
    meant = clause.meaning.harms.get("endless", 0.0) if clause.meaning else endless**3 * 0.4
    if ends == "duty" and endless >= _PLAINLY_ENDLESS and clause.chance("term_carve") <= 0.5:
        # The wording is plain, so the meaning model need only not rule it out.
        return min(endless, _NOT_RULED_OUT * meant) if clause.meaning else meant
    if ends == "duty" or clause.chance("term_carve") > 0.5:
        return min(max(endless, survives), meant)
    if ends == "agreement":
        return max(endless, survives if _SURVIVES_THE_AGREEMENT.search(clause.text.lower()) else survives * 0.1)
    return max(endless, survives * 0.9)
