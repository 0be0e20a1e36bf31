"""The date on which an agreement takes effect."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from pipeline.text.blanks import first_blank_date
from pipeline.text.cues import (
    OPENING_LENGTH,
    Weights,
    chance,
    cue_weights,
    joined,
    neighbour_cues,
    opening_and_signatures,
)
from pipeline.text.numbers import NUMBER_WORDS, spelled_value
from pipeline.text.words import Phrases, since, tokens, tokens_before, word_set
from schemas.handoffs import Clause

_LIKELY = 0.35
_SIGNED_WITHIN = timedelta(days=60)
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_ORDINALS = sorted((word for word in NUMBER_WORDS if word.endswith(("st", "ond", "rd", "th"))), reverse=True)
_MONTH = rf"(?P<month>{'|'.join(f'{month[:3]}(?:{month[3:]})?' for month in MONTHS)}|sept)\.?"
_DAY = rf"(?P<day>\d\d?|(?:twenty[- ]|thirty[- ])?(?:{'|'.join(_ORDINALS)}))[\s_]{{0,3}}(?:st|nd|rd|th)?"
_GAP = r"[\s_,.-]{0,8}"
# Each form is matched backwards from a year, which is quick to find.
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_WORDED = [
    re.compile(rf"(?<![^\W_]){_MONTH}{_GAP}{_DAY}{_GAP}$", re.IGNORECASE),
    re.compile(
        rf"(?<![^\W_]){_DAY}{_GAP}(?:day{_GAP})?(?:of{_GAP})?{_MONTH}{_GAP}(?:in the year (?:of )?)?$", re.IGNORECASE
    ),
]
_NUMERIC = re.compile(r"(?<![\d./-])((?:19|20)\d\d|\d\d?)([/.-])(\d\d?)\2((?:19|20)?\d\d)(?![\d/-]|\.\d)")
_DAY_FIRST = (
    "England",
    "United Kingdom",
    "Ireland",
    "Australia",
    "India ",
    "India,",
    "India.",
    "Singapore",
    "Zealand",
    "Africa",
    "GmbH",
)
_LINE = frozenset("\n")
_THIS_PAPER = Phrases('this, agreement ")')
_MADE = Phrases("made, entered, dated, effective, as of, executed")
_TAKES_EFFECT = Phrases("effect*, commenc*")
_ANOTHER_PAPER = Phrases(
    "certain, prior, pursuant to, amended, whereas, under the, in the, entered into a, entered into an"
)
_SIGNED = Phrases("/s/, agreed, accepted, executed, signed")
_DATE_LABEL = word_set("date dated")


class WrittenDate(NamedTuple):
    start: int
    words: str
    # None when the day and the month could be either way round.
    iso: str | None
    readings: frozenset[str]


def find_effective_date(clauses: list[Clause]) -> str | None:
    return choose_date(date_candidates(joined(clauses)), cue_weights()["date"])


def choose_date(candidates: dict[str, set[str]], weights: Weights) -> str | None:
    own = {day: cues for day, cues in candidates.items() if not _only_dates_another_paper(cues)}
    likelihood, best = max(((chance(cues, weights), day) for day, cues in own.items()), default=(0.0, None))
    if best is None or likelihood < _LIKELY:
        return None
    if not _only_dates_a_signature(candidates[best]):
        return best
    # An agreement that gives no date of its own starts when the last party signs.
    last_day = (date.fromisoformat(best) + _SIGNED_WITHIN).isoformat()
    return max(day for day, cues in candidates.items() if _only_dates_a_signature(cues) and day <= last_day)


def _only_dates_another_paper(cues: set[str]) -> bool:
    """Whether the date is another document's. An agreement whose own date is blank must not borrow it."""
    return {"of another paper", "blank before True"} <= cues and not cues & {"effective", "later of signing"}


def _only_dates_a_signature(cues: set[str]) -> bool:
    return "of signing" in cues and not cues & {"of this agreement", "effective", "opening on its own line"}


