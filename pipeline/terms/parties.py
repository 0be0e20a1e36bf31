"""Who the parties are, and whether one's name is still blank."""

from pipeline.terms.aliases import (
    Spans,
    find_aliases,
    fixed_aliases,
    is_taken_in_turn,
    terms_defined_after,
    unnamed_roles,
)
from pipeline.terms.name_cues import NameCandidate, name_candidates
from pipeline.terms.sides import DISCLOSERS, RECEIVERS
from pipeline.text.blanks import Blank, find_blanks
from pipeline.text.cues import Weights, chance, cue_weights, joined, places_of
from pipeline.text.names import core_words
from pipeline.text.words import Phrases, since, tokens, tokens_after, tokens_before, up_to, word_set
from schemas.handoffs import Clause, Party

_LIKELY = 0.2
# In "between A and B" even a name with no legal form and no description is a party.
_LIKELY_AFTER_BETWEEN = 0.02
_AFTER_BETWEEN = ({"opening from between", "opening from and"}, {"preamble 0", "preamble 1", "preamble 2"})
# Most contracts have two parties, so a third needs better evidence.
_LIKELY_THIRD, _LIKELY_IN_PREAMBLE = 0.8, 0.5
_MOST_PARTIES = 6

_PREAMBLE_LENGTH = 2000
_SIGNING = Phrases("by:, signature, signed")
_PREAMBLE_ENDS = Phrases("witness whereof, agree as follows, agrees as follows, now therefore")
_INTRODUCES = word_set("between among and by with furnishing acknowledged i")
_DESCRIBES = Phrases(
    """
    a, an, hereby, having, whose, with its, with a, with an, with offices, with principal, with registered, located,
    residing, incorporated, hereinafter, (
    """
)
_NOT_A_PARTY = Phrases("date, day, agreement, purpose, information, collectively, after, before")
_PARTY_WORDS = word_set("name company counterparty entity party employee recipient receiving vendor supplier client")
_PLACEHOLDER_WORDS = _PARTY_WORDS | word_set("insert enter the full legal registered a b 1 2")
_SIGNER_OR_ADDRESS = word_set("name title attn attention address signature represented email mail")
_MARKS = word_set(": , – -") | {"\n"}


def find_parties(clauses: list[Clause]) -> list[Party]:
    text = joined(clauses)
    chosen = choose_names(name_candidates(text), cue_weights()["party"])
    aliases = find_aliases(text, {candidate.name: candidate.mentions for candidate in chosen})
    return [Party(name=name, aliases=found) for name, found in aliases.items()]


def unnamed_parties(clauses: list[Clause], named: list[Party]) -> list[Party]:
    """The parties that are only described or left blank, each under its role, up to two parties in all.

    Both `the undersigned company ("Vendor")` and `______ ("Vendor")` give the party "Vendor".
    """
    if len(named) >= 2:
        return []
    text = joined(clauses)
    names = [(at, at + len(party.name)) for party in named for at in places_of(party.name, text)]
    blanks = _blank_names(joined(_preamble(clauses)))
    starts = [start for start, _ in names + blanks]
    defined = [(blank[0], terms_defined_after(text, "", [blank], starts)) for blank in blanks]
    taken = {alias.lower() for party in named for alias in (party.name, *party.aliases)}
    found = []
    for _, terms in sorted([*defined, *unnamed_roles(text, [end for _, end in names])]):
        if roles := [role for role in fixed_aliases(text, terms) if role.lower() not in taken]:
            found.append(Party(name=roles[0], aliases=roles[1:], is_named=False))
            taken.update(role.lower() for role in roles)
    return found[: 2 - len(named)] if found or named or blanks else _known_only_by_role(text)


def _known_only_by_role(text: str) -> list[Party]:
    """A form may speak of "the Discloser" and "the Recipient" throughout, and never introduce or define them."""
    roles = [role.title() for pair in zip(DISCLOSERS, RECEIVERS, strict=True) for role in pair]
    used = [role for role in roles if role in text]
    is_defined = any(f"{mark}{role}" in text for role in roles for mark in '“"‘”(')
    if used not in (roles[:2], roles[2:]) or is_defined or any(is_taken_in_turn(text, role) for role in used):
        return []
    return [Party(name=role, is_named=False) for role in used]


def has_blank_party(clauses: list[Clause]) -> Clause | None:
    """The clause of the preamble that leaves a party's name to be filled in."""
    preamble = _preamble(clauses)
    text = joined(preamble)
    blanks = _blank_names(text)
    return preamble[text.count("\n", 0, blanks[0][0])] if blanks else None


