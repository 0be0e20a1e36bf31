"""When a contract ends, how it renews, and by when renewal must be stopped."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from pipeline.embedded.contract.topics import LIKELY, about, likeliest, whole_text
from pipeline.text.cues import joined
from pipeline.text.dates import WrittenDate, settled_order, written_dates
from pipeline.text.durations import DAYS_IN_MONTH, Duration, find_durations
from pipeline.text.words import Phrases, token_spans, tokens, tokens_after, tokens_before
from schemas.handoffs import Clause

_POSSIBLE, _SURE = 0.25, 0.8
_RENEWS = Phrases("renew*, extend*, extens*, successive, thereafter, roll*")
_ENDS = Phrases("until, through, to, end, ends, ending, expir*, terminat*, -, –")
_STARTS = Phrases("commenc*, begin*, effective, start*, from")
_YEARLY = Phrases("year to year, year-to-year, annual*, another year, additional year, further year, successive year")
_NOTICE = Phrases("prior, before, beforehand, in advance, notice, preceding")
_FROM_SIGNING = Phrases("effective date, date hereof, date of this agreement, date first, execution")
_FROM_AN_EVENT = Phrases("from, after, following, commenc*, begin*, start*, anniversary of, later of, earlier of")


class Term(NamedTuple):
    clauses: list[Clause]
    length: Duration | None = None
    ends: WrittenDate | None = None
    is_endless: bool = False


class Renewal(NamedTuple):
    clauses: list[Clause]
    length: Duration | None
    notice: Duration | None
    deadline: str | None


def read_term(clauses: list[Clause], effective: str | None) -> Term:
    stating, order = _stating(clauses, "expiration_date", "term"), settled_order(joined(clauses))
    texts = [(clause, _around_renewal(whole_text(clause, clauses))[0]) for clause in stating]
    counted = next(((c, text, found[0]) for c, text in texts if (found := _lengths(text))), None)
    stated = next(((c, end) for c, text in texts if (end := _stated_end(text, order))), None)
    if stated:
        return Term(_once([stated[0], *(counted[:1] if counted else ())]), counted[2] if counted else None, stated[1])
    if counted:
        clause, text, length = counted
        fields = [day for c in likeliest(clauses, "start")[:1] for day in written_dates(whole_text(c, clauses), order)]
        return Term([clause], length, _counted_end(length, _start(text, order, fields, effective)))
    return Term(stating[:1], is_endless=bool(stating) and all(about(c, "open_ended") >= LIKELY for c in stating))


def read_renewal(clauses: list[Clause], term: Term) -> Renewal:
    renewing = _stating(clauses, "renewal_term", "renewal")
    noticing = _once([*_stating(clauses, "notice_period_to_terminate_renewal", "renewal"), *renewing])
    length = next(filter(None, (_renewal_length(whole_text(clause, clauses)) for clause in renewing)), None)
    noticed, notice = next(((c, found[0]) for c in noticing if (found := _notices(c.text))), (None, None))
    last_day = term.ends and term.ends.iso
    deadline = date.fromisoformat(last_day) - _span(notice) if last_day and notice and notice.months <= 60 else None
    quoted = _once([*renewing[:1], *filter(None, [noticed])])
    return Renewal(quoted, length, notice, deadline.isoformat() if deadline else None)


def _stating(clauses: list[Clause], category: str, topic: str) -> list[Clause]:
    """The likeliest clause by CUAD's model and the written examples together, then others that either is sure of."""
    ranked = sorted(clauses, key=lambda clause: -clause.chance(category) - about(clause, topic))[:4]
    return [
        clause
        for at, clause in enumerate(ranked)
        if clause.chance(category) >= (_SURE if at else _POSSIBLE) or about(clause, topic) >= (_SURE if at else LIKELY)
    ]


def _once(clauses: Iterable[Clause]) -> list[Clause]:
    return list({clause.id: clause for clause in clauses}.values())


def _around_renewal(text: str) -> tuple[str, str]:
    at = _RENEWS.first(tokens(text))
    cut = len(text) if at is None else token_spans(text, 0, len(text))[at][0]
    return text[:cut], text[cut:]


def _is_notice(text: str, period: Duration) -> bool:
    after = [word for word in tokens_after(text, period.end, 7) if word not in ("'", "s", ",", ")")]
    return _NOTICE.among(after[:3]) or "notice" in tokens_before(text, period.start, 4)


def _notices(text: str) -> list[Duration]:
    """Of "not more than 90 nor less than 30 days before", the shorter is the deadline."""
    return sorted((period for period in find_durations(text) if _is_notice(text, period)), key=lambda p: p.months)


def _lengths(text: str) -> list[Duration]:
    return [period for period in find_durations(text) if period.months >= 0.98 and not _is_notice(text, period)]


def _renewal_length(text: str) -> Duration | None:
    after = _around_renewal(text)[1]
    is_yearly = _YEARLY.among(tokens(after)) and "monthly" not in tokens(text)
    return next(iter(_lengths(after)), Duration(0, 0, 12, "year") if is_yearly else None)


def _stated_end(text: str, order: bool | None) -> WrittenDate | None:
    for day in reversed(written_dates(text, order)):
        before = tokens_before(text, day.start, 8)[::-1]
        cues = (at for at, word in enumerate(before) if _ENDS.open([word]) or _STARTS.open([word]))
        if (nearest := next(cues, None)) is not None and _ENDS.open([before[nearest]]):
            return day
    return None


def _start(text: str, order: bool | None, fields: list[WrittenDate], effective: str | None) -> str | None:
    """A term that runs from some other event, such as a launch, has no date that can be worked out."""
    words = tokens(text)
    if stated := written_dates(text, order) or ([] if _FROM_SIGNING.among(words) else fields):
        return stated[0].iso
    return None if _FROM_AN_EVENT.among(words) and not _FROM_SIGNING.among(words) else effective


def _counted_end(length: Duration, start: str | None) -> WrittenDate | None:
    if not start or length.months > 1200:
        return None
    last_day = (date.fromisoformat(start) + _span(length) - timedelta(days=1)).isoformat()
    return WrittenDate(0, last_day, last_day, frozenset([last_day]))


def _span(period: Duration) -> relativedelta:
    if period.unit in ("day", "week"):
        return relativedelta(days=round(period.months * DAYS_IN_MONTH))
    return relativedelta(months=round(period.months))
