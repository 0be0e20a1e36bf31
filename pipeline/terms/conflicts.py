"""Where an agreement contradicts itself: in a number, a period, its law or a definition."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from pipeline.terms.law import Seat, read_law
from pipeline.terms.periods import Period, stated_periods
from pipeline.text.clauses import lead_in_text
from pipeline.text.cues import places_of
from pipeline.text.durations import DAYS_IN_MONTH, Duration, find_durations
from pipeline.text.numbers import FIGURE, NUMBER_WORDS, figure_value, spelled_value
from pipeline.text.words import Phrases, since, tokens, word_set
from schemas.handoffs import Clause

_WORD = rf"(?:{'|'.join(sorted(NUMBER_WORDS, reverse=True))})\b"
_BETWEEN_WORDS = r"(?:[\s-]|(?:(?<=hundred)|(?<=thousand)) and | and (?=a half|one.half)(?:a )?)"
_SPELLED = rf"\b(?P<words>{_WORD}(?:{_BETWEEN_WORDS}{_WORD}){{0,9}})"
_FIGURE = rf"(?:US)?[$€£]?(?P<figure>{FIGURE})(?:st|nd|rd|th| ?%)?"
_MEASURE = r"(?: (?:u\.?s\.? )?(?:dollars|euros|pounds|per ?cent))?"
_WRITTEN_TWICE = [
    re.compile(rf"{_SPELLED}{_MEASURE}\s?[(\[]\s?{_FIGURE}\s?[)\]]", re.I),
    re.compile(rf"(?<![\w.]){_FIGURE}\s?[(\[]\s?{_SPELLED}{_MEASURE}\s?[)\]]", re.I),
]
_DEFINES = re.compile(
    r"(?:[“\"‘](?P<quoted>[A-Z][^“”\"‘’\n]{1,40})[”\"’]"
    r"|(?:^|(?<=[,.)] )|(?<=term ))(?P<bare>[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}))"
    r" (?:means|shall mean|will mean|is defined as)\b"
    r"|\((?:the |collectively,? (?:the )?)?[“\"‘](?P<bracketed>[A-Z][^“”\"‘’\n]{1,40})[”\"’]\)"
)
# A clause with none of these can't match `_DEFINES`, which is slow.
_DEFINING = (" mean", " defined as", "”)", '")', "’)")
# Words which show that a period covers a special case, and so may differ from the general period.
_APART = Phrases(
    """
    trade secret*, personal, privacy, source code, retain*, archiv*, backup*, back-up*, solicit*, hire, compet*,
    standstill, securities, renew*, extend*, extension, earlier, later, longer, shorter, earliest, latest, sooner,
    disclosure period, other than, except, employ*, section*, paragraph*, clause*
    """
)
_THIS_PAPER = Phrases("this agreement, this nda, the term, term:, term |")
_COUNTING = word_set("first second third")
_DUTY = Phrases(
    "obligation*, duty, duties, undertaking*, restriction*, confidence, keep, hold, protect*, secre*, disclose"
)
_POINTS_ELSEWHERE = Phrases("meaning, defined, set out, set forth, described, specified, stated, above, below")
_ANY_PARTY = Phrases("party, undersigned, either")
_SMALL_WORDS = word_set("the a an of and or to in any all that which is are by for with this such as on its be")
# Two definitions that share this much of the shorter one's words say the same.
_SAME_SHARE = 0.5


class Conflict(NamedTuple):
    clauses: list[Clause]
    # The exact words of the first clause that are in question.
    words: str
    explanation: str


class _Definition(NamedTuple):
    clause: Clause
    words: str
    meaning: set[str]
    in_brackets: bool


def find_conflicts(clauses: list[Clause], effective_date: str | None) -> list[Conflict]:
    live = [clause for clause in clauses if not clause.unticked]
    return [*_numbers(live), *_periods(clauses, effective_date), *_laws(clauses), *_definitions(live, clauses)]


def _numbers(clauses: list[Clause]) -> Iterator[Conflict]:
    for clause in clauses:
        text = clause.text
        beside_brackets = "".join(text[max(0, at - 4) : at + 5] for mark in "([" for at in places_of(mark, text))
        if not any(map(str.isdigit, beside_brackets)):
            continue
        for number in (number for form in _WRITTEN_TWICE for number in form.finditer(text)):
            # "The first thirty (30) days" holds two numbers.
            words = tokens(number["words"])
            spelled = [*since(words[:-1], _COUNTING), words[-1]]
            if spelled_value(spelled) != figure_value(number["figure"]):
                said = f"The words say {number['words'].lower()} and the digits say {number['figure']}."
                yield Conflict([clause], number[0], said)
        for one, other in pairwise(find_durations(text)):
            restates = text[one.end : other.start].strip() == "(" and text.startswith(")", other.end)
            if restates and _differ(one.months, other.months):
                said = f"The same period is given as {one.in_words()} and as {other.in_words()}."
                yield Conflict([clause], text[one.start : other.end + 1], said)


def _periods(clauses: list[Clause], effective_date: str | None) -> Iterator[Conflict]:
    """Periods that disagree. The agreement's term, the duty's period and a period after the end are kept apart."""
    by_thing: dict[tuple[bool, bool], list[Period]] = defaultdict(list)
    for period in stated_periods(clauses, effective_date):
        clause, lead_in = period.clause, lead_in_text(period.clause, clauses)
        if clause.is_heading or _APART.among(tokens(f"{lead_in} {clause.text}")) or not (period.span or effective_date):
            continue
        subject = clause.text[: period.span[0] - clause.start] if period.span else clause.text
        names_duty = _DUTY.among(tokens(f"{lead_in} {subject}"))
        of_duty = names_duty or (period.of_duty and not _THIS_PAPER.among(tokens(subject)[:8]))
        by_thing[of_duty, period.runs_on].append(period)
    for (of_duty, _), periods in by_thing.items():
        for one, other in combinations(periods, 2):
            if one.clause.id != other.clause.id and _differ(one.months, other.months):
                thing = "The duty of confidence" if of_duty else "The agreement"
                said = f"{thing} lasts {_length(other)} here, and {_length(one)} {_where(one.clause)}."
                start, end = other.span or (other.clause.start, other.clause.end)
                words = other.clause.text[start - other.clause.start : end - other.clause.start]
                yield Conflict([other.clause, one.clause], words, said)
                break


def _laws(clauses: list[Clause]) -> Iterator[Conflict]:
    """Two clauses that choose different laws. US federal law is ignored, since it applies beside a state's."""
    by_clause: dict[int, list[Seat]] = defaultdict(list)
    for seat in read_law(clauses).chosen:
        words = set(tokens(seat.clause.text))
        if seat.place.name != "United States" and words & {"law", "laws"} and "if" not in words:
            by_clause[seat.clause.id].append(seat)
    for one, other in combinations(sorted(by_clause.values(), key=lambda seats: seats[0].clause.id), 2):
        if {seat.place.name for seat in one}.isdisjoint(seat.place.name for seat in other):
            (first, law), (second, other_law) = one[0], other[0]
            said = f"The law of {other_law.name} governs here, and the law of {law.name} {_where(first)}."
            yield Conflict([second, first], second.text[other_law.start : other_law.end], said)
            return


