"""The company, the purpose and the deadline that a message names."""

import re
from contextlib import suppress
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from bot.desk.conversation.intents import LINK, is_known
from pipeline.text.dates import MONTHS
from pipeline.text.names import LEGAL_FORMS
from pipeline.text.words import word_set

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NOT_IN_A_NAME = word_set(
    """a an the my our your their his her its this that these those it them us me you we i they he she someone anyone
    and or but so if is are was were has have had do does did can could will would should may about before after by
    to for with from in on at of as re regarding already yet still now please pls thanks today tomorrow tonight asap
    next last ever any new nda ndas mnda agreement paper one legal signature sign signed review file record place
    who which what when where because since covering covered under valid active expire expired expires hi hey hello
    ok eta eod right currently again too either"""
) | {*_WEEKDAYS, *MONTHS}
_LEADS_TO_A_NAME = {"with": 3, "w": 3, "for": 2, "and": 1, "to": 1, "from": 1, "on": 1, "up": 1, "the": 1}
_JOINERS = ("&", "of", "and", "de")
_TOKEN = re.compile(r"[^\W_](?:[\w&'’.-]*[^\W_])?|[^\s\w]")
_PURPOSE = re.compile(
    r"(?i)\b(?:(?:to|so we can) (?:discuss|explore|evaluate|talk about|assess|scope|consider) "
    r"|(?:regarding|about|re:?|purpose(?: is|:)) |(?:discussing|exploring|evaluating) (?=an? )|for (?=an? (?!nda)))"
    r"(?P<purpose>[^.?!;\n]{3,150}?)(?= by | before |, need|[.?!;\n]|$)"
)

_MONTH = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in MONTHS) + "|sept"
_WEEKDAY = "|".join([*_WEEKDAYS, "mon", "tues?", "weds?", "thu(?:rs?)?", "fri"])
_A_DAY = re.compile(
    r"\b(?:(?P<iso>\d{4}-\d\d-\d\d)"
    rf"|(?:(?:{_WEEKDAY}),? )?(?:(?P<month>{_MONTH})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?"
    rf"|(?P<day_first>\d\d?)(?:st|nd|rd|th)? (?:of )?(?P<month_second>{_MONTH}))(?:,? (?P<year>20\d\d))?"
    r"|(?P<one>\d\d?)/(?P<other>\d\d?)(?!/)|the (?P<nth>\d\d?)(?:st|nd|rd|th)"
    rf"|(?P<next>next )?(?P<weekday>{_WEEKDAY})|in (?P<days>\d\d?|two|three) days"
    r"|(?P<named>today|tonight|tomorrow|tmrw|eo[wm]|(?:this|next|end of(?: the)?) (?:week|month))"
    rf"|(?P<hour>eod|cob|end of(?: the)? day|this afternoon|\d\d? ?pm)(?!,? (?:on )?(?:tomorrow|{_WEEKDAY})))\b"
)
_WANTED_BY = re.compile(
    r"\b(?:by|before|due|deadline|no later than|need(?:s|ed)?|must|has to|urgent|asap|wants?|can (?:we|you|legal)"
    r"|(?:meeting|call|demo|kickoff|workshop)(?: with \w+)? (?:is|on|tomorrow))\b"
)
_ALREADY_PAST = re.compile(r"\b(?:last|since|dated|effective|as of|sent|received|got|expires?|ends?)\b(?: \w+){0,3} $")


def company_in(text: str) -> str:
    """The likeliest name: words after "with" or "for", capitalised or not found in ordinary requests."""
    text = LINK.sub(",", text[:1000])
    tokens = list(_TOKEN.finditer(text))
    best, name, at = 1, "", 0
    while at < len(tokens):
        if not (run := _name_from(tokens, at)):
            at += 1
            continue
        before = tokens[at - 1][0].lower() if at else "."
        lead, words = _LEADS_TO_A_NAME.get(before, 0), [token[0] for token in run]
        capitalised = not words[0].islower() and before not in ".?!"
        score = lead + 2 * capitalised + 2 * (not is_known(words[0]))
        if score > best and (capitalised or lead == 3 or not is_known(words[0])) and not words[0].isdigit():
            best, name = score, text[run[0].start() : run[-1].end()]
        at += len(run) if capitalised or lead else 1
    name = re.sub(r"['’]s$", "", name)
    return name + "." if re.search(r"\b(?:Inc|Ltd|Corp|Co)$", name) and f"{name}." in text else name


