"""The quote check: every quote becomes the document's own words, or is removed.

A quote still matches if its differences are all harmless: spacing, punctuation, Unicode variants, OCR errors, a typo,
or a few plain words left out. Any other difference may change the meaning, however similar the texts are.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from heapq import heappop, heappush
from itertools import accumulate
from typing import NamedTuple

from pipeline.text.clauses import split_clauses
from schemas.document import Document
from schemas.findings import Finding

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff]|(?<=\d)[.,](?=\d))+|[$€£¥%]")
_ELLIPSIS = re.compile(r"…|\.\s?\.\s?\.")
_LOOK_ALIKES = str.maketrans("аеорсухіѕοαν", "aeopcyxisoav", ",\u00ad\u200b\u200c\u200d\u2060\ufeff")
# Letters that OCR confuses are spelt alike. No two digits are.
_SHAPES = str.maketrans(dict(zip("01i58hcfn", "ollsbbetu", strict=True)) | {"m": "ru", "w": "vv", "d": "el"})
_NEGATIONS = "no not nor non t none never neither nothing cannot without except unless refrain prohibited"
_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion "
    "first second third fourth fifth sixth seventh eighth ninth tenth"
)
_WHO_AND_WHETHER = (
    "we us our you your each both other either disclosing discloser disclosee receiving receiver recipient "
    "may must only ever"
)
_NEGATING = frozenset(_NEGATIONS.translate(_SHAPES).split())
_WEIGHTY = _NEGATING | frozenset(f"{_NUMBERS} {_WHO_AND_WHETHER}".translate(_SHAPES).split())
_FIGURE = re.compile(r"[\d.$€£¥%]+(?:st|nd|rd|th)?")
_UN = "un".translate(_SHAPES)
_FILLERS = frozenset(["the", "a", "an", "that", "such", "of", "to", "hereby"])
_LONGEST_ELLIPSIS = 150
_MOST_STARTS = 100


class Word(NamedTuple):
    start: int
    end: int
    plain: str
    shape: str
    is_name: bool

    @property
    def is_filler(self) -> bool:
        return self.plain in _FILLERS and not self.is_name

    @property
    def is_weighty(self) -> bool:
        """Whether it is a negation, a number or a word for a party, even as OCR may have spelt it."""
        return self.shape in _WEIGHTY or bool(_FIGURE.fullmatch(self.plain))


def check_quotes(findings: list[Finding], document: Document) -> list[Finding]:
    """`finding.start` and `finding.end`, where set, say which instance of repeated wording is meant."""
    source = Source(document.text)
    return [_checked(finding, document, source) for finding in findings]


def _checked(finding: Finding, document: Document, source: "Source") -> Finding:
    quote, start, end = finding.quote, finding.start, finding.end
    if quote is None:
        return finding
    if quote and start is not None and start >= 0 and end == start + len(quote) and document.text[start:end] == quote:
        return finding.model_copy(update={"page": document.page_at(start)})
    hint = None if start is None else (start, end or start + len(quote))
    span = source.locate(quote, hint)
    if span is None:
        return finding.model_copy(update={"quote": None, "start": None, "end": None, "page": None, "verified": False})
    start, end = span
    place = {"quote": document.text[start:end], "start": start, "end": end, "page": document.page_at(start)}
    if hint is None or not _overlap(span, hint):
        clause = next(clause for clause in reversed(split_clauses(document.text)) if clause.start <= start)
        place |= {"section": clause.section, "clause_ids": [clause.id]}
    return finding.model_copy(update=place)


class Source:
    """A text to find quotes in. It is split into words only when the first one needs finding."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _words(self) -> list[Word]:
        return _words(self.text)

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(word.plain for word in self._words)

    def locate(self, quote: str, hint: tuple[int, int] | None = None) -> tuple[int, int] | None:
        """The span that `quote` matches. A match at the hint wins, then the closest in wording, then the nearest."""
        parts = [words for part in _ELLIPSIS.split(quote) if (words := _words(part))]
        if not parts:
            return None
        hint = hint or (0, 0)
        matches = []
        for first in self._likely_starts(parts[0], hint):
            if found := self._follow(parts, first):
                span = self._words[first].start, self._words[found[1] - 1].end
                matches.append((not _overlap(span, hint), found[0], abs(span[0] - hint[0]), span))
        return self._with_punctuation(min(matches)[-1], quote) if matches else None

    def _likely_starts(self, quoted: list[Word], hint: tuple[int, int]) -> list[int]:
        from rapidfuzz import fuzz, process

        head = "".join(word.shape for word in quoted)[:48]
        shapes = "".join(word.shape for word in self._words)
        offsets = accumulate((len(word.shape) for word in self._words[:-1]), initial=0)
        windows = [shapes[offset : offset + len(head)] for offset in offsets]
        ranked = sorted(
            (not _overlap(self._words[at][:2], hint), -score, abs(self._words[at].start - hint[0]), at)
            for _, score, at in process.extract(head, windows, scorer=fuzz.ratio, score_cutoff=60, limit=None)
        )
        return [place[-1] for place in ranked[:_MOST_STARTS]]

    def _follow(self, parts: list[list[Word]], first: int) -> tuple[float, int] | None:
        """The closest match of the quote that starts at word `first`: its cost, and the index after its last word."""
        quoted = [word for part in parts for word in part]
        gaps = set(accumulate(len(part) for part in parts[:-1]))
        budget = 1 + len(quoted) / 6
        queue, seen = [(0.0, 0, first)], set()
        while queue:
            cost, q, d = heappop(queue)
            if cost > budget:
                break
            if q == len(quoted) and d > first:
                return cost, d
            if q < len(quoted) and (q, d) not in seen:
                seen.add((q, d))
                for price, next_q, next_d in self._steps(quoted, q, d, may_skip=d > first, at_gap=q in gaps):
                    heappush(queue, (cost + price, next_q, next_d))
        return None

    def _steps(
        self, quoted: list[Word], q: int, d: int, may_skip: bool, at_gap: bool
    ) -> Iterator[tuple[float, int, int]]:
        """Every harmless way past word `q` of the quote or word `d` of the document."""
        if quoted[q].is_filler:
            yield 1, q + 1, d
        if d == len(self._words):
            return
        word = self._words[d]
        if after := _same_but_for_spacing(quoted, q, self._words, d):
            yield 0, *after
        else:
            # Two words are read as one only where they begin alike: "an able" is not a typo for "unable".
            for i, j in ((1, 1), (1, 2), (2, 1)) if quoted[q].shape[0] == word.shape[0] else ((1, 1),):
                left, right = _joined(quoted, q, i), _joined(self._words, d, j)
                if left and right and self._is_slip(left, right):
                    yield 0.25 * (i + j), q + i, d + j
        if may_skip and at_gap and word.shape not in _NEGATING:
            yield 1 / _LONGEST_ELLIPSIS, q, d + 1
        elif may_skip and not (word.is_name or word.is_weighty or word.shape.startswith(_UN)):
            yield 0.9, q, d + 1

    def _is_slip(self, quoted: Word, word: Word) -> bool:
        from rapidfuzz.distance import OSA

        a, b = quoted.plain, word.plain
        allowed = 2 if len(b) >= 10 and quoted.shape[:3] == word.shape[:3] and abs(len(a) - len(b)) < 2 else 1
        if min(OSA.distance(a, b), OSA.distance(quoted.shape, word.shape)) > allowed or max(len(a), len(b)) == 1:
            return False
        both_are_words = self._uses[a] > 0 and self._uses[b] > 1
        other_party = {a[-2:], b[-2:]} in ({"er", "ee"}, {"or", "ee"}) and a[:-2] == b[:-2]
        digits = {re.sub(r"\D", "", a), re.sub(r"\D", "", b)}
        other_digits = len(digits) == 2 and (all(digits) or a[0].isdigit() or b[0].isdigit())
        # "Thre" is a typo for "three", but "now" is not one for "not", nor "the" for "ten".
        weighty = [one for one in (quoted, word) if one.is_weighty]
        other_weight = len(weighty) == 2 or any(len(one.plain) <= 3 for one in weighty)
        return not (both_are_words or other_party or other_digits or other_weight)

    def _with_punctuation(self, span: tuple[int, int], quote: str) -> tuple[int, int]:
        start, end = span
        quote = _ELLIPSIS.sub("", quote).strip()
        start -= min(_leading_marks(quote), _leading_marks(self.text[max(start - 3, 0) : start][::-1]))
        return start, end + min(_leading_marks(quote[::-1]), _leading_marks(self.text[end : end + 3]))


