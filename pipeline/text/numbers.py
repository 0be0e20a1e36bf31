"""Read numbers that are written in words."""

from pipeline.text.words import Tokens

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen".split()  # noqa: SIM905
_SMALL_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_CARDINALS = {word: n for n, word in enumerate([*_SMALL, "seventeen", "eighteen", "nineteen"], 1)}
_VALUES = (
    _CARDINALS
    | {f"{word}th": n for word, n in _CARDINALS.items() if n > 12}
    | {word: n for n, word in enumerate(_SMALL_ORDINALS, 1)}
    | {word: 10 * n for n, word in enumerate(_TENS, 2)}
    | {f"{word[:-1]}ieth": 10 * n for n, word in enumerate(_TENS, 2)}
    | {"fourty": 40, "zero": 0}
)
_MULTIPLIERS = {"hundred": 100, "hundredth": 100, "dozen": 12, "score": 20, "half": 0.5, "quarter": 0.25}
_GROUPS = {"thousand": 10**3, "million": 10**6, "billion": 10**9}

NUMBER_WORDS = frozenset([*_VALUES, *_MULTIPLIERS, *_GROUPS])
FIGURE = r"\d[\d,]*(?:\.\d+)?"


def spelled_value(words: Tokens) -> float:
    """The value of the number words among these tokens, or 0 if there are none."""
    words = [word for word in words if word != "-"]
    if words[-3:] in (["and", "a", "half"], ["and", "one", "half"]):
        return spelled_value(words[:-3]) + 0.5
    total = group = 0.0
    for word in words:
        if word in _GROUPS:
            total, group = total + (group or 1) * _GROUPS[word], 0
        else:
            group = (group or 1) * _MULTIPLIERS[word] if word in _MULTIPLIERS else group + _VALUES.get(word, 0)
    return total + group


def figure_value(figure: str) -> float:
    return float(figure.replace(",", ""))
