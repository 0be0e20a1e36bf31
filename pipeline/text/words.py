"""A text as tokens, and lists of phrases to look for among them."""

import re
from collections.abc import Sequence

_TOKEN = re.compile(r"/s/|_+|[^\W_]+|[^\w\s]|\n")
_LETTERS_PER_TOKEN = 14

Tokens = Sequence[str]


class Phrases:
    """Words and phrases, listed between commas. One that ends in `*` stands for all that start so."""

    def __init__(self, listed: str) -> None:
        phrases = [phrase.strip() for phrase in listed.split(",")]
        self._keys = tuple(
            _spaced(tokens(phrase.rstrip("*")))[: -1 if phrase[-1] == "*" else None] for phrase in phrases
        )

    def among(self, words: Tokens) -> bool:
        return any(map(_spaced(words).__contains__, self._keys))

    def open(self, words: Tokens) -> bool:
        return _spaced(words).startswith(self._keys)

    def close(self, words: Tokens) -> bool:
        return _spaced(words).endswith(self._keys)

    def counts(self, words: Tokens) -> list[int]:
        """How often each of them occurs."""
        return list(map(_spaced(words).count, self._keys))

    def first(self, words: Tokens) -> int | None:
        """The index of the token at which the earliest of them starts."""
        text = _spaced(words)
        found = [at for at in map(text.find, self._keys) if at >= 0]
        return text.count(" ", 0, min(found)) if found else None

    def after_first(self, words: Tokens) -> Tokens:
        """The tokens after the start of the earliest of them, or none."""
        at = self.first(words)
        return [] if at is None else words[at + 1 :]


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def tokens(text: str) -> list[str]:
    """Words in lower case, marks and line breaks."""
    return _TOKEN.findall(text.lower().replace("“", '"').replace("”", '"').replace("‘", "'").replace("’", "'"))


def token_spans(text: str, start: int, end: int) -> list[tuple[int, int]]:
    return [token.span() for token in _TOKEN.finditer(text, max(0, start), end)]


def tokens_before(text: str, at: int, count: int) -> list[str]:
    return tokens(text[max(0, at - _LETTERS_PER_TOKEN * count) : at])[-count:]


def tokens_after(text: str, at: int, count: int) -> list[str]:
    return tokens(text[at : at + _LETTERS_PER_TOKEN * count])[:count]


def up_to(words: Tokens, stops: frozenset[str]) -> Tokens:
    return next((words[:at] for at, word in enumerate(words) if word in stops), words)


def since(words: Tokens, stops: frozenset[str]) -> Tokens:
    """The tokens after the last stop."""
    return up_to(words[::-1], stops)[::-1]


def _spaced(words: Tokens) -> str:
    return f" {' '.join(words)} "
