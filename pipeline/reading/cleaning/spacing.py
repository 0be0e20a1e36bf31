"""Mend words whose spaces are wrong: s p a c e d letters, wordsruntogether, and bro ken ones. Only spaces change."""

import re

from pipeline.reading.cleaning.dictionary import PUNCTUATION, cut_into_words, ranks
from pipeline.reading.layout.sentences import is_cut

_SPACED = re.compile(r"(?<!\S)(?:[^\s|]\s){4,}[^\s|][.,;:]?(?!\S)")
_ACROSS, _DOWN = re.compile(r" \S \S \S "), re.compile(r"\n\S\n\S\n")
_LETTERS = re.compile(r"[A-Za-z]+")
_ADDRESS = re.compile(r"[@\[{]|://|www\.|\.(?:com|org|net|io)\b")
_WANTS_SPACE = re.compile(
    r"(?<=[,;:)”])(?=[A-Za-z“(])|(?<=[A-Za-z]{2}\.)(?=[A-Z])|(?<=\d\.)(?=[A-Z])|(?<=[A-Za-z])(?=[(“$\d])"
    r"|(?<=\d)(?=[A-Za-z]{3})|(?<=[A-Za-z][’'][sS])(?=[A-Za-z])"
)
_SMALL_WORDS = "shall not the this must party hereby of to and or for by in all with be is will any from its"
_SMALL = frozenset(_SMALL_WORDS.split())
_GRAMMAR = re.compile("shall|not|the|this|party")
_RARE = 40_000
_MOST_PIECES = 8


def odd_words(text: str) -> set[str]:
    """The space-separated words of the text that have letters but are not in the dictionary."""
    known = ranks()
    cores = {word: word.strip(PUNCTUATION).lower() for word in set(text.split()).difference(known)}
    return {word for word, core in cores.items() if core not in known and _is_odd(word, core)}


def _is_odd(word: str, core: str) -> bool:
    if len(core) < 2:
        # "(b)" and "B" are labels, but a bare "b" is a piece of a word.
        return word.rstrip(",") == core and core.isalpha()
    parts = core.replace("’s", "").replace("'s", "").replace("/", "-").split("-")
    return not all(part in ranks() or part.isdecimal() or not part for part in parts)


def respaced(text: str, odd: set[str]) -> str:
    together = {word for word in odd if len(word) > 4 and _is_run_together(word, text) and not _is_a_brand(word, text)}
    names = {word.strip(PUNCTUATION).lower() for word in odd - together if word.istitle() and len(word) < 14}
    mended = _parted(text, together, odd, names) if together else text
    if _ACROSS.search(text) or _DOWN.search(text):
        mended = _SPACED.sub(lambda run: _closed_up(run, names), mended)
    if mended == text:
        return _joined(text, odd)
    return _joined(_with_whole_sentences(mended, set(text.split("\n"))), odd_words(mended))


def _parted(text: str, together: set[str], odd: set[str], names: set[str]) -> str:
    """Split the words that have run together. Their neighbours are split on weaker evidence."""
    pieces = re.split(r"(\s)", text)
    words, gaps = pieces[::2], [*pieces[1::2], ""]
    waiting = [at for at, word in enumerate(words) if word in together]
    chosen = set(waiting)
    for at in waiting:
        for near in set(range(max(at - 2, 0), min(at + 3, len(words)))) - chosen:
            if words[near] in odd and _is_words(words[near]):
                chosen.add(near)
                waiting.append(near)
    for at in sorted(chosen):
        # A line break may fall anywhere in such a run, even inside a word.
        if at + 1 in chosen and words[at][-1].isalpha():
            words[at], gaps[at], words[at + 1] = "", "", words[at] + words[at + 1]
        else:
            words[at] = _opened_up(words[at], names - {words[at].strip(PUNCTUATION).lower()})
    return "".join(word + gap for word, gap in zip(words, gaps, strict=True))


def _with_whole_sentences(text: str, sound: set[str]) -> str:
    """Rejoin the sentences near a mended line, which could not be recognised while their spacing was wrong."""
    lines = text.split("\n")
    near = {at for index, line in enumerate(lines) if line not in sound for at in range(index - 4, index + 4)}
    gaps = [" " if at in near and is_cut(lines, at) else "\n" for at in range(len(lines) - 1)]
    return "".join(line + gap for line, gap in zip(lines, [*gaps, ""], strict=True))


