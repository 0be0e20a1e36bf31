"""What a form leaves to be filled in: a line to write on, or a placeholder."""

import re
from typing import Literal, NamedTuple

from pipeline.text.numbers import NUMBER_WORDS
from pipeline.text.words import Phrases, tokens_after, tokens_before, word_set

BLANK = re.compile(
    r"_+(?: +_+){0,200}+|[.…]{3,}(?: [.…]+){0,200}+|…|\b(?:X{3,20}|x{3,20})\b"
    r"|\[[^\]\n]{0,120}\]|<<?[^>\n]{0,80}>>?|«[^»\n]{0,80}»|\{\{?[^}\n]{0,80}\}\}?"
    r"|\( ?(?i:name of|insert|enter)\b[^)\n]{0,80}\)"
)
_UNITS = word_set("year years month months")
_NAMES_A_PERIOD = word_set("years months period term long duration")
_NAMES_A_DATE = word_set("date day month")
_BRACKETS = word_set("( ) [ ] . -")
_PLACEHOLDER_WORDS = word_set(
    "insert enter specify state the a of number length time end expiry expiration termination date dd mm yyyy tbd tbc"
)
_BEFORE_A_PERIOD = Phrases(
    """
    period of, term of, duration of, continue for, continues for, last for, lasts for, survive for, survives for,
    in effect for, in force for, force and effect for, valid for, term shall be, term will be
    """
)
_BEFORE_AN_END = Phrases(
    """
    until, until the, through, ending, ending on, end on, ends on, expire, expires, expire on, expires on, expiring on,
    terminate, terminates, terminate on, terminates on, terminate on the, expire on the, end date, expiry date,
    expiration date, termination date
    """
)
_COUNTED_FROM = word_set("from after following thereafter")

# "___ years" wants a number, "a period of ___" wants a number with its unit, and "until ___" wants a date.
Wanted = Literal["number", "period", "date"]


class BlankPeriod(NamedTuple):
    start: int
    end: int
    wants: Wanted


class Blank(NamedTuple):
    start: int
    end: int
    # What a placeholder says, such as ["company", "name"]. A line says nothing.
    words: list[str]


def find_blanks(text: str) -> list[Blank]:
    return [
        Blank(*blank.span(), [word for word in tokens_after(blank[0], 0, 40) if word.isalnum() and word.strip("x")])
        for blank in BLANK.finditer(text)
    ]


def with_blanks_as_lines(text: str) -> str:
    """The text at the same length, with a line for each placeholder, so that its words are not read as terms."""
    return BLANK.sub(lambda blank: "_" * len(blank[0]), text)


def find_blank_period(text: str) -> BlankPeriod | None:
    """The first blank that is left for a period or an end date. Brackets around a figure are a choice already made."""
    lined = text.replace("()", "__").replace("( )", "___").replace(" X ", " _ ").replace(" XX ", " __ ")
    for blank in find_blanks(lined):
        is_filled = any(word.isdigit() or word in NUMBER_WORDS for word in blank.words)
        if not is_filled and (wants := _what_it_wants(text, blank)):
            return BlankPeriod(blank.start, blank.end, wants)
    return None


def _what_it_wants(text: str, blank: Blank) -> Wanted | None:
    after = [word for word in tokens_after(text, blank.end, 6) if word not in _BRACKETS and word.strip("_")]
    before = [word for word in tokens_before(text, blank.start, 8) if word not in _BRACKETS and word != ":"]
    if _UNITS.intersection(after[:1]):
        return "number"
    if _NAMES_A_PERIOD.intersection(blank.words):
        return "period"
    # Other words in brackets, such as "[indefinitely]", are a term that someone has proposed.
    if not _PLACEHOLDER_WORDS.issuperset(blank.words):
        return None
    if _BEFORE_A_PERIOD.close(before) or (before[-1:] == ["for"] and _COUNTED_FROM.intersection(after[:1])):
        return "period"
    if _BEFORE_AN_END.close(before):
        return "period" if _COUNTED_FROM.intersection(after[:1]) else "date"
    return None


def first_blank_date(text: str) -> int | None:
    for blank in find_blanks(text):
        before, after = tokens_before(text, blank.start, 1), tokens_after(text, blank.end, 2)
        has_year = any(word.isdigit() and word.startswith("20") for word in after)
        if has_year or _NAMES_A_DATE & {*blank.words, *after[:1]} or before in (["dated"], ["of"], ["on"], ["20"]):
            return blank.start
    return None