def _preamble(clauses: list[Clause]) -> list[Clause]:
    preamble: list[Clause] = []
    for clause in clauses:
        words = [word for word in tokens(clause.text) if word != ","]
        if clause.start > _PREAMBLE_LENGTH or (preamble and _SIGNING.open(words)):
            break
        preamble.append(clause)
        if _PREAMBLE_ENDS.among(words):
            break
    return preamble


def _blank_names(preamble: str) -> Spans:
    """Where a party's name is to be filled in, in order."""
    spans = [(blank.start, blank.end) for blank in find_blanks(preamble) if _is_for_a_party(preamble, blank)]
    for word in (" between", " and"):
        spans += [(at, at + len(word)) for at in places_of(word, preamble) if _skips_a_name(preamble, at)]
    return sorted(spans)


def _is_for_a_party(text: str, blank: Blank) -> bool:
    near = tokens_before(text, blank.start, 5)
    before = [word for word in near if word not in _MARKS][-1:]
    after = [word for word in tokens_after(text, blank.end, 12) if word not in _MARKS]
    if _SIGNER_OR_ADDRESS.intersection(word for word in near[-2:] if word.isalpha()):
        return False
    named = up_to(blank.words, word_set("of"))
    if _PARTY_WORDS.intersection(named) and (_PLACEHOLDER_WORDS.issuperset(named) or {"insert", "name"} <= {*named}):
        return True
    follows_a_party = near[-3:] == ['"', ")", ","] and after[:1] == ["("]
    is_item = follows_a_party or (near[-1:] in ([")"], ["."]) and "\n" in near[-4:])
    if before == ["between"] or (near[-1:] == [":"] and after[:1] == ["("] and _PARTY_WORDS.intersection(after[:5])):
        return True
    if not (is_item or _INTRODUCES.intersection(before)) or _NOT_A_PARTY.among(
        up_to(after[: 7 if after[:1] == ["("] else 3], frozenset(")"))
    ):
        return False
    ends_preamble = "between" in since(tokens_before(text, blank.start, 50), frozenset("\n")) and before == ["and"]
    return (
        _DESCRIBES.open(after) or after[:1] in (["of"], ["and"]) or (ends_preamble and not "".join(after[:1]).isdigit())
    )


def _skips_a_name(text: str, at: int) -> bool:
    """Whether a name was left as spaces, so that "and" runs straight into ", a Delaware corporation"."""
    word, mark, *rest = [*tokens(text[at : at + 100].replace("\n", " ").replace("with offices at (", "(")), "", ""]
    inside = up_to(rest, frozenset(")"))
    is_term = '"' in inside or "hereinafter" in inside or (len(inside) == 1 and len(inside[0]) > 3)
    is_described = _DESCRIBES.open(rest) if mark == "," else mark == "(" and is_term
    return word in ("between", "and") and is_described and not _NOT_A_PARTY.among(inside[:6])


def choose_names(candidates: list[NameCandidate], weights: Weights) -> list[NameCandidate]:
    """The likely party names, in the document's order. Of two that overlap, the likelier is kept."""
    chosen: list[NameCandidate] = []
    for likelihood, candidate in sorted(((chance(c.cues, weights), c) for c in candidates), key=lambda pair: -pair[0]):
        if likelihood < _LIKELY_AFTER_BETWEEN or len(chosen) == _MOST_PARTIES:
            break
        if likelihood >= _needed(candidate, len(chosen)) and not any(_same_party(candidate, c) for c in chosen):
            chosen.append(candidate)
    return sorted(chosen, key=lambda candidate: candidate.mentions[0])


def _needed(candidate: NameCandidate, already_chosen: int) -> float:
    """The probability that a name must have to be taken as the next party."""
    if already_chosen >= 2:
        return _LIKELY_IN_PREAMBLE if "introduced" in candidate.cues else _LIKELY_THIRD
    is_after_between = all(not cues.isdisjoint(candidate.cues) for cues in _AFTER_BETWEEN)
    return _LIKELY_AFTER_BETWEEN if is_after_between and len(candidate.name.split()) > 1 else _LIKELY


def _same_party(one: NameCandidate, other: NameCandidate) -> bool:
    if any(
        start < other_end and other_start < end
        for start, end in one.mentions
        for other_start, other_end in other.mentions
    ):
        return True
    words, other_words = sorted((core_words(one.name), core_words(other.name)), key=len)
    if one.shape == other.shape == "person" and words[-1] == other_words[-1]:
        return words[0][0] == other_words[0][0]
    # The capitalised word before a name, as in "Covering Acme Tools, Inc.", is easily taken for its start.
    return words == other_words or (len(words) > 1 and words == other_words[-len(words) :])