def _closed_up(run: re.Match[str], names: set[str]) -> str:
    paragraphs = re.split(r"(?<=[.:;])\n", run[0])
    mended = "\n".join(_opened_up("".join(paragraph.split()), names) for paragraph in paragraphs)
    words = _LETTERS.findall(mended.lower())
    read = sum(len(word) for word in words if len(word) > 1 and (word in ranks() or word in names))
    return mended if read > max(0.6 * sum(map(len, words)), 3) else run[0]


def _opened_up(run: str, names: set[str]) -> str:
    return _LETTERS.sub(lambda letters: " ".join(cut_into_words(letters[0], names)), _WANTS_SPACE.sub(" ", run))


def _parts(word: str) -> list[str]:
    """The words that it is made of, if it is made of several."""
    if len(word) < 5 or _ADDRESS.search(word.lower()):
        return []
    parts = _LETTERS.findall(_opened_up(word, set()).lower())
    return parts if len(parts) > len(_LETTERS.findall(word)) else []


def _is_words(word: str) -> bool:
    parts = _parts(word)
    is_name = word.istitle() and len(word) < 12 and not any(len(part) > 2 and part in _SMALL for part in parts)
    return bool(parts) and not is_name and all(ranks().get(part, _RARE) < _RARE for part in parts)


def _is_run_together(word: str, text: str) -> bool:
    """A name or a rare word may split into common words too, but seldom into ones like "shall", "not" and "the"."""
    lower = word.lower()
    has_grammar = bool(_GRAMMAR.search(lower))
    is_alone = len(word) > 9 and not word.istitle() and f"\n{word}\n" in text
    if not (has_grammar or is_alone or len(word) > 13) or _SMALL.isdisjoint(parts := _parts(word)):
        return False
    size, read = sum(map(len, parts)), sum(len(part) for part in parts if part in ranks())
    if len(parts) > 3 and size > 13:
        return read > 0.6 * size
    return read == size and min(map(len, parts)) > 1 and (is_alone or any(map(_GRAMMAR.fullmatch, parts)))


def _is_a_brand(word: str, text: str) -> bool:
    """A name made of two common words, such as "Sharethis", comes again, and never as those two words."""
    if not word.lstrip(PUNCTUATION)[:1].isupper() or len(parts := [p for p in _parts(word) if p != "s"]) != 2:
        return False
    lower = text.lower()
    return lower.count("".join(parts)) > 1 and " ".join(parts) not in lower


def _joined(text: str, odd: set[str]) -> str:
    if not (odd := {word for word in odd if word.strip(PUNCTUATION).isalpha()}):
        return text
    words = text.replace("\n", " \n ").split(" ")
    changed, done = False, 0
    for index in [index for index, word in enumerate(words) if word in odd]:
        if index >= done and (span := _whole_word(words, index, done, odd)):
            start, done = span
            words[start:done] = ["".join(words[start:done])] + [""] * (done - start - 1)
            changed = True
    return " ".join(filter(None, words)).replace(" \n ", "\n") if changed else text


def _whole_word(words: list[str], index: int, first: int, odd: set[str]) -> tuple[int, int] | None:
    """The span of the longest run of pieces around `words[index]` that joins into one word."""

    def runs_into(at: int) -> bool:
        head, tail = words[at - 1], words[at]
        return head[-1:].isalpha() and (tail[:1].islower() or (head.isupper() and tail.isupper()))

    low, high = index, index + 1
    while low > max(first, index - 2) and runs_into(low):
        low -= 1
    while high < min(index + _MOST_PIECES, len(words)) and runs_into(high):
        high += 1
    spans = []
    for start in range(low, index + 1):
        for end in range(max(index + 1, start + 2), high + 1):
            whole = "".join(words[start:end]).strip(PUNCTUATION).lower()
            if whole in ranks() and (len(whole) > 4 or all(word in odd or len(word) == 1 for word in words[start:end])):
                spans.append((start, end))
    return max(spans, key=lambda span: span[1] - span[0], default=None)
