"""Hold a clause against the limits in a rule's `accept`. A limit counts as broken unless it is shown to hold."""

import re
from datetime import date
from typing import NamedTuple

from pipeline.terms.periods import counted_from, end_date
from pipeline.terms.renaming import rename
from pipeline.terms.sides import party_names
from pipeline.text.clauses import lead_in_text, without_number
from pipeline.text.durations import DAYS_IN_MONTH, Duration, find_durations, find_hours
from pipeline.text.names import ROLES
from pipeline.text.words import Phrases, Tokens, tokens, tokens_after, tokens_before, word_set
from schemas.handoffs import Clause, ClauseMap
from schemas.playbook import Accept, Rule

_REFERS_BACK = Phrases(
    "this restrict*, this section, this clause, this obligation, this cov*, this does, this shall, this will, "
    "these restrict*, such, that restrict*, the foregoing, the restrict*, the preceding, it, however, provided, "
    "notwithstanding"
)
_ENDLESS = Phrases("perpetu*, indefinite*, forever, for ever, at any time thereafter, at all times, so long as, renew*")
_OUTLASTS_THE_TERM = Phrases("during the term, term of this, during this agreement, while this, thereafter")
_LOOKS_BACK = Phrases("preceding, previous, prior, past, last")
_LOOKED_BACK = Phrases("before, prior, preceding, earlier, ago, immediately pr*")
_AT_ONCE = Phrases("immediate*, at once, forthwith, same day, same business day, instant*")
_PROMPTLY = Phrases("prompt*, without undue delay, without unreasonable delay, as soon as reasonably, reasonable time")
_ADVERTISING = Phrases(
    "advertis*, general solicit*, job post*, public post*, general post*, general recruit*, job board*, public solicit*"
)
_LEAVES_FREE = Phrases(
    "except, other than, excluding, nothing, not apply, not prohibit*, not restrict*, not prevent*, not preclud*, "
    "not bar, not a breach, not be a breach, not be deemed, not constitute, not violat*, not include, unless, may, "
    "permitted, allowed, not count"
)
_TAKES_IN = Phrases("including, includes, even, whether, regardless")
_FORBIDS = re.compile(r"(?i)\bneither\b|\bnot,?(?: directly or indirectly,?)? (?:to )?(?:solicit|hire|employ|recruit)")
_BOTH_SIDES = Phrases(
    "each party, each of, either party, neither party, both parties, the parties, no party, any party, a party, "
    "prevailing party, losing party, successful party, unsuccessful party, breaching party, each side, mutual*"
)
_TAKEN_IN_TURN = word_set("recipient receiving receiver discloser disclosing")
_NOT_A_PARTY = word_set("other full first second last legal business employee individual member entity agent")
_FIRST, _SECOND = "firstparty", "secondparty"
_TOGETHER = re.compile(rf"\b({_FIRST}|{_SECOND}) (?:and|nor) (?!\1)(?:{_FIRST}|{_SECOND})\b")


class Length(NamedTuple):
    months: int
    # Each period that was added up, as the NDA words it.
    parts: list[str]


def beyond_limits(rule: Rule, clauses: list[Clause], clause_map: ClauseMap) -> list[Clause]:
    """Those of the clauses that the rule does not accept."""
    terms = [clause for clause in clauses if not clause.is_heading and not _only_frees_advertising(clause)]
    if rule.accept == Accept() or not terms:
        return clauses
    return [clause for clause in terms if unmet_limits(rule, clause, terms, clause_map)]


def unmet_limits(rule: Rule, clause: Clause, alike: list[Clause], clause_map: ClauseMap) -> list[str]:
    """The keys of `accept` that are not shown to hold. `alike` are the clauses that fired the same rule."""
    limits, unmet = rule.accept, []
    if limits.max_months and not ((length := length_of(clause, clause_map)) and length.months <= limits.max_months):
        unmet.append("max_months")
    if limits.min_hours and not _allows_time(rule, clause, clause_map):
        unmet.append("min_hours")
    if limits.mutual and not is_mutual(clause, alike, clause_map):
        unmet.append("mutual")
    if limits.allows_advertisements and not any(map(_frees_advertising, _neighbours(clause, clause_map))):
        unmet.append("allows_advertisements")
    return unmet