def date_candidates(text: str) -> dict[str, set[str]]:
    """Each date that the opening or the signatures give, or that is said to be the effective one, with its cues."""
    spans = opening_and_signatures(text)
    defined = text.find("Effective Date", OPENING_LENGTH)
    spans += [(defined - 150, defined + 200)] if defined > 0 else []
    day_first = is_day_first(text)
    mentions = sorted({mention for span in spans for mention in dates_in(text, *span, day_first)})
    candidates: dict[str, set[str]] = {}
    for start, end, day in mentions:
        cues = candidates.setdefault(day, {"any", f"order {min(len(candidates), 3)}", f"at {min(start // 300, 8)}"})
        place = "opening" if start < OPENING_LENGTH else "later"
        near = neighbour_cues(text, start, end, 9, 6) + _kinds(tokens_before(text, start, 32))
        cues.update(near, (f"{place} {cue}" for cue in near), [place])
    in_order = sorted(candidates)
    opens_with_date = bool(mentions) and mentions[0][0] < 1200
    blank = first_blank_date(text[:900])
    first_at = {day: start for start, _, day in reversed(mentions)}
    signed = [day for day, cues in candidates.items() if "later of signing" in cues]
    for day, cues in candidates.items():
        cues.update([f"latest {day == in_order[-1]}", f"of {min(len(in_order), 4)}"])
        cues.add(f"blank before {blank is not None and blank < first_at[day]}")
        cues.add(f"last signed {day == max(signed, default=None)} opens with date {opens_with_date}")
        cues.add(f"opens with date {opens_with_date} {'opening' in cues}")
    return candidates


def _kinds(before: list[str]) -> list[str]:
    """What kind of date it is, judged by the words just before it."""
    line = since(before, _LINE)
    near = line or since(before[:-1], _LINE)
    kinds = {
        "of this agreement": _THIS_PAPER.among(line) and _MADE.among(line[-7:]),
        "effective": _TAKES_EFFECT.among(since(near[-7:], frozenset(","))),
        "of another paper": _ANOTHER_PAPER.among(line),
        "of signing": _SIGNED.among(near[-8:]) or not _DATE_LABEL.isdisjoint([*filter(str.isalnum, before)][-1:]),
        "on its own line": bool(before) and not line,
    }
    return [kind for kind, fits in kinds.items() if fits] or ["of nothing"]


def is_day_first(text: str) -> bool:
    return any(country in text for country in _DAY_FIRST)


def settled_order(text: str) -> bool | None:
    """Whether the day comes first, where dates such as 25/03/2026 show it and all of them agree."""
    pairs = [
        (int(date[1]), int(date[3])) for date in _NUMERIC.finditer(text) if len(date[1]) < 4 and _numeric(date, True)
    ]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def written_dates(text: str, day_first: bool | None) -> list[WrittenDate]:
    found = []
    both_ways = (sorted(dates_in(text, 0, len(text), order)) for order in (False, True))
    for (start, end, american), (_, _, european) in zip(*both_ways, strict=True):
        iso = None if day_first is None and american != european else european if day_first else american
        found.append(WrittenDate(start, text[start:end], iso, frozenset([american, european])))
    return found


def dates_in(text: str, start: int, end: int, day_first: bool) -> list[tuple[int, int, str]]:
    found = []
    for year in _YEAR.finditer(text, start, end):
        matches = (form.search(text, max(0, year.start() - 50), year.start()) for form in _WORDED)
        if match := next(filter(None, matches), None):
            month = [name[:3] for name in MONTHS].index(match["month"][:3].casefold()) + 1
            day = int(spelled_value(tokens(match["day"].casefold()))) or int(match["day"])
            found.append((match.start(), year.end(), _iso(int(year[0]), month, day)))
    found += [(match.start(), match.end(), _numeric(match, day_first)) for match in _NUMERIC.finditer(text, start, end)]
    return [(first, last, day) for first, last, day in found if day]


def _numeric(match: re.Match[str], day_first: bool) -> str | None:
    first, second, last = int(match[1]), int(match[3]), int(match[4])
    if len(match[1]) == 4:
        return _iso(first, second, last)
    if len(match[4]) == 2 and match[2] == ".":
        return None  # A section number, more often than not.
    year = last if last > 99 else last + (1900 if last > 68 else 2000)
    if first > 12 or (second <= 12 and (day_first or match[2] == ".")):
        return _iso(year, second, first)
    return _iso(year, first, second)


def _iso(year: int, month: int, day: int) -> str | None:
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return None
