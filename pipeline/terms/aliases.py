"""What a document calls each party: the terms that it defines beside their names, their labels and short names."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import reduce

from pipeline.text.cues import OPENING_LENGTH, places_of
from pipeline.text.names import LEGAL_FORMS, ROLES, core_words, name_words
from pipeline.text.places import is_a_place
from pipeline.text.words import (
    Phrases,
    Tokens,
    since,
    token_spans,
    tokens,
    tokens_after,
    tokens_before,
    up_to,
    word_set,
)

Spans = list[tuple[int, int]]

_ALIAS_REACH = 450
_MOST_USES = 40
_DEFINITION = re.compile(
    r"\((?:[^()]|\([^()]*\)){1,300}\)"
    r"|(?i:herein ?after|referred to as|(?<=, )known as)(?:(?!, and | and [_\[])[^()\n]){0,60}"
    r"|(?<=, )(?:the|as(?: the)?) [“\"][A-Z][\w ]{1,30}[,.]?[”\"]"
)
_QUOTED = re.compile(r"(?:[“\"‘]|(?<=the)”|(?<=the )”|(?<=\()”)\s*([^\W_][^“”\"‘’]{0,38}?)[,.\s]*(?:[”\"’“]|'')")
_UNQUOTED = re.compile(
    r"(?:^\( ?|\bas |inafter,? |called )(?:the )?([A-Z][\w&-]*(?: [A-Z][\w&-]*){0,2})(?= ?\)|$| or )"
)
# Words after a name which show that the next definition is of something else. "England and Wales" is exempt.
_NEW_SUBJECT = re.compile(
    r"\b(?:and|AND),? (?:\(|\[|the |an? |_|you\b|(?!Wales)[A-Z])|\band\W*(?:\(|[Hh]erein)"
    r"|\n(?!\(|[Hh]erein|an? |[Aa]ddress|\d+ )"
    r"|(?<!which )\b(?:has|have|will|shall|may|agrees?|wishes|desires)\b"
)
_SHARED = word_set("each either both individually respectively parties")
_NOT_AN_ALIAS = Phrases(
    """
    agreement*, date, information, material*, transaction*, purpose*, representative*, affiliate*, nda, mnda, board,
    project, opportunity, use, product*, service, services, term, discussions, relationship, proposal, business, act,
    terms, page
    """
)
_NOT_A_LABEL = word_set(
    "name address by between among and to from attn attention re subject signature signed identity for of parties"
)
_FIELDS = Phrases("name, legal name, full name, full legal name, company name, entity name, identity, entity")
_GIVES = Phrases("disclosing, discloser, disclosor, owner, provider, providing")
_TAKES = Phrases("receiving, recipient, receiver, disclosee")
_EVERY_PARTY = Phrases(
    "each, either, both, a party, one party, any party, the party, the other, such party, whichever, as the case"
)
_ACTS = word_set("shall will may must agrees acknowledges is has ' and or")
_LEADS_TO_A_PARTY = word_set("to by of from with and or that for")
# Words with which a preamble describes a party without naming it.
_UNNAMED = Phrases(
    """
    undersigned, below, signature page, signature block, signatory, signing, cover page, other party, you, named,
    identified, accepting, acknowledging, counterparty
    """
)
_MAY_BE = Phrases("as a, as both, be a, be both, is both, acting as")
_JOINS = Phrases("and, between, among")
_GREETINGS = ("\nDear ", "\nLadies and Gentlemen", "\nGentlemen")
_LINE = frozenset("\n")


def next_definition(text: str, at: int) -> re.Match[str] | None:
    return _DEFINITION.search(text, at, at + _ALIAS_REACH)


def defined_terms(definition: str) -> list[str]:
    terms = _QUOTED.findall(definition.replace("\n", " ")) or _UNQUOTED.findall(definition)
    return [word for term in terms for word in (term.split("/") if "We" in term.split("/") else [term])]


def find_aliases(text: str, mentions: dict[str, Spans]) -> dict[str, list[str]]:
    """For each name, the other words that mean that party and no other."""
    starts = sorted(start for spans in mentions.values() for start, _ in spans)
    aliases = {name: terms_defined_after(text, name, spans, starts) for name, spans in mentions.items()}
    _add_unnamed_roles(text, mentions, aliases)
    _add_addressee(text, aliases)
    defined = {alias.lower() for name, found in aliases.items() for alias in (name, *found)}
    for name, found in aliases.items():
        others = [other for other in mentions if other != name]
        labels = [label for start, _ in mentions[name] if (label := _label_before(text, start))]
        found += [alias for alias in [*labels, *_short_names(text, name, others)] if alias.lower() not in defined]
        without_others = reduce(lambda rest, other: rest.replace(other, "_"), others, text)
        roles = [role for known in [name, *found] for role in _roles_after(without_others, known)]
        # In "an officer of Acme (the Employee)", the role is already another party's. Both may disclose or receive.
        found += [r for r in roles if r.lower() not in defined or _GIVES.among(tokens(r)) or _TAKES.among(tokens(r))]
    owners = Counter(alias for found in aliases.values() for alias in {alias.lower() for alias in found})
    return {
        name: [alias for alias in fixed_aliases(text, found) if owners[alias.lower()] == 1]
        for name, found in aliases.items()
    }


def unnamed_roles(text: str, name_ends: list[int]) -> Iterator[tuple[int, list[str]]]:
    """Where the preamble only describes a party, and its terms for it, as in: the undersigned company ("Vendor")."""
    read_to = 0
    for definition in _DEFINITION.finditer(text, 0, OPENING_LENGTH):
        at = definition.start()
        start = max([read_to, text.rfind("\n", 0, max(0, at - 1)), *(end for end in name_ends if end <= at)])
        read_to, described = definition.end(), tokens(text[start:at])
        if start in name_ends or "between" in described:
            described = list(_JOINS.after_first(described))
        is_unnamed = _UNNAMED.among(described) or "".join(described[:1]).startswith("_")
        if is_unnamed and _is_in_preamble(text, at) and (terms := _party_terms(definition[0])):
            yield at, terms


def _add_unnamed_roles(text: str, mentions: dict[str, Spans], aliases: dict[str, list[str]]) -> None:
    """Give the role of "the undersigned" to a party that is named only later, if just one such party fits."""
    left = []
    for at, terms in unnamed_roles(text, [end for spans in mentions.values() for _, end in spans]):
        if namesakes := [name for name in mentions if _from_name(terms, name)]:
            aliases[namesakes[0]] += terms
        else:
            left.append((at, terms))
    for at, terms in left if len(left) == 1 and len(mentions) > 1 else []:
        later = [name for name, spans in mentions.items() if spans[0][0] > at and not _from_name(aliases[name], name)]
        if len(later) == 1:
            aliases[later[0]] += terms


def _is_in_preamble(text: str, at: int) -> bool:
    before = tokens_before(text, at, 130)
    return ("between" in before or "among" in before or at < _ALIAS_REACH) and "whereas" not in before


def _party_terms(definition: str) -> list[str]:
    """The terms that a definition gives to one party, ignoring the rest, such as: and together, the "Parties"."""
    shared = (at for at, end in token_spans(definition, 0, len(definition)) if definition[at:end].lower() in _SHARED)
    own = definition[: next(shared, None)]
    return [
        term
        for term in defined_terms(own)
        if term.lower() not in ("party", *_SHARED)
        and not _NOT_AN_ALIAS.open(tokens(term)[-1:])
        and not is_a_place(term)
    ]


def terms_defined_after(text: str, name: str, mentions: Spans, party_starts: list[int]) -> list[str]:
    """The terms defined straight after a name, up to the next party or the end of the sentence."""
    for _, end in mentions:
        limit = min([start for start in party_starts if start > end] + [end + _ALIAS_REACH])
        definition = next_definition(text, end)
        if new_subject := _NEW_SUBJECT.search(text, end, limit + len("hereinafter")):
            limit = min(limit, new_subject.start() + 1)
        while definition and definition.start() < limit:
            terms = _party_terms(definition[0]) or _from_name(defined_terms(definition[0]), name)
            if terms := [term for term in terms if not _is_both(term, definition[0], name)]:
                return terms
            definition = next_definition(text, definition.end())
    return []


def _from_name(terms: list[str], name: str) -> list[str]:
    return [term for term in terms if name_words(term)[:1] == core_words(name)[:1]]


def _is_both(term: str, definition: str, name: str) -> bool:
    """Whether the term means both parties, as in: Alder and Birch (together, the "Companies")."""
    is_plural = term.endswith("s") and not _from_name([term], name)
    return is_plural and bool({"collectively", "together", "jointly"} & set(tokens(definition)))


def _label_before(text: str, start: int) -> str | None:
    """The label of a field or a signature block that holds the name, if the text also uses it as a term."""
    *above, line = text[max(0, start - 120) : start].split("\n")
    label = line.removesuffix(" means ").removesuffix(" refers to ")
    if label == line and not line.rstrip().endswith((":", "|", "–", "-")):
        label = above[-1] if above and not line and above[-1].endswith(":") else ""
    elif above and _FIELDS.open(tokens(label.lstrip("•- "))) and len(label) < 22 and above[-1].endswith(":"):
        label = above[-1]
    label = label.strip('•:|–-“”" ').removeprefix("The ").removeprefix("If to ").removeprefix("the ").strip('“”"')
    words = tokens(label)
    if not 0 < len(words) <= 3 or _NOT_A_LABEL.intersection(words) or _NOT_AN_ALIAS.among(words) or words == ["party"]:
        return None
    spellings = [label, label.title()] if label[0].isupper() and label.replace(" ", "").isalnum() else []
    if "party" in words and text.count(label) > 1:
        return label
    return next((spelling for spelling in spellings if _is_used_as_party(text, spelling)), None)


def _short_names(text: str, name: str, others: list[str]) -> list[str]:
    """The start of a name, or its initials, where the text uses them for the party without defining them."""
    words = name.replace(",", "").removeprefix("The ").split()
    starts = [" ".join(words[:count]) for count in range(1, len(core_words(name)) + 1)]
    starts = [start for start in starts if not start.endswith((" of", " and", " &", " the", " for"))]
    initials = "".join(word[0] for word in words[: len(core_words(name))] if word[0].isupper())
    spellings = dict.fromkeys(
        s for start in starts for s in (start, start.rstrip("!"), start.title()) if not s.endswith("’")
    )
    return [
        short
        for short in [*spellings, *([initials] if len(initials) > 2 else [])]
        if len(short) > 2
        and short != name
        and short.lower() not in ROLES
        and not any(short.lower() in other.lower() for other in others)
        and not is_a_place(short)
        and _is_used_as_party(text, short)
    ]


def _uses(text: str, term: str) -> Iterator[tuple[int, int]]:
    """The spans where a term stands alone, and is not part of a longer name."""
    for start, _ in zip(places_of(term, text), range(_MOST_USES), strict=False):
        end = start + len(term)
        following = text[end : end + 14].removeprefix(",").removeprefix(" ")
        goes_on = following[:1].isupper() or following[:1] == "&" or LEGAL_FORMS & set(name_words(following)[:1])
        if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum() or goes_on):
            yield start, end


def _is_used_as_party(text: str, term: str) -> bool:
    return any(
        _ACTS.intersection(after := tokens_after(text, end, 1))
        or (_LEADS_TO_A_PARTY.intersection(tokens_before(text, start, 1)) and after != [":"])
        for start, end in _uses(text, term)
        if not text.startswith((" and Co", " and So"), end)
    )


def _roles_after(text: str, known: str) -> list[str]:
    """The roles that any mention of a party is given, as in: Acme (the "Discloser") will share its plans."""
    places = (end + text.startswith(("”)", '")'), end) * 2 for _, end in _uses(text, known))
    definitions = (definition for at in places if (definition := _DEFINITION.match(text, at + 1)))
    terms = (term for definition in definitions for term in _party_terms(definition[0]))
    return [term for term in terms if tokens(term)[-1] in ROLES | {"party"}]


def fixed_aliases(text: str, aliases: list[str]) -> list[str]:
    """Each alias once, without the roles that the parties take in turn."""
    giving, taking = ({alias for alias in aliases if role.among(tokens(alias))} for role in (_GIVES, _TAKES))
    in_turn = giving | taking if giving and taking else {r for r in giving | taking if is_taken_in_turn(text, r)}
    once = {alias.lower(): alias for alias in reversed(aliases) if alias not in in_turn}
    return sorted(once.values(), key=aliases.index)


def is_taken_in_turn(text: str, role: str) -> bool:
    """Whether the document says that either party may have the role, as in: each party (a "Recipient")."""
    for start, end in (use for spelling in {role, role.title(), role.upper()} for use in _uses(text, spelling)):
        before = since(tokens_before(text, start, 40), _LINE)
        after = up_to(tokens_after(text, end, 20), _LINE)
        if before[-1:] in (['"'], ["'"]):
            # A term in brackets or after "known as" is defined by the words before it, and not by those after it.
            looks_back = before.count("(") > before.count(")") or "as" in before[-3:]
            if _means_any_party(since(before, word_set(") ;"))) or (not looks_back and _means_any_party(after)):
                return True
        if _EVERY_PARTY.among(before[-14:]) and _MAY_BE.among(before[-7:]):
            return True
    return False


def _means_any_party(words: Tokens) -> bool:
    """Unlike "the party that receives it", "the party named below" is one party."""
    return any(
        _EVERY_PARTY.open(words[at : at + 3]) and not (word == "the" and _UNNAMED.among(words[at + 2 : at + 6]))
        for at, word in enumerate(words)
    )


def _add_addressee(text: str, aliases: dict[str, list[str]]) -> None:
    """A letter's "you" is the party named last above the greeting, unless the letter says who it is."""
    greetings = [at for greeting in _GREETINGS if (at := text.find(greeting, 0, OPENING_LENGTH)) >= 0]
    if not greetings or any(alias.lower() == "you" for found in aliases.values() for alias in found):
        return
    heading = " ".join(name_words(text[: min(greetings)].lower().split("\nre:")[0].split("\nsubject:")[0]))
    places = {heading.rfind(" ".join(core_words(name))): found for name, found in aliases.items()}
    if max(places, default=-1) >= 0 and not places[max(places)]:
        places[max(places)].append("you")
