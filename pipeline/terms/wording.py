"""A document's sentences without their names and dates, so that the same wording is recognised in another NDA."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache
from hashlib import sha256

from governance.policy.legal_systems import legal_systems
from pipeline.terms.renaming import rename
from pipeline.terms.sides import our_party, party_names
from pipeline.text import blanks
from pipeline.text.clauses import without_number
from pipeline.text.dates import dates_in
from pipeline.text.durations import DAYS_IN_MONTH
from schemas.handoffs import Clause, ClauseMap
from schemas.wording import BLANK, DATE, NAME, THEM, US, Wording, comparable

_PLAIN = str.maketrans("“”‘’–—", "\"\"''--", "☐☑☒")
_LINE = re.compile(r"_+(?: _+)*")
_SIGNER = re.compile(
    r"\b((?:By|Name|Title|Its|Signature|Signed): ?)(?:/s/ ?)?(?:(?:[A-Z][\w.'-]*|of|&)(?:,? |$)){1,4}?(?=\w+:|$)"
)
_DATE_LABEL = re.compile(r"(?:^|[^A-Za-z ] ?|: [\w ]*)Dated?: ?$")
_ENTITIES = "corporation|limited liability company|company|limited partnership|partnership|LLC"
_ADDRESS = rf"\d+(?: [A-Z0-9#][\w.#-]*,?){{2,12}} \d{{5}}(?:-\d{{4}})?\b|{BLANK}"
_THEIR_ADDRESS = re.compile(rf"((?:{THEM}|{BLANK})[^⟦]*(?:{NAME}[^⟦]*)? at )(?:{_ADDRESS})")
_ROLE = re.compile(r"\b(?:recipient|discloser|(?:receiving|disclosing) party)\b", re.IGNORECASE)


def wording_of(clause_map: ClauseMap, company: Sequence[str], is_template: bool = False) -> dict[int, Wording | None]:
    """By clause id. None for a sentence that can't be recognised, because it is unclear whom it means."""
    clauses = [clause for clause in clause_map.clauses if not clause.unticked]
    names = _placeholders(clause_map, company)
    roles_unclear = clause_map.facts.mutual is False
    texts = {clause.id: _masked(clause, names, clause_map.facts.effective_date, is_template) for clause in clauses}
    found: dict[int, Wording | None] = {}
    for clause in clauses:
        whole = "\n".join(texts.get(each, "") for each in with_lead_ins(clause, clause_map.clauses))
        key = sha256(comparable(whole).encode()).hexdigest()[:32]
        found[clause.id] = None if roles_unclear and _ROLE.search(whole) else Wording(key, texts[clause.id])
    return found


def with_lead_ins(clause: Clause, clauses: list[Clause]) -> list[int]:
    """The ids of the clauses that make up its sentence, from the outermost lead-in to itself."""
    ids = [clause.id]
    while (lead_in := clauses[ids[0]].lead_in) is not None:
        ids.insert(0, lead_in)
    return ids


def _placeholders(clause_map: ClauseMap, company: Sequence[str]) -> dict[str, str]:
    """A placeholder for each party's spellings: us or them if we are a party, or else that party's own name."""
    parties = clause_map.parties
    us = our_party(parties[:2], company)
    names = party_names(clause_map)
    if us is None:
        return {spelling: f"⟦{parties[at].name}⟧" for spelling, at in names.items() if at < len(parties)}
    return {spelling: US if at == parties.index(us) else THEM for spelling, at in names.items()}


def _masked(clause: Clause, names: Mapping[str, str], effective_date: str | None, is_template: bool) -> str:
    # Brackets like ⟦ ⟧ in the document itself must not be mistaken for our placeholders.
    text = " ".join(without_number(clause.text).replace("⟦", "[").replace("⟧", "]").split())
    text = _without_dates(rename(text, names).text, effective_date)
    # Only in our own template are words in brackets a blank. In an upload they may be a term.
    text = (blanks.BLANK if is_template else _LINE).sub(BLANK, text).translate(_PLAIN).strip()
    text = _SIGNER.sub(rf"\1{NAME} ", text).strip()
    text = _their_form().sub(rf"\1, a {NAME}", text)
    return _THEIR_ADDRESS.sub(rf"\1{NAME}", text)


def _without_dates(text: str, effective_date: str | None) -> str:
    """Mask the NDA's date and the signing dates. Any other date sets a period, so it becomes months from the start."""
    for start, end, day in sorted(dates_in(text, 0, len(text), False), reverse=True):
        if day == effective_date or _DATE_LABEL.search(text, 0, start):
            text = text[:start] + DATE + text[end:]
        elif effective_date:
            days = (date.fromisoformat(day) - date.fromisoformat(effective_date)).days
            text = f"{text[:start]}⟦month {round(days / DAYS_IN_MONTH)}⟧{text[end:]}"
    return text


@cache
def _their_form() -> re.Pattern[str]:
    """Matches a description such as "Acme, a Delaware corporation", which only says who they are."""
    states = "|".join(legal_systems()["us"])
    return re.compile(rf"({THEM}|{BLANK}),? an? (?:(?:{states}|{BLANK}) (?:{_ENTITIES}|{BLANK})|{BLANK})(?!\w)")
