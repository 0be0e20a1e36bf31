"""Replace the parties' names and aliases in a text, such as with the two names that the meaning model knows."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from pipeline.text.names import LEGAL_FORMS, ROLES, name_words
from schemas.handoffs import Party

_PRONOUNS = ("you", "we", "us")


class Renamed(NamedTuple):
    text: str
    # The offset in the original text of each character, and of the end.
    origins: list[int]


def spellings(party: Party, others: Sequence[Party]) -> set[str]:
    """A party's name, the usual short forms of that name, and its aliases, all in lower case."""
    if not party.is_named:
        return {" ".join(role.lower().split()) for role in (party.name, *party.aliases)}
    words = party.name.replace(",", "").split()
    while len(words) > 1 and "".join(name_words(words[-1])) in LEGAL_FORMS:
        words.pop()
    found = {party.name, party.name.rstrip("."), " ".join(words), *party.aliases}
    first = words[0].lower()
    shared = any(first in name_words(other.name) for other in others if other is not party)
    if len(first) > 3 and first not in ROLES and not shared:
        found.add(words[0])
    return {" ".join(name.lower().split()) for name in found}


def rename(text: str, names: Mapping[str, str]) -> Renamed:
    """`names` maps a spelling in lower case to its replacement."""
    pieces, origins, at = [], [], 0
    for mention in _mentions(tuple(names)).finditer(text) if names else ():
        spelled = " ".join(mention["name"].lower().split())
        # "any company" is not "the Company".
        is_common_noun = mention["name"].islower() and spelled not in _PRONOUNS and not mention["the"]
        if spelled in names and not is_common_noun:
            pieces += [text[at : mention.start()], names[spelled]]
            origins += [*range(at, mention.start()), *[mention.start()] * len(names[spelled])]
            at = mention.end()
    return Renamed("".join([*pieces, text[at:]]), [*origins, *range(at, len(text) + 1)])


@lru_cache(maxsize=64)
def _mentions(names: tuple[str, ...]) -> re.Pattern[str]:
    choices = "|".join(r"\s+".join(map(re.escape, name.split())) for name in sorted(names, key=len, reverse=True))
    return re.compile(rf"(?<![\w@/])(?P<the>the\s+)?(?P<name>{choices})(?![\w@]|\.\w)", re.IGNORECASE)
