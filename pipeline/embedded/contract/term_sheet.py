"""What a signer needs first, a line for each subject, with the contract's own words."""

import re
from collections.abc import Sequence
from itertools import takewhile

from pipeline.embedded.contract.facts import has_amount
from pipeline.embedded.contract.sentences import whole_sentence
from pipeline.embedded.contract.sides import sides_of
from pipeline.embedded.contract.timing import Term, read_renewal, read_term
from pipeline.embedded.contract.topics import FIRM, LIKELY, about, label_of, likeliest
from pipeline.embedded.contract.usual_wording import worded_as
from pipeline.embedded.models.commercial import BEARERS
from pipeline.terms.law import read_law
from pipeline.terms.sides import our_place
from pipeline.text.durations import find_durations
from pipeline.text.words import Phrases, tokens
from schemas.handoffs import Cited, Clause, ClauseMap, Party
from schemas.review import TermLine

_MOST_QUOTES = 4
# A reader is shown only the start of a long quote.
_SHOWN = 250
_LONGEST_ITEM = 100
_A_HINT, _MIGHT_BE, _SURE = 0.1, 0.15, 0.7
_LEFT_OPEN = Phrases("to be defined, to be determined, to be agreed, to be confirmed, tbd")
_A_RATE = Phrases("/ mo*, / y*, / user, / seat, per month, per year, per user, per seat, a month, monthly, annual*")
_WHEN_DUE = Phrases("net, due")
_ENDING = Phrases("terminat*, cancel*")
_ONE_OF_TWO = Phrases("shorter, lesser, longer, greater, whichever")
_PUBLICITY = Phrases("logo, logos")
_DEFINES = re.compile(r"(?:An? )?[“\"](?P<term>[^”\"]{3,40})[”\"] (?:means|is)\b")
_WHO_INDEMNIFIES = {"us": "We indemnify them.", "them": "They indemnify us.", "both": "Each indemnifies the other."}

Line = tuple[str | None, list[Clause]]


def term_sheet(clause_map: ClauseMap, company: Sequence[str], text: str) -> list[TermLine]:
    """`text` is the document's."""
    clauses, facts, us = clause_map.clauses, clause_map.facts, our_place(clause_map.parties, company)
    # Without an end among the facts, the start was missing or could be read two ways.
    start = facts.expiration_date and (facts.effective_date or facts.agreement_date)
    term = read_term(clauses, start)
    lines: dict[tuple[str, str], Line] = {
        ("parties", "Parties"): _parties(clause_map.parties, clauses, us),
        ("term", "Term"): (_term_in_words(term), term.clauses)
        if _is_sure(term)
        else (None, worded_as("term", clauses)[:1]),
        ("renewal", "Renewal"): _renewal(clauses, term),
        ("price", "Price"): (None, _prices(clauses)),
        ("uplift", "Price rises"): (None, likeliest(clauses, "uplift")[:2] or worded_as("uplift", clauses)[:1]),
        ("payment", "Payment"): (None, _payments(clauses)),
        ("termination", "Termination"): _terminations(clauses),
        ("cap", "Liability cap"): _cap(clauses),
        ("outside_cap", "Outside the cap"): (None, _cap_exceptions(clauses)),
        ("indemnities", "Indemnities"): _indemnities(clause_map, company),
        ("data", "Use of data" if us == 0 else "Use of our data"): _data_uses(clauses),
        ("law", "Law"): _law(clauses),
    }
    return [
        TermLine(id=name, title=title, value=value, quotes=_quotes(quoted, clauses, text))
        for (name, title), (value, quoted) in lines.items()
    ]


def _quotes(found: list[Clause], clauses: list[Clause], text: str) -> list[Cited]:
    spans: list[tuple[int, int]] = []
    for clause in found:
        if len(spans) < _MOST_QUOTES and not any(first <= clause.id <= last for first, last in spans):
            first, last = whole_sentence((label_of(clause, clauses) or clause).id, clause.id, clauses)
            # Grounds that follow "if:" one to a line are not always marked as a list.
            if last == first + 1 and clauses[last].lead_in == first and clauses[first].text.endswith(":"):
                last = _end_of_list(last, clauses)
            is_far = clause.start - clauses[first].start > _SHOWN
            spans += [(first, first), (clause.id, last)] if is_far else [(first, last)]
    widest = [s for s in dict.fromkeys(spans) if not any(s != o and o[0] <= s[0] and s[1] <= o[1] for o in spans)]
    return [
        Cited(quote=text[first.start : last.end], start=first.start, end=last.end, section=first.section)
        for first, last in ((clauses[first], clauses[last]) for first, last in widest)
    ]