def length_of(clause: Clause, clause_map: ClauseMap) -> Length | None:
    """How long after signing a restriction ends. One that outlasts the agreement has the agreement's term added."""
    text = _passage(clause, clause_map)
    periods = [period for period in find_durations(text) if not _looks_back(text, period)]
    if _ENDLESS.among(tokens(text)):
        return None
    if not periods and (ends := end_date(text)) and (starts := clause_map.facts.effective_date):
        return Length(max(round((ends - date.fromisoformat(starts)).days / DAYS_IN_MONTH), 1), [])
    origins = {counted_from(tokens(text[period.end :])) for period in periods}
    after_term = bool(origins & {"end", "thereafter"}) or _OUTLASTS_THE_TERM.among(tokens(text))
    is_open = any(_runs_from_an_event(text, period) for period in periods)
    term = find_durations(clause_map.facts.term or "")[:1] if after_term else []
    if is_open or (after_term and not term) or not (periods or term):
        return None
    parts = [f"the term of {clause_map.facts.term}"] * bool(term)
    # Of several periods, those that follow one another are added, and otherwise the longest counts.
    counted = periods if "thereafter" in origins else sorted(periods, key=lambda period: period.months)[-1:]
    months = sum(period.months for period in term + counted)
    return Length(round(months), parts + [f"“{text[period.start : period.end]}”" for period in counted])


def hours_allowed(text: str) -> float | None:
    """The shortest deadline that the words set. "Immediately" is one of no hours, unless a figure explains it."""
    hours = find_hours(text)
    return min(hours) if hours else 0 if _AT_ONCE.among(tokens(text)) else None


def hours_in(clause: Clause, clause_map: ClauseMap) -> float | None:
    return hours_allowed(_passage(clause, clause_map))


def is_mutual(clause: Clause, alike: list[Clause], clause_map: ClauseMap) -> bool:
    """It speaks of both parties and singles out neither, or another clause says the same with the two swapped."""
    if len(clause_map.parties) < 2:
        return False
    names = party_names(clause_map)

    def named(text: str, marks: tuple[str, str] = (_FIRST, _SECOND)) -> str:
        return " ".join(tokens(rename(text, {name: marks[at] for name, at in names.items()}).text))

    passage = _passage(clause, clause_map)
    text, together = _TOGETHER.subn("", named(passage))
    if _FIRST in text or _SECOND in text:
        mirrored = named(without_number(clause.text), (_SECOND, _FIRST))
        return any(other is not clause and named(without_number(other.text)) == mirrored for other in alike)
    roles = {word.lower() for word in re.findall(r"\b[A-Z][a-z]+\b", passage)} & ROLES - _NOT_A_PARTY
    if roles - _TAKEN_IN_TURN or (roles and not clause_map.facts.mutual):
        return False
    leans = clause.meaning is not None and max(clause.meaning.burden[:2]) >= 0.5
    return not leans and bool(together or roles or _BOTH_SIDES.among(text.split()))


def _allows_time(rule: Rule, clause: Clause, clause_map: ClauseMap) -> bool:
    """Where Legal's own wording says "promptly", so may theirs."""
    if (hours := hours_in(clause, clause_map)) is None:
        return all(_PROMPTLY.among(tokens(text)) for text in (rule.fallback, clause.text))
    return hours >= (rule.accept.min_hours or 0)


def _passage(clause: Clause, clause_map: ClauseMap) -> str:
    """The clause with its lead-in, its list items, and the next sentences that go on about it."""
    pieces = [lead_in_text(clause, clause_map.clauses), clause.text]
    for later in clause_map.clauses[clause.id + 1 : clause.id + 12]:
        if later.lead_in != clause.id and not (
            _REFERS_BACK.open(tokens(later.text)) and later.start - clause.end < 900
        ):
            break
        pieces.append(later.text)
    return " ".join(" ".join(pieces).split())


def _neighbours(clause: Clause, clause_map: ClauseMap) -> list[Clause]:
    return [each for each in clause_map.clauses[clause.id : clause.id + 4] if each.section == clause.section]


def _looks_back(text: str, period: Duration) -> bool:
    """As in "anyone employed in the previous six months", which says who, and not for how long."""
    before, after = tokens_before(text, period.start, 1), tokens_after(text, period.end, 3)
    return _LOOKS_BACK.among(before) or _LOOKED_BACK.open([word for word in after if word != "period"])


def _runs_from_an_event(text: str, period: Duration) -> bool:
    """Nobody can say today when "the last disclosure" or "the end of the talks" will be."""
    after = tokens_after(text, period.end, 12)
    origin = counted_from(after)
    if origin == "end":
        return not {"agreement", "term", "nda", "hereof"} & set(after) and "of" in after[:5]
    return origin == "disclosure" or (origin is None and after[:1] in (["after"], ["following"], ["from"]))


def _frees_advertising(clause: Clause) -> bool:
    words = tokens(clause.text)
    if (at := _ADVERTISING.first(words)) is None:
        return False
    frees, takes_in = (_last(phrases, words[:at]) for phrases in (_LEAVES_FREE, _TAKES_IN))
    if takes_in > frees:
        return False
    return frees >= 0 or (not _FORBIDS.search(clause.text) and _LEAVES_FREE.among(words[at:]))


def _only_frees_advertising(clause: Clause) -> bool:
    return _frees_advertising(clause) and not _FORBIDS.search(clause.text)


def _last(phrases: Phrases, words: Tokens) -> int:
    return max((at for at in range(len(words)) if phrases.open(words[at : at + 5])), default=-1)
