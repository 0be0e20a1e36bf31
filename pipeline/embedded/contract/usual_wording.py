"""Find sentences by their usual wording. These are only ever quoted or pointed to: no finding rests on one."""

import re

from pipeline.embedded.contract.topics import ASIDE, about
from schemas.handoffs import Clause

_LONGEST = 1200
_FEES = r"\b(?:fees?|charges|price|amounts?|invoices?|payments?)\b"
_NOT_THE_PRICE = r"\A(?!.*(?:attorney|legal fees|arbitra|indemni|liab|\btax|refund|audit|surviv|royalty.free|terminat))"
# A sentence is on a subject when it matches each of the subject's patterns.
_SUBJECTS = {
    "term": (r"\b(?:agreement|terms|licen[cs]e|subscription|eula)\b[^.]{0,120}\b(?:continues?|remains?|effective|"
             r"in (?:full )?(?:force|effect)|valid|lasts?)\b[^.]{0,50}\b(?:until|for (?:a|the) (?:period|term))",
             r"\A(?!.*(?:surviv|confiden|warrant))"),
    "payment": (_NOT_THE_PRICE,
                rf"{_FEES}[^.]{{0,80}}\b(?:(?:is|are|be|becomes?) (?:due|payable)|in advance)|"
                r"\b(?:will|shall|may|to)(?: \w+)? (?:invoice|bill|charge) (?:and \w+ )?(?:you|customer|licensee)|"
                r"\bpre-?pa(?:yment|id)\b[^.]{0,40}(?:credit|basis)|require pre-?payment"),
    "duty_to_pay": (_NOT_THE_PRICE, rf"\b(?:shall|will|must|agrees? to)\b[^.]{{0,80}}\bpay\b[^.]{{0,60}}{_FEES}|"
                    rf"(?:subject to|upon|condition\w* (?:up)?on)[^.]{{0,50}}\bpayment of\b[^.]{{0,50}}{_FEES}"),
    "late": (r"\b(?:late|overdue|past.due|unpaid|not paid|fail\w* to pay)\b", r"interest|charge|suspen"),
    "uplift": (r"then.current (?:\w+ ){0,2}(?:fees?|rates?|pric)|(?:fees|prices|pricing|rates) (?:\w+ ){0,3}"
               r"(?:subject to change|may (?:be )?(?:change|increase))|\bfees\b[^.]{0,50}renewal term|higher\)? fees",
               r"\A(?!.*(?:audit|excess|exceed))"),
    "at_once": (r"terminat", r"immediate|automatically|forthwith", r"breach|violat|fail|non-?compl",
                r"\A(?!\W*(?:[\d.]+ )?(?:upon|on|after|following) (?:\w+ )?(?:terminat|expir))"),
    "no_liability": (r"(?:no event|not be liable|no liability|no circumstances)[^.]{0,150}\bany direct\b|"
                     r"(?:cancel|terminat|stop using|discontinu)[^.]{0,60}sole (?:\w+ ){0,2}remedy[^.]{0,40}any disp",),
    "data_use": (r"\b(?:may|will|consents? to|right to|agrees? that)\b[^.]{0,60}\b(?:collect|process|transmit)\w*\b"
                 r"[^.]{0,80}\b(?:data|information|statistics)\b",
                 r"\A(?!.*\b(?:not|must|responsible|ensure)\b)"),
    "privacy": (r"privacy (?:policy|notice|statement)|data processing a", r"data|information"),
    "feedback": (r"feedback|suggestions", r"grant|free to use|may (?:\w+ )?use|assign"),
    # What a rule asks for, where a contract already gives some of it.
    "price_uplift": (r"(?:prices?|pricing|fees)\b[^.]{0,60}(?:remain fixed|(?:not|never) (?:be )?(?:increase|change))|"
                     r"keep their (?:current )?(?:rate|price)",),
    "no_refunds": (r"\b(?:will|shall|agrees? to)(?: \w+)? refund|entitled to a (?:\S+ )?refund|money.back",
                   r"\A(?!.*(?:\b(?:not|no|never)\b[^.]{0,40}refund|infring))"),
    "service_withdrawal": (r"discontinu", r"\b(?:will|shall)\b(?! not)[^.]{0,50}(?:noti[cf]|refund)"),
    "suspension": (r"suspen", r"(?:prior|advance|days['’]?) (?:written )?notice|before suspending", r"\A(?!.*without)"),
    "audit_rights": (r"audit|inspect|verif",
                     r"(?:prior|advance|reasonable|days['’]?) (?:written )?notice|once (?:per|a)"),
    "anti_assignment": (r"assign|transfer", r"(?:either party|you|customer|licensee) may (?!not)|\bexcept (?:to|in)\b",
                        r"successor|affiliate|merger|substantially all"),
    "no_warranty": (r"\bwarrants\b[^.]{0,150}(?:conform|compl|perform|operate)[^.]{0,80}(?:documentation|spec)",),
    "binding_arbitration": (r"\b(?:may|can|right to) opt.out\b[^.]{0,60}arbitrat",),
}  # fmt: skip
_PATTERNS = {name: [re.compile(cue, re.IGNORECASE | re.DOTALL) for cue in cues] for name, cues in _SUBJECTS.items()}


def worded_as(subject: str, clauses: list[Clause]) -> list[Clause]:
    found = [c for c in clauses if not (c.unticked or c.is_heading or about(c, ASIDE))] if subject in _PATTERNS else []
    for pattern in _PATTERNS.get(subject, ()):
        found = [clause for clause in found if pattern.search(clause.text[:_LONGEST])]
    return found
