"""What a signer wants to know of a contract besides its risks: its name, its dates, the money and who must do what."""

import re
from itertools import islice, takewhile

from pipeline.embedded.contract.timing import read_renewal, read_term
from pipeline.embedded.contract.topics import FIRM, LIKELY
from pipeline.terms.law import read_law
from pipeline.text.clauses import without_number
from pipeline.text.cues import OPENING_LENGTH, joined
from pipeline.text.dates import dates_in, settled_order, written_dates
from pipeline.text.names import core_words
from pipeline.text.words import Phrases, since, tokens, tokens_before, word_set
from schemas.handoffs import Cited, Clause, Facts, Party

_MOST_PAYMENT_TERMS, _MOST_AMOUNTS, _MOST_OBLIGATIONS = 3, 10, 10
_TITLE = re.compile(
    r"\b(?!(?i:this|the|exhibit|execution|confidential)\b)(?:[A-Z][A-Za-z/’'-]{1,25},? (?:and |of |& )?){1,7}"
    r"(?:AGREEMENT|Agreement|CONTRACT|Contract|LEASE|Lease)\b"
)
_OTHER_TITLES = Phrases(
    "terms of service, terms of use, terms and conditions, terms & conditions, order form, statement of work"
)
_PAPER = Phrases("agreement, contract, lease")
_STAMPS = word_set("copy version disclosed confidential")
_DATED = Phrases("date, dated, made, entered, executed, signed, as of, this")
_AMOUNT = re.compile(r"(?:[$€£¥]|\b(?:USD|EUR|GBP|RMB|CAD)) ?\d|\d (?:USD|EUR|GBP|RMB|CAD|(?i:dollars|euros))\b")
_PAID = Phrases("pay*, paid, fee, fees, price*, rent*, royalt*, compensat*, deposit*, charge*, cost*")
_WHEN_DUE = Phrases("day, days, net 1*, net 3*, net 4*, net 6*, net 9*, in advance, in arrears")
_MUST = Phrases("shall, will, must, agrees to, undertakes to")
_NO_DUTY = Phrases("be liable, be required, be obliga*, be respons*, be held, be able")
_A_RIGHT = Phrases("have, own, retain, remain, do so, be entitled, be deemed, be free, be allowed, be unable")
_LONGEST_OPENING = 16


def contract_facts(clauses: list[Clause], parties: list[Party], facts: Facts) -> Facts:
    """Adds to the facts that every document has."""
    opening = joined([clause for clause in clauses if clause.start < OPENING_LENGTH])
    effective = _if_unambiguous(facts.effective_date, joined(clauses))
    signed = _agreement_date(opening) or effective
    term = read_term(clauses, effective if facts.effective_date else signed)
    renewal = read_renewal(clauses, term)
    payments = [clause for clause in clauses if clause.chance("payment", "about_payment") >= LIKELY]
    payments.sort(key=lambda clause: (not _WHEN_DUE.among(tokens(clause.text)), "invoice" not in clause.text.lower()))
    amounts = [clause for clause in clauses if has_amount(clause.text) and clause.chance("insurance") < FIRM]
    amounts.sort(key=lambda clause: not _PAID.among(tokens(clause.text)))
    # By now the clauses for customers elsewhere have been set aside.
    law = read_law(clauses).governing
    return facts.model_copy(
        update={
            "document_name": _title(opening),
            "parties": [party.name for party in parties if party.is_named],
            "governing_law": law and law.place.name,
            "effective_date": effective,
            "agreement_date": signed,
            "term": term.length and term.length.in_words(),
            "expiration_date": "perpetual" if term.is_endless else term.ends and term.ends.iso,
            "renewal_term": renewal.length and renewal.length.in_words(),
            "notice_period_to_terminate_renewal": renewal.notice and renewal.notice.in_words(),
            "renewal_notice_deadline": renewal.deadline,
            "payment_terms": [_cited(clause) for clause in payments[:_MOST_PAYMENT_TERMS]],
            "amounts": [_cited(clause) for clause in amounts[:_MOST_AMOUNTS]],
            "obligations": {
                party.name: duties for party in parties if party.is_named if (duties := _obligations(party, clauses))
            },
        }
    )


def has_amount(text: str) -> bool:
    return bool(_AMOUNT.search(text))


def _if_unambiguous(day: str | None, text: str) -> str | None:
    mentions = [each for each in written_dates(text, settled_order(text)) if day in each.readings]
    return day if any(each.iso == day for each in mentions) else next((each.iso for each in mentions), None)


def _title(opening: str) -> str | None:
    """Without a stamp before it, such as "Execution Copy", or the first sentence after it."""
    if heading := next((line for line in opening.split("\n")[:15] if _is_title(line)), None):
        return heading
    if not (title := _TITLE.search(opening)):
        return None
    words = title[0].split(" ")
    start = max((at + 1 for at, word in enumerate(words) if word.lower() in _STAMPS), default=0)
    name = " ".join(takewhile(lambda word: word.lower() != "this", words[start:]))
    # A sentence in capitals may only mention "THIS AGREEMENT".
    return name if _PAPER.among(tokens(name)) else None


def _is_title(line: str) -> bool:
    """Online terms and order forms are not called agreements, though they mention many."""
    return len(line) <= 60 and ":" not in line and not line.endswith(".") and _OTHER_TITLES.among(tokens(line))


def _agreement_date(opening: str) -> str | None:
    for at, end, day in sorted(dates_in(opening, 0, len(opening), day_first=False)):
        before = since(tokens_before(opening, at, 12), frozenset(".\n"))
        if any(map(str.isalpha, opening[at:end])) and _DATED.among(before):
            return day
    return None


def _obligations(party: Party, clauses: list[Clause]) -> list[Cited]:
    """The first sentences that open with the party and a duty: a contract puts its main bargain first."""
    names = [
        words for name in {party.name, *party.aliases, " ".join(core_words(party.name))} if (words := tokens(name))
    ]
    duties = (clause for clause in clauses if _opens_with_duty(tokens(without_number(clause.text[:300])), names))
    return [_cited(clause) for clause in islice(duties, _MOST_OBLIGATIONS)]


def _opens_with_duty(words: list[str], names: list[list[str]]) -> bool:
    """The party comes first, or after one opening phrase such as "During the term,"."""
    for start in {0, words.index(",") + 1 if "," in words[:_LONGEST_OPENING] else 0}:
        for name in names:
            at = start + (words[start : start + 1] == ["the"] and name[0] != "the")
            if words[at : at + len(name)] == name and _is_duty([w for w in words[at + len(name) :][:7] if w != ","]):
                return True
    return False


def _is_duty(words: list[str]) -> bool:
    verb = [word for word in words[1:] if word not in ("to", "not", "also")]
    return _MUST.open(words) and not (_A_RIGHT.open(verb) or ("not" in words and _NO_DUTY.open(verb)))


def _cited(clause: Clause) -> Cited:
    return Cited(quote=clause.text, start=clause.start, end=clause.end, section=clause.section)
