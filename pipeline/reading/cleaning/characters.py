"""Normalise variant characters, and find the characters that are used to disguise a word."""

import re
import unicodedata
from functools import cache
from itertools import islice, product

from pipeline.reading.cleaning.dictionary import ranks
from pipeline.reading.draft import LINE, hidden

_SAME = {
    **dict.fromkeys("\t\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))), " "),
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\u2010\u2011", "-"),
    # Word's tick boxes and bullets are private-use characters of the Wingdings and Symbol fonts.
    **dict.fromkeys("□◻❏❐❑❒\uf0a8\uf06f\uf071\uf072\uf0a3", "☐"),
    **dict.fromkeys("☑⊠✅🗹🗷\uf0fe\uf0fd\uf078\uf052\uf054", "☒"),
    **dict.fromkeys("\uf0b7\uf0a7\uf0d8\uf076", "•"),
    **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    **dict.fromkeys("\u00ad\x7f\ufffe\uffff", ""),
}
# Matches a terminal's colour code, a variant character or a control character.
_ODD = re.compile(f"\x1b\\[[0-9;]*m|[{''.join(_SAME)}\x00-\x08\x0e-\x1f\x80-\x9f\ud800-\udfff]")
# Plain text is struck out by a combining stroke after each letter.
OVERSTRIKE = re.compile("[\u0335-\u0338]")
_NOT_PLAIN = re.compile(f"[^ -~\n{LINE}“”‘’–—•§©®™é·☐☒]")
_TICK_BOX = re.compile(rf"^({LINE}? *)(?:[-*•] )?\[ {{0,4}}([xX✓✔])? {{0,4}}\](?=\s+\S)", re.MULTILINE)

_INVISIBLE = "\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
# An invisible character, or a letter from outside English beside an English one.
_DISGUISE = re.compile(rf"[{_INVISIBLE}\uff21-\uff5a\U0001d400-\U0001d6a3]|[^\W\x00-\u012f](?:(?<=[A-Za-z].)|[A-Za-z])")
_WORD = re.compile(rf"(?:[^\W\d_]|[{_INVISIBLE}])+")
_INVISIBLES = re.compile(f"[{_INVISIBLE}]")
# Unicode's tag characters mirror ASCII and are never drawn.
_TAGS = re.compile("[\U000e0020-\U000e007e]+")


def is_plain(text: str) -> bool:
    """Whether the text has only ASCII, usual punctuation and LINE marks, and so can skip the slower cleaning."""
    return not _NOT_PLAIN.search(text)


def same_characters(text: str) -> str:
    text = unicodedata.normalize("NFC", text.replace("\r\n", "\n"))
    return _ODD.sub(lambda odd: _SAME.get(odd[0], ""), text)


def tick_boxes(text: str) -> str:
    return _TICK_BOX.sub(lambda box: box[1] + ("☒" if box[2] else "☐"), text) if "[" in text else text


def undisguise(text: str) -> str:
    """Spell disguised words plainly, and mark them hidden."""
    text = _TAGS.sub(lambda tags: hidden(" " + "".join(chr(ord(tag) - 0xE0000) for tag in tags[0]) + " "), text)
    return _WORD.sub(_plain_word, text) if _DISGUISE.search(text) else text


def _plain_word(match: re.Match[str]) -> str:
    word = match[0]
    if word.isascii() or not _DISGUISE.search(word):
        return word
    letters = _INVISIBLES.sub("", word)
    plain = unicodedata.normalize("NFKC", letters)
    if not plain.isascii():
        # Names in other languages have such letters too, so the disguise must be of an English word.
        spellings = map("".join, islice(product(*map(_looks_like, plain)), 500))
        plain = next((spelling for spelling in spellings if spelling.lower() in ranks()), "")
        return hidden(plain) if len(plain) > 2 else letters
    # An invisible character at the edge of a word comes from pasting, and disguises nothing.
    return plain if plain in word else hidden(plain)


@cache
def _looks_like(letter: str) -> list[str]:
    """The English letters that Unicode lists as looking like this one."""
    if letter.isascii():
        return [letter]
    from confusable_homoglyphs.confusables import confusables_data

    # Unicode links each letter to one prototype, and the prototype to all its look-alikes.
    alike = [entry["c"] for entry in confusables_data.get(letter, [])]
    alike += [entry["c"] for prototype in alike for entry in confusables_data.get(prototype, [])]
    return [other for other in dict.fromkeys(alike) if other.isascii() and other.isalpha()]
