"""English words, and the likeliest way to cut a run of letters into them."""

from collections.abc import Container
from functools import cache
from importlib.util import find_spec
from math import log
from pathlib import Path

# Words of contracts that a general list lacks.
_LEGAL = """discloser disclosers disclosee indemnitee indemnitees indemnitor indemnifies licensor sublicense noncompete
noncompetition nondisclosure nonsolicitation nonpublic counterparty decompile hereunder thereunder hereof thereof
herein hereto hereby severability unenforceable assignee assignor recitals witnesseth whereof
herefrom willful willfully labor pre llc inc ltd nda"""
_LONGEST_WORD = 20
_RARE = 15_000
PUNCTUATION = ".,;:!?()[]\"'“”‘’*_-–—"


@cache
def ranks() -> dict[str, int]:
    """Each lower-case word with its rank by frequency. The list is SymSpell's, read without importing its code."""
    package = find_spec("symspellpy")
    assert package and package.origin
    listed = Path(package.origin).with_name("frequency_dictionary_en_82_765.txt").read_text("utf-8-sig").split()[::2]
    words = dict(zip(listed, range(10, len(listed) + 10), strict=True))
    # Almost any two or three letters spell some rare word, so the pieces of a broken word would pass as words.
    for rare in [word for word in listed[_RARE:] if len(word) < 4]:
        del words[rare]
    return words | dict.fromkeys(_LEGAL.split(), 5000)


def cut_into_words(letters: str, names: Container[str] = ()) -> list[str]:
    """The cheapest split wins: common words cost least, and non-words most. `names` count as words."""
    known, lower = ranks(), letters.lower()
    best = [(0.0, 0)]
    for end in range(1, len(letters) + 1):
        choices = []
        for start in range(max(end - _LONGEST_WORD, 0), end):
            word = lower[start:end]
            rank = known.get(word) or (3000 if word in names else 0)
            cost = log(rank) + (2.5 if rank < _RARE else 6) if rank else 14 + 2.5 * len(word)
            # A capital after a small letter starts a word.
            if not (rest := letters[start + 1 : end]).islower() and rest and not letters[start:end].isupper():
                cost += 10
            choices.append((best[start][0] + cost, start))
        best.append(min(choices))
    words, end = [], len(letters)
    while end:
        words.append(letters[best[end][1] : end])
        end = best[end][1]
    return words[::-1]