def _words(text: str) -> list[Word]:
    words = []
    for match in _WORD.finditer(text):
        plain = match[0].casefold()
        if not plain.isascii():
            plain = "".join(c for c in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(c)).casefold()
        if plain := plain.translate(_LOOK_ALIKES):
            is_name = match[0][0].isupper() and (plain == "a" or plain not in _FILLERS)
            words.append(Word(match.start(), match.end(), plain, plain.translate(_SHAPES), is_name))
    return words


def _joined(words: list[Word], at: int, count: int) -> Word | None:
    """`count` words joined as if a space were lost. None if a typo could then hide a word that matters."""
    if count == 1:
        return words[at]
    pair = words[at : at + 2]
    if len(pair) < 2 or any(len(word.plain) < 2 or word.is_weighty for word in pair):
        return None
    first, second = pair
    if len(first.plain + second.plain) < 8 or (first.is_name and first.plain.endswith(("ee", "er", "or"))):
        return None
    return Word(first.start, second.end, first.plain + second.plain, first.shape + second.shape, first.is_name)


def _same_but_for_spacing(quoted: list[Word], q: int, words: list[Word], d: int) -> tuple[int, int] | None:
    """Take words from each side until both spell the same, and give the position after them."""
    left, right = quoted[q].shape, words[d].shape
    q, d = q + 1, d + 1
    while left != right:
        if right.startswith(left) and q < len(quoted):
            left, right, q = quoted[q].shape, right.removeprefix(left), q + 1
        elif left.startswith(right) and d < len(words):
            left, right, d = left.removeprefix(right), words[d].shape, d + 1
            if words[d - 1].is_filler and not (left.startswith(right) or right.startswith(left)):
                # A small word was lost with the space: "ofTransaction" for "of the Transaction".
                right = ""
        else:
            return None
    return q, d


def _leading_marks(text: str) -> int:
    return next((i for i, c in enumerate(text) if c.isalnum() or c.isspace()), len(text))


def _overlap(a: tuple[int, int], b: tuple[int, int]) -> bool:
    return a[0] < b[1] and b[0] < a[1]
