"""Replace names, contact details and addresses by placeholders before text is sent, and put them back after.

No list of names is complete, so it works the other way round: a capitalised word is hidden unless it is known to be an
ordinary one. Governing law, dates and amounts stay.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from pipeline.llm import contact_details
from pipeline.text.names import LEGAL_FORMS, ROLES
from pipeline.text.places import find_places, find_unlisted_place
from schemas.handoffs import ClauseMap, Party

# Words that public contracts use in lower case, commonest first.
COMMON_WORDS = Path(__file__).with_name("common_words.txt")
# The commonest words are never taken for part of a name merely because they stand beside one.
_EVERYDAY = 2000
_ALWAYS_CAPITALISED = re.compile(
    r"january|february|march|april|may|june|july|august|september|october|november|december|[ivx]+"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|nda|mnda|usd|eur|gbp|ceo|cfo|coo|cto|mrs?|ms|dr|attn|witnesseth|dear|sirs?|madam|ladies|gentlemen|survival"
    r"|non[a-z]{7,}|\w+bility|district|county|city|united|america|usa|(?:north|south|east|west)ern|you"
)
_WORD = re.compile(r"[^\W\d_]{2,}")
_SHORT_MONTH = re.compile(r"\b(?:Jan|Feb|Mar|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec)[.,]? \d", re.I)
_PLACEHOLDER = re.compile(r"\[?\b((?:PARTY|NAME|EMAIL|URL|PHONE|ADDRESS)_\d+[a-z]*)\b\]?")
_ABOUT_LAW = re.compile(r"\b(?:laws?|courts?|arbitra\w+|jurisdiction|venue|govern\w*|tribunals?|seat|forum)\b", re.I)
_PERSON = r"[A-ZÀ-Þ][\w’'-]+(?: (?:[A-ZÀ-Þ]\.? )?(?!(?:Title|Date|Name|By|Its)\b)[A-ZÀ-Þ][\w’'-]+){0,2}"
_NAMED_PERSON = re.compile(
    rf"(?:\b(?:Mrs?|Ms|Dr|Prof|Dear)\.? |/[sS]/ ?|\b(?i:name|by|attn|attention|contact|signed)\.?: ?)(?=({_PERSON}))"
)
_OPENER = r"(?:The|This|Neither|No|Each|Any|Such|If|Unless|Only|Dear|Between|By|For|In|To)\b"
_NAMED_COMPANY = re.compile(
    rf"\b(?:(?!{_OPENER})[A-Z][a-z]{{1,20}},? ){{1,4}}"
    r"(?:Inc|Incorporated|Corp|Corporation|LLC|LLP|Ltd|Limited|GmbH|[Pp][Ll][Cc])\b(?! [A-Z][a-z])"
)

Span = tuple[int, int, str]


class Mask:
    def __init__(self, clause_map: ClauseMap, company: Sequence[str] = ()) -> None:
        text = "\n".join(clause.text for clause in clause_map.clauses)
        self._placeholders: dict[str, str] = {}
        self._originals: dict[str, str] = {}
        self._counts: Counter[str] = Counter()
        parties = [*clause_map.parties, *(Party(name=name) for name in company)]
        for number, party in enumerate(parties, 1):
            self._add_party(number, party)
        people = {name for name in _NAMED_PERSON.findall(text) if _has_telling_word(name)}
        # A quote or a model's remark may repeat an address without the words that gave it away.
        addresses = [
            clause.text[start:end]
            for clause in clause_map.clauses
            for start, end, kind in contact_details.find(clause.text)
            if kind == "ADDRESS"
        ]
        self._names = _any_of([*self._originals.values(), *people, *_NAMED_COMPANY.findall(text), *addresses])
        self._name_words = _name_words(text)

    def hide(self, text: str) -> str:
        pieces, done = [], 0
        for start, end, kind in sorted(self._spans(text), key=lambda span: (span[0], -span[1])):
            if end > done:
                start = max(start, done)
                pieces += [text[done:start], self._placeholder(text[start:end], kind)]
                done = end
        return "".join([*pieces, text[done:]])

    def restore(self, text: str) -> str:
        """A model's words with the names put back, on one line and without control characters."""
        printable = "".join(c for c in " ".join(text.split()) if c.isprintable())
        return _PLACEHOLDER.sub(lambda match: self._originals.get(match[1], match[0]), printable)

    def _spans(self, text: str) -> Iterator[Span]:
        yield from contact_details.find(text)
        for name in self._names.finditer(text):
            # In lower case, "open door" is only words, but "adidas" is still a name.
            if not name[0].islower() or any(map(_is_unknown, _WORD.findall(name[0]))):
                yield *name.span(), "NAME"
        kept = _legal_systems(text) | {month.start() for month in _SHORT_MONTH.finditer(text)}
        for word in _WORD.finditer(text):
            if not word[0].islower() and word[0].casefold() in self._name_words and word.start() not in kept:
                yield *word.span(), "NAME"

    def _add_party(self, number: int, party: Party) -> None:
        """Each way of naming a party gets its own placeholder, as in PARTY_1b, so a quote is restored exactly."""
        for letter, name in zip(["", *"bcdefghijklmnopqrstuvwxyz"], _ways_to_name(party), strict=False):
            if _key(name) not in self._placeholders:
                self._remember(name, f"PARTY_{number}{letter}")

    def _placeholder(self, words: str, kind: str) -> str:
        if _key(words) not in self._placeholders:
            self._counts[kind] += 1
            self._remember(words, f"{kind}_{self._counts[kind]}")
        return f"[{self._placeholders[_key(words)]}]"

    def _remember(self, words: str, placeholder: str) -> None:
        self._placeholders[_key(words)] = placeholder
        self._originals[placeholder] = words