def _definitions(live: list[Clause], clauses: list[Clause]) -> Iterator[Conflict]:
    by_term: dict[str, list[_Definition]] = defaultdict(list)
    for clause in live:
        for found in _DEFINES.finditer(clause.text) if any(map(clause.text.__contains__, _DEFINING)) else ():
            in_brackets = found.lastgroup == "bracketed"
            meaning = clause.text[: found.start()] if in_brackets else clause.text[found.end() :]
            items = [] if in_brackets else [item.text for item in clauses if item.lead_in == clause.id]
            words = tokens(" ".join([meaning, *items]))
            term = found[str(found.lastgroup)].removeprefix("The ").strip(" ,")
            nearest = words[-8:] if in_brackets else words[:12]
            # A role is often given in brackets, and then put in general words among the definitions.
            restates_role = not in_brackets and _ANY_PARTY.among(words[:4])
            if not (_POINTS_ELSEWHERE.among(nearest) or restates_role):
                stems = {word[:6] for word in words if word.isalnum() and word not in _SMALL_WORDS}
                by_term[term].append(_Definition(clause, clause.text[found.start() :], stems, in_brackets))
    for term, definitions in by_term.items():
        for one, other in combinations(sorted(definitions[:10], key=lambda d: not d.in_brackets), 2):
            shorter = min(len(one.meaning), len(other.meaning))
            differs = len(one.meaning & other.meaning) < _SAME_SHARE * shorter
            if differs and not other.in_brackets and one.clause.id != other.clause.id:
                said = f"“{term}” is defined here, and has another meaning {_where(one.clause)}."
                yield Conflict([other.clause, one.clause], other.words, said)
                break


def _differ(months: float, other: float) -> bool:
    """Whether two periods really differ. 365 days equal a year, and so does a year less a day."""
    return abs(months - other) > max(2 / DAYS_IN_MONTH, 0.02 * max(months, other))


def _length(period: Period) -> str:
    months = period.months if period.span else round(period.months)
    return Duration(0, 0, months, "year" if months == round(months) else "day").in_words()


def _where(clause: Clause) -> str:
    return f"in section {clause.section}" if clause.section else "elsewhere"
