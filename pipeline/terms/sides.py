"""Know our side: which party we are, and whom a clause binds."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from pipeline.terms.aliases import is_taken_in_turn
from pipeline.terms.renaming import rename, spellings
from pipeline.text.clauses import lead_in_text
from pipeline.text.cues import joined, opening_and_signatures
from pipeline.text.names import core_words, name_words, tidy_name
from pipeline.text.words import Phrases, tokens
from schemas.handoffs import Clause, ClauseMap, Party

Side = Literal["us", "them", "both"]

RECEIVERS, DISCLOSERS = ("recipient", "receiving party"), ("discloser", "disclosing party")
_CONDITIONS = Phrases("provided, unless, but, in return, in exchange, on condition, vice versa, likewise, mutual*")
_GAINER_ACTS = Phrases(
    "gainer to, gainer shall not, gainer will not, gainer may not, gainer must, gainer is, nor gainer, and gainer"
)
_BEARER_MAY_NOT = Phrases("bearer shall not, bearer will not, bearer may not, bearer must not, bearer agrees not")
_BEARER_AS_OBJECT = Phrases("from bearer, of bearer, with bearer, by bearer, to bearer, for bearer")
_PLACES = ("firstparty", "secondparty")
_BOTH = 2
# A likely side is enough to tell a reader, who has the quote beside it. Only a certain one may silence a rule.
_LIKELY, _CERTAIN = 0.65, 0.95


class Burden(NamedTuple):
    # None when it can't be told.
    side: Side | None
    surely_only_them: bool


def our_party(parties: Sequence[Party], company: Sequence[str]) -> Party | None:
    """The party that goes by one of our names, when exactly one does."""
    readings: list[Callable[[Party], list[str]]] = [lambda party: [party.name], lambda party: party.aliases]
    for names_of in readings:
        fitting = [party for party in parties if _keys(names_of(party), core_words) & _keys(company, core_words)]
        if len(fitting) > 1 and len(_keys([party.name for party in fitting], core_words)) == 1:
            # Sister companies differ only in their legal form.
            fitting = [party for party in fitting if _keys([party.name], name_words) & _keys(company, name_words)]
        if fitting:
            return fitting[0] if len(fitting) == 1 else None
    return None


def our_place(parties: Sequence[Party], company: Sequence[str]) -> int | None:
    """Whoever reads terms that name only their provider is the customer, unless they are that provider."""
    if us := our_party(parties, company):
        return parties.index(us)
    return next((at for at, party in enumerate(parties) if party.role == "customer" and not party.is_named), None)


def names_us(clauses: list[Clause], company: Sequence[str]) -> bool:
    """Whether one of our names stands where a contract names its parties: in its opening or by the signatures."""
    text = joined(clauses)
    words = " ".join(
        word for start, end in opening_and_signatures(text) for word in name_words(_spaced(text[start:end]))
    )
    return any(f" {' '.join(core)} " in f" {words} " for name in company if (core := core_words(_spaced(name))))


def party_names(clause_map: ClauseMap) -> dict[str, int]:
    """Each name or role that means only one of the first two parties, in lower case, with that party's index.

    The first call works them out and keeps them on the clause map, so its parties must be final by then.
    """
    if clause_map.party_names is None:
        terms = [clause for clause in clause_map.clauses if not clause.unticked]
        clause_map.party_names = _find_party_names(terms, clause_map.parties)
    return clause_map.party_names


def _find_party_names(clauses: list[Clause], parties: Sequence[Party]) -> dict[str, int]:
    owners: dict[str, set[int]] = {}
    for at, party in enumerate(parties):
        for name in sorted(spellings(party, parties)):
            owners.setdefault(name, set()).add(at)
    names = {name: min(places) for name, places in owners.items() if len(places) == 1 and min(places) < 2}
    roles = (*RECEIVERS, *DISCLOSERS)
    if not names.keys().isdisjoint(roles) and any(map(partial(is_taken_in_turn, joined(clauses)), roles)):
        return {name: at for name, at in names.items() if name not in roles}
    # Where only one role is given to a party, the other role is the other party's.
    pairs = [*zip(RECEIVERS, DISCLOSERS, strict=True), *zip(DISCLOSERS, RECEIVERS, strict=True)]
    return {other: 1 - names[role] for role, other in pairs if role in names} | names


def bound_side(clause: Clause, clause_map: ClauseMap, company: Sequence[str]) -> Burden:
    """Who carries the burden of a clause whose meaning has been read."""
    if not our_party(clause_map.parties, company) or not clause.meaning:
        return Burden(None, False)
    if clause.meaning.harms.get("cap", 0.0) >= 0.5 and (shielded := _shielded(clause, clause_map)) is not None:
        return Burden(side_of(1 - shielded, clause_map, company), False)
    if (bearer := likely_bearer(clause.meaning.burden)) is None:
        return Burden(None, False)
    if bearer == _BOTH:
        # In a one-way NDA "the Recipient" is one party, and it was not found out which.
        unknown = clause_map.facts.mutual is False and any(role in clause.text.lower() for role in RECEIVERS)
        return Burden(None if unknown else "both", False)
    side, chance = side_of(bearer, clause_map, company), clause.meaning.burden[bearer]
    return Burden(side, side == "them" and chance >= _CERTAIN and _is_simple(clause, clause_map, bearer))


def likely_bearer(burden: Sequence[float], least: float = _LIKELY) -> int | None:
    """`burden` holds the chances that the first party bears it, that the second does, and that both do."""
    return burden.index(max(burden)) if max(burden) >= least else None


def _shielded(clause: Clause, clause_map: ClauseMap) -> int | None:
    """A limit on the liability of one named party protects that party, and so burdens the other."""
    names = party_names(clause_map)
    words = tokens(rename(clause.text, {name: _PLACES[at] for name, at in names.items()}).text)
    named = [at for at, mark in enumerate(_PLACES) if mark in words]
    is_of_both = any(word in words for word in ("neither", "either", "each", "party"))
    return named[0] if len(named) == 1 and not is_of_both and ("liable" in words or "liability" in words) else None


def _is_simple(clause: Clause, clause_map: ClauseMap, bearer: int) -> bool:
    """The model can be sure and wrong, and silencing a rule can clear an NDA. So the sentence must also be simple.

    It has no condition, and the other party does nothing in it. It names that party, or else is a single ban.
    """
    names = party_names(clause_map)
    text = f"{lead_in_text(clause, clause_map.clauses)} {clause.text}"
    words = tokens(rename(text, {name: "bearer" if at == bearer else "gainer" for name, at in names.items()}).text)
    if _CONDITIONS.among(words) or _GAINER_ACTS.among(words):
        return False
    is_ban = _BEARER_MAY_NOT.among(words) and not _BEARER_AS_OBJECT.among(words) and "and" not in words
    return "gainer" in words or bool(is_ban)


def side_of(place: int, clause_map: ClauseMap, company: Sequence[str]) -> Side | None:
    """Whether the party at this place among the parties is us. The place after the first two stands for both."""
    if place == _BOTH:
        return "both"
    us = our_place(clause_map.parties, company)
    return None if us is None else "us" if us == place else "them"


def _keys(names: Sequence[str], words: Callable[[str], list[str]]) -> set[str]:
    return {"".join(words(tidy_name(name.strip()))) for name in names} - {""}


def _spaced(text: str) -> str:
    return re.sub(r"[’']s\b|[-–/]", " ", text)