def _ways_to_name(party: Party) -> list[str]:
    """The party's name, with and without "The" and the legal form, and its short names other than roles."""
    core = [word.rstrip(",") for word in party.name.split()]
    while len(core) > 1 and core[-1].lower().replace(".", "") in LEGAL_FORMS:
        core.pop()
    core = core[1:] if len(core) > 1 and core[0].lower() == "the" else core
    short = [alias for alias in party.aliases if _has_telling_word(alias) or _is_part(alias, core)]
    short += [word for word in core[:1] + core[-1:] if _has_telling_word(word) and not find_places(word)]
    names = {_key(name): name for name in reversed([party.name, " ".join(core), *short]) if _WORD.search(name)}
    return sorted(names.values(), key=lambda name: (name != party.name, name))


def _is_part(alias: str, core: list[str]) -> bool:
    return alias.lower() not in ROLES and set(alias.lower().split()) <= {word.lower() for word in core}


def _has_telling_word(name: str) -> bool:
    return any(_could_be_name(word.casefold()) for word in _WORD.findall(name))


def _name_words(text: str) -> set[str]:
    """The capitalised words that are unknown, or that are uncommon and stand beside an unknown one: "Mark Ofori"."""
    capitalised = [word for word in _WORD.finditer(text) if not word[0].islower()]
    names = {word[0].casefold() for word in capitalised if _is_unknown(word[0].casefold())}
    neighbours = set()
    for left, right in pairwise(capitalised):
        pair = {left[0].casefold(), right[0].casefold()}
        if pair & names and re.fullmatch(r" (?:[A-Z]\.? )?", text[left.end() : right.start()]):
            neighbours |= {word for word in pair if _could_be_name(word)}
    return names | neighbours


def _is_unknown(word: str) -> bool:
    return word not in _ranks() and _could_be_name(word)


def _could_be_name(word: str) -> bool:
    ordinary = word in ROLES or word in LEGAL_FORMS or _ALWAYS_CAPITALISED.fullmatch(word)
    return not ordinary and _ranks().get(word, _EVERYDAY) >= _EVERYDAY


def _legal_systems(text: str) -> set[int]:
    """The offsets of the places in a clause about law or courts."""
    if not _ABOUT_LAW.search(text):
        return set()
    places = [*find_places(text), *filter(None, [find_unlisted_place(text)])]
    return {offset for place in places for offset in range(place.start, place.end)}


def _any_of(names: list[str]) -> re.Pattern[str]:
    choices = (
        r"[\s,.]{1,3}".join(map(re.escape, re.split(r"[\s,.]+", words))) + (r"\.?" if name.endswith(".") else "")
        for name in names
        if (words := name.strip(" ,."))
    )
    return re.compile(rf"(?<!\w)(?:{'|'.join(sorted(choices, key=len, reverse=True)) or '(?!)'})(?!\w)", re.I)


def _key(words: str) -> str:
    return re.sub(r"[\s,.]+", " ", words).strip().casefold()


@cache
def _ranks() -> dict[str, int]:
    return {word: rank for rank, word in enumerate(COMMON_WORDS.read_text(encoding="utf-8").split())}