def _end_of_list(item: int, clauses: list[Clause]) -> int:
    def is_item(clause: Clause) -> bool:
        return len(clause.text) <= _LONGEST_ITEM and not clause.is_heading and clause.section == clauses[item].section

    return item + len(list(takewhile(is_item, clauses[item + 1 : item + 4])))


def _nearest(clauses: list[Clause], topic: str) -> list[Clause]:
    """Where no clause is likely to be on the topic, the one that might be. Nothing is worked out from it."""
    return sorted((c for c in clauses if about(c, topic) >= _MIGHT_BE), key=lambda c: -about(c, topic))[:1]


def _parties(parties: list[Party], clauses: list[Clause], us: int | None) -> Line:
    said = []
    for at, party in enumerate(parties):
        notes = ", ".join(filter(None, [party.role, "us" if at == us else None]))
        if party.is_named:
            said.append(f"{party.name} ({notes})" if notes else party.name)
        elif party.role == "provider":
            said.append("the provider's name was not found")
        else:
            said.append(f"the {party.role} is not named{', and is taken to be us' * (at == us)}")
    naming = (_naming(party.name, clauses) for party in parties if party.is_named)
    return "; ".join(said) or None, list({clause.id: clause for clause in naming if clause}.values())


def _naming(name: str, clauses: list[Clause]) -> Clause | None:
    """The name's last word may have been tidied, from "Limited" to "Ltd."."""
    return next((c for words in (name, name.rsplit(" ", 1)[0]) for c in clauses if words in c.text), None)


def _is_sure(term: Term) -> bool:
    return any(about(c, "term") >= (_A_HINT if c.chance("expiration_date") >= _SURE else LIKELY) for c in term.clauses)


def _law(clauses: list[Clause]) -> Line:
    """Where the choice is left open, or another sentence chooses another law, the quotes speak for themselves."""
    law = read_law(clauses)
    if not (first := law.governing):
        is_open = law.unnamed and (law.blank or law.unnamed.chance("law") >= _SURE)
        return ("no place is named", [law.unnamed]) if law.unnamed and is_open else (None, [])
    here = {seat.place.name for seat in law.chosen if seat.clause.id == first.clause.id}
    others = [s.clause for s in law.chosen if s.place.name not in here and s.place.in_us != first.place.in_us][:1]
    is_open = _LEFT_OPEN.among(tokens(first.clause.text))
    return None if is_open or others else first.place.name, [first.clause, *others]


def _term_in_words(term: Term) -> str | None:
    ends = term.ends and (term.ends.iso or f"{term.ends.words} (as written: the day and month could be either way)")
    parts = [term.length and term.length.in_words(), ends and f"ends {ends}", term.is_endless and "until terminated"]
    return ", ".join(part for part in parts if part) or None


def _renewal(clauses: list[Clause], term: Term) -> Line:
    renewal = read_renewal(clauses, term)
    is_automatic = any(clause.chance("auto_renewal") >= FIRM for clause in renewal.clauses)
    if not is_automatic and not renewal.length and not any(about(c, "renewal") >= LIKELY for c in renewal.clauses):
        return None, _nearest(clauses, "renewal")
    is_fixed = not any(_ONE_OF_TWO.among(tokens(clause.text)) for clause in renewal.clauses)
    parts = [
        is_automatic and "automatic",
        is_fixed and renewal.length and f"for {renewal.length.in_words()}",
        renewal.notice and f"notice period {renewal.notice.in_words()}",
        renewal.deadline and f"give notice by {renewal.deadline}",
    ]
    return ", ".join(part for part in parts if part) or None, renewal.clauses


def _prices(clauses: list[Clause]) -> list[Clause]:
    """A total comes first. Where no amount is given, the clause that says where to find it."""
    prices = likeliest(clauses, "price")
    amounts = [clause for clause in prices if has_amount(clause.text)]
    amounts = amounts or [clause for clause in clauses if _is_a_plans_price(clause)]
    return sorted(amounts, key=lambda clause: ("total" not in tokens(clause.text), clause.id)) or _nearest(
        clauses, "price"
    )


def _is_a_plans_price(clause: Clause) -> bool:
    """A price list's row is no sentence, so the model may pass it over."""
    is_row = len(clause.text) <= 100 and not clause.unticked and about(clause, "cap") < LIKELY
    return is_row and has_amount(clause.text) and _A_RATE.among(tokens(clause.text))


