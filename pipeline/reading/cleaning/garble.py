"""Find garbled text. The engine can't judge it, so it must not pass for ordinary wording."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pipeline.reading.cleaning.dictionary import PUNCTUATION, ranks

Span = tuple[int, int]

# Fonts draw these as one shape, which a PDF may map to the wrong character or to none.
_LIGATURES = ("ti", "fi", "tt", "ft", "fl", "ff", "tf", "ffi", "tti")
_NOT_PROSE = re.compile(
    r"(?i)\w@\w|://|^www\.|\.(?:com|org|net|io|html?|pdf|docx?)\b|^[\W\d]*[a-z]?[\d.,/()$%:–-]+[a-z]{0,3}\W*$"
    r"|^[\da-f-]{8,}\W?$|^(?:[a-z]\.){2,}|__|\.{4}|^\W?[ivx]+\W|^/s/|^\[|\]\[|\]\W?$|^(.)\1*$|\{[\w{ ]{4}"
)
_NAME = re.compile(r"(?:[A-ZÀ-Þ][^\W\d_A-Z]+[-’'./]?){1,3}(?:s|[A-Z]{1,3})?|[A-Z]{2,4}s")
_LONGEST_WORD = 28


def garbled(text: str, odd: set[str]) -> list[Span]:
    """`odd` are the text's words that are not in the dictionary."""
    return sorted([*_wrong_ligatures(text, odd), *_gibberish(text, odd)])


def _wrong_ligatures(text: str, odd: set[str]) -> Iterator[Span]:
    """Words such as "informaOon" and "con dential". A fault that could be a typo must occur in three words."""
    known = ranks()
    by_fault: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for word in odd:
        core = word.strip(PUNCTUATION).removesuffix("’s").removesuffix("'s")
        if not 3 < len(core) < 20 or core.isupper() or not core[0].isalpha():
            continue
        core = core[0].lower() + core[1:]
        for wrong in set(core):
            for ligature in _LIGATURES[: 2 if "a" <= wrong <= "z" else None]:
                if core.replace(wrong, ligature) in known:
                    by_fault[wrong, ligature][core] = word
        for ligature in _LIGATURES[:2] if core.islower() else ():
            inside = any(core[:at] + ligature + core[at:] in known for at in range(1, len(core)))
            if inside or any(core + ligature + end in known for end in ("on", "ons", "al", "es", "ng", "ve")):
                by_fault["", ligature][core] = word
    for (wrong, _), words in by_fault.items():
        if len(words) >= (3 if wrong in "-" or "a" <= wrong <= "z" else 1):
            for word in words.values():
                yield from (found.span() for found in re.finditer(rf"(?<!\S){re.escape(word)}(?!\S)", text))


def _gibberish(text: str, odd: set[str]) -> Iterator[Span]:
    """Several words close together that are neither English nor names, numbers or addresses."""
    unknown = {word for word in odd if not _NOT_PROSE.search(word)}
    start = 0
    for line in text.split("\n") if unknown else ():
        words = line.split(" ")
        if not unknown.isdisjoint(words):
            for first, last in _clusters([at for at, word in enumerate(words) if word in unknown]):
                ends_sentence = words[last].endswith(".") or last + 1 == len(words)
                if _is_gibberish(unknown.intersection(words[first : last + 1]), ends_sentence):
                    opens = start + sum(map(len, words[:first])) + first
                    yield opens, opens + len(" ".join(words[first : last + 1]))
        start += len(line) + 1


def _is_gibberish(words: set[str], ends_sentence: bool) -> bool:
    if len(words) < 4:
        return any(len(part) > _LONGEST_WORD for word in words for part in re.split(r"[-–—/\[]", word))
    # A word before a comma is probably in a list of technical terms, and a word in capitals is often a name.
    bad = [word for word in words if not word.endswith(",") and not _is_name(word)]
    capitals = sum(word.isupper() and word.strip(PUNCTUATION).isalpha() for word in bad)
    # A few unknown words in the middle of a sentence are usually a Latin or foreign legal term.
    return len(bad) - capitals > (2 if ends_sentence else 4) or capitals > 5


def _is_name(word: str) -> bool:
    core = word.strip(PUNCTUATION)
    return len(core) < 25 and bool(_NAME.fullmatch(core))


def _clusters(places: list[int]) -> Iterator[Span]:
    first = places[0]
    for place, following in zip(places, [*places[1:], None], strict=True):
        if following is None or following - place > 2:
            yield first, place
            first = following or 0
