"""Find the legal systems that a passage names."""

import re
from functools import cache
from typing import NamedTuple

from governance.policy.legal_systems import legal_systems
from pipeline.text.words import Phrases, tokens


class PlaceName(NamedTuple):
    start: int
    end: int
    name: str
    in_us: bool


_WORD = re.compile(r"[^\W\d]+")
_LONGEST_NAME = 4
# "Laws of Ruritania": a legal system that is not on the list is still not American.
_UNLISTED = re.compile(
    r"\b(?i:laws?|courts?) (?:of|in) (?:the )?"
    r"(?:(?:Republic|Kingdom|Province|Emirate|Canton|Principality) of (?:the )?)?"
    r"(?P<name>[A-Z][a-z]{3,}(?: [A-Z][a-z]+)?)(?![\w’'])"
)
_NOT_A_NAME = Phrases(
    """
    state*, commonwealth, county, city, country, district, court*, chancery, appeal*, common, competent, equity,
    federal, govern*, jurisdiction*, law*, record, part*, company, disclos*, recipient, receiv*, agreement, section,
    province, borough, insert, superior, northern, southern, eastern, western, central, middle, conflict*, confiden*,
    claims, choice, chosen, cover
    """
)


def find_places(text: str) -> list[PlaceName]:
    if _first_words().isdisjoint(map(str.lower, _WORD.findall(text))):
        return []
    words = list(_WORD.finditer(text))
    places: list[PlaceName] = []
    for index, first in enumerate(words):
        if first[0].lower() not in _first_words() or (places and first.start() < places[-1].end):
            continue
        for last in reversed(words[index : index + _LONGEST_NAME]):
            written = " ".join(text[first.start() : last.end()].split())
            if known := _names().get(written) or (len(written) > 3 and _names().get(written.title())):
                places.append(PlaceName(first.start(), last.end(), *known))
                break
    return places


def is_a_place(name: str) -> bool:
    return name in _names()


def find_unlisted_place(text: str) -> PlaceName | None:
    named = (match for match in _UNLISTED.finditer(text) if not _NOT_A_NAME.among(tokens(match["name"])))
    return next((PlaceName(*match.span("name"), match["name"], False) for match in named), None)


@cache
def _names() -> dict[str, tuple[str, bool]]:
    return {
        spelling: (name, group == "us")
        for group, systems in legal_systems().items()
        for name, others in systems.items()
        for word in (name, *others)
        for spelling in (word, word.upper())
    }


@cache
def _first_words() -> frozenset[str]:
    return frozenset(_WORD.findall(name)[0].lower() for name in _names())