def _payments(clauses: list[Clause]) -> list[Clause]:
    """One that gives the days to pay comes first, and the cost of paying late comes last."""

    def gives_days(clause: Clause) -> bool:
        return _WHEN_DUE.among(tokens(clause.text)) or any(each.unit == "day" for each in find_durations(clause.text))

    due = sorted(likeliest(clauses, "payment")[:4], key=lambda clause: not gives_days(clause))[:2]
    due += [clause for clause in worded_as("payment", clauses) if clause not in due][: 2 - len(due)]
    late = likeliest(clauses, "late") or worded_as("late", clauses)
    return (due or worded_as("duty_to_pay", clauses)[:1]) + late[:1]


def _terminations(clauses: list[Clause]) -> Line:
    """Each side's right to leave without cause, then the rights to leave for cause."""
    at_will = likeliest(clauses, "at_will") or [c for c in clauses if c.chance("termination_for_convenience") >= FIRM]
    for_cause = [clause for clause in likeliest(clauses, "termination") if clause not in at_will]
    found = _one_a_side(at_will) + _one_a_side(for_cause)
    # A right to end it with no time to put things right decides more than the usual one beside it.
    at_once = worded_as("at_once", for_cause) or ([] if for_cause else worded_as("at_once", clauses))
    if found := found + at_once[:1]:
        return None, found
    suspending = likeliest(clauses, "suspension")[:1]
    return "Only a right to suspend was found" if suspending else None, suspending


def _one_a_side(found: list[Clause]) -> list[Clause]:
    """The section on ending the contract speaks before a passing mention elsewhere."""
    found = sorted(found, key=lambda clause: not _ENDING.among(tokens(clause.heading or "")))
    best = {max(BEARERS, key=lambda name: about(clause, name)): clause for clause in reversed(found)}
    return [best[bearer] for bearer in ("both", "customer", "provider") if bearer in best]


def _cap(clauses: list[Clause]) -> Line:
    agreed = [c for c in clauses if c.chance("cap_on_liability") >= FIRM and about(c, "cap") >= LIKELY / 3]
    if caps := likeliest(clauses, "cap") or sorted(agreed, key=lambda clause: -about(clause, "cap"))[:1]:
        return None, caps[:2] + worded_as("no_liability", clauses)[:1]
    excluding = worded_as("no_liability", clauses)[:1] + likeliest(clauses, "no_damages")[:2]
    return "No cap on the amount was found, only these exclusions" if excluding else None, excluding


def _cap_exceptions(clauses: list[Clause]) -> list[Clause]:
    """What was bargained for comes before what only restates the law."""
    quoted = [clause for clause in clauses if clause.chance("uncapped_liability") >= FIRM]
    found = likeliest(clauses, "cap_exception") or [c for c in quoted if about(c, "no_damages") < LIKELY][:1]
    return sorted(found, key=lambda clause: about(clause, "routine") >= LIKELY)[:2]


def _indemnities(clause_map: ClauseMap, company: Sequence[str]) -> Line:
    found = [clause for clause in clause_map.clauses if clause.chance("indemnification") >= FIRM]
    found.sort(key=lambda clause: -clause.chance("indemnification"))
    sides = sides_of("indemnification", found, clause_map, company)
    best = {sides[clause.id]: clause for clause in reversed(found)}
    known = [side for side in ("us", "both", "them") if side in best]
    known = ["us", "them"] if len(known) == len(_WHO_INDEMNIFIES) else known
    if "us" not in best and "both" not in best and None in best:
        return None, found[:2]
    quoted = [each for side in known for each in _with_its_definition(best[side], clause_map.clauses)]
    return " ".join(_WHO_INDEMNIFIES[side] for side in known) or None, quoted


def _with_its_definition(clause: Clause, clauses: list[Clause]) -> list[Clause]:
    """An indemnity against "any Claim" says nothing without the next sentence, which defines that."""
    defined = ((each, _DEFINES.match(each.text)) for each in clauses[clause.id + 1 : clause.id + 2])
    return [clause, *(each for each, match in defined if match and match["term"] in clause.text)]


def _data_uses(clauses: list[Clause]) -> Line:
    """The widest use comes first."""
    uses = [clause for topic in ("training", "wide_data_use") for clause in likeliest(clauses, topic)[:1]]
    others = [c for c in likeliest(clauses, "data_use") if c not in uses and not _PUBLICITY.among(tokens(c.text))]
    # What they may do comes before what they promise not to.
    others.sort(key=lambda clause: about(clause, "denial") >= LIKELY)
    if found := uses + others[:3] or worded_as("data_use", clauses)[:2] or _nearest(clauses, "data_use"):
        return None, found
    if pointing := (likeliest(clauses, "privacy") or worded_as("privacy", clauses))[:1]:
        return "Left to another document", pointing
    feedback = worded_as("feedback", clauses)[:1]
    return "Only a right to our feedback was found" if feedback else None, feedback
