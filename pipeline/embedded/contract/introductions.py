"""How online terms introduce their provider, which often has no legal form and never says "Acme shall"."""

import re

from pipeline.text.names import LEGAL_FORMS, name_words, tidy_name
from pipeline.text.words import word_set

_OPENING = 1500
_WORD = r"[A-Z][\w&’'-]*(?:\.\w+)*"
_NAME = rf"(?P<name>[a-z][\w-]*\.[a-z]{{2,6}}\b|{_WORD}(?: {_WORD}){{0,4}}(?:,? (?:Inc|LLC|Ltd|LLP|Corp|Co)\b\.?)?)"
_DESCRIBED = r"(?:,? (?:an?|doing business|trading|located|registered) [^()\n]{0,120}?)?"
_OPERATORS = (
    re.compile(rf"\b(?:operated|provided|owned|offered|run|developed|published) by {_NAME}"),
    re.compile(rf"\bbetween you\b[^.\n]{{0,100}}? and {_NAME}"),
    re.compile(rf"\b{_NAME}\.?{_DESCRIBED},? \([^()]{{0,60}}[\"“'‘](?i:we|us)\b"),
)
_BRANDS = (
    re.compile(rf"\bWelcome to {_NAME}"),
    re.compile(rf"\A\W*{_NAME}\W{{1,3}}Terms\b"),
    re.compile(rf"\ATerms [\w &]{{3,20}}?(?: for|\W{{2,3}}) ?{_NAME}"),
    re.compile(rf"\b(?:using|use of|access to) (?:the )?{_NAME}"),
)
_LEFT_BLANK = re.compile(r"\b(?:operated|provided|owned|offered) by \[[^\]]{3,40}\](?!\()")
_ACCEPTED_BY_USE = re.compile(
    r"\bbetween\b[^.]{0,150}\byou\b|\bgoverns? (?:your|(?:customer|licensee)['’]s) (?:use|access)"
    r"|\bby (?:\w+,? ){0,2}(?:using|clicking|installing|downloading|accessing|accepting|checking)\b"
    r"[^.]{0,300}\b(?:agree|accept|bound|acknowledg|consent)",
    re.IGNORECASE,
)
_DEFINED = re.compile(r"(?P<before>[^().\n]{0,200})\((?P<terms>[^()]{3,80})\)")
_QUOTED = re.compile(r"[\"“]([A-Za-z ]{3,20})[,.]?[\"”]")
_POSSESSIVE = re.compile(r"['’]s\b.*")
_WHOEVER = word_set("you entity person individual")
_ROLES = word_set("company developer publisher partner member customer client user licensee subscriber merchant")
_COMMON = word_set(
    """
    the this these our us we you your terms service services site website app application platform software company
    saas agreement provider customer bot product products api general standard master cloud online user last effective
    """
)


def is_open_to_anyone(text: str) -> bool:
    """Whether the terms bind whoever uses the product, and not a party who signs."""
    return bool(_ACCEPTED_BY_USE.search(text[: 3 * _OPENING]))


def operator_is_blank(text: str) -> bool:
    return bool(_LEFT_BLANK.search(text[:_OPENING]))


def operator_name(text: str) -> str | None:
    """Whoever the opening says runs the service, or calls "we"."""
    return next(iter(_names(_OPERATORS, text)), None)


def brand_name(text: str) -> str | None:
    """What the opening calls the service, if the terms use that name again."""
    return next((name for name in _names(_BRANDS, text) if text.count(name) > 1), None)


def customer_terms(text: str) -> list[str]:
    """What the opening calls whoever accepts the terms."""
    found: list[str] = []
    for defined in _DEFINED.finditer(text[: 2 * _OPENING]):
        terms, before = _QUOTED.findall(defined["terms"]), name_words(defined["before"].rpartition(" and ")[2])
        is_anyone = (
            not _WHOEVER.isdisjoint(before[:4]) and before[-1:] != ["terms"] and LEGAL_FORMS.isdisjoint(before[-2:])
        )
        if "you" in map(str.lower, terms) or (is_anyone and _ROLES.issuperset(map(str.lower, terms))):
            found += [term for term in terms if term.lower() not in ("you", "your")]
    return list(dict.fromkeys(found))


def _names(patterns: tuple[re.Pattern[str], ...], text: str) -> list[str]:
    found = (
        tidy_name(_POSSESSIVE.sub("", match["name"]))
        for pattern in patterns
        for match in pattern.finditer(text[:_OPENING])
    )
    return [name for name in found if _COMMON.isdisjoint(name_words(name)[:1]) and "terms" not in name_words(name)]