def _name_from(tokens: list[re.Match[str]], start: int) -> list[re.Match[str]]:
    capitalised, end = not tokens[start][0].islower(), start
    for at in range(start, min(start + 8, len(tokens))):
        word, following = tokens[at][0], tokens[at + 1][0] if at + 1 < len(tokens) else ""
        if at > start and (
            (word == "," and following.lower() in LEGAL_FORMS)
            or (word in _JOINERS and (word == "&" or (capitalised and following[:1].isupper())))
        ):
            continue
        is_word = word[0].isalnum() and not re.fullmatch(r"(?i)nda-?\d+", word)
        plain = re.sub(r"['’].*", "", word.lower())
        changes_case = capitalised == word.islower() and word not in LEGAL_FORMS
        if not is_word or plain in _NOT_IN_A_NAME or changes_case:
            break
        end = at + 1
    return tokens[start:end]


def purpose_in(text: str) -> str:
    found = _PURPOSE.search(text[:1000])
    return found["purpose"].strip(" ,") if found else ""


def deadline_in(text: str, today: date) -> date | None:
    """The earliest coming day that the text gives as a deadline, as in "we need it by Friday"."""
    days = []
    for sentence in re.split(r"(?<=[a-z]{5}[.!?])\s+|\n", LINK.sub(" ", text[:2000]).lower()):
        for found in _A_DAY.finditer(sentence) if _WANTED_BY.search(sentence) else ():
            if not _ALREADY_PAST.search(sentence[: found.start()]):
                with suppress(ValueError):
                    days.append(_day(found, today))
    return min((day for day in days if today <= day <= today + timedelta(days=180)), default=None)


def _day(found: re.Match[str], today: date) -> date:
    """Raises `ValueError` for a day that does not exist."""
    monday = today - timedelta(days=today.weekday())
    if found["iso"]:
        return date.fromisoformat(found["iso"])
    if month := found["month"] or found["month_second"]:
        number, day = _index(month, MONTHS) + 1, int(found["day"] or found["day_first"])
        return date(int(found["year"]), number, day) if found["year"] else _coming(today, number, day)
    if found["one"]:
        one, other = int(found["one"]), int(found["other"])
        return min(_coming(today, month, day) for month, day in ((one, other), (other, one)) if month <= 12)
    if found["nth"]:
        return today + relativedelta(months=int(found["nth"]) < today.day, day=int(found["nth"]))
    if found["weekday"]:
        day_this_week = monday + timedelta(days=_index(found["weekday"], _WEEKDAYS))
        return day_this_week + timedelta(days=7 if found["next"] or day_this_week < today else 0)
    if days := found["days"]:
        return today + timedelta(days={"two": 2, "three": 3}.get(days) or int(days))
    named = found["named"] or "today"
    if named in ("tomorrow", "tmrw"):
        return today + timedelta(days=1)
    if named == "next week":
        return monday + timedelta(days=7)
    if named.endswith(("week", "eow")):
        return max(today, monday + timedelta(days=4))
    if named == "next month":
        return today + relativedelta(months=1, day=1)
    return today + relativedelta(day=31) if named.endswith(("month", "eom")) else today


def _index(word: str, names: list[str] | tuple[str, ...]) -> int:
    return [name[:3] for name in names].index(word[:3])


def _coming(today: date, month: int, day: int) -> date:
    return date(today.year + ((month, day) < (today.month, today.day)), month, day)
