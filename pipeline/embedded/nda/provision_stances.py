"""Whether a passage says a provision or its opposite. A model reads only the words around the provision's subject."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import yaml

from pipeline.embedded.models.linear import load_linear
from pipeline.text.words import Phrases, tokens, word_set

_FARTHEST_VERB, _WORDS_BEFORE_VERB, _WORDS_AFTER = 40, 7, 16
_HELPING_VERBS = word_set(
    "shall will may must can cannot need does do agrees agree undertakes includes excludes nothing"
)
_NEGATIONS = word_set("no not nothing neither nor never cannot refrain")


@cache
def subjects() -> dict[str, list[Phrases]]:
    listed = yaml.load(Path(__file__).with_name("provision_signs.yml").read_bytes(), Loader=yaml.CSafeLoader)
    return {provision: [*map(Phrases, signs["subject"].split(";"))] for provision, signs in listed.items()}


def around_subjects(provision: str, text: str, lead_in: str) -> list[str]:
    """For each subject in the passage, the words from the verb that governs it on. The verb may be in the lead-in."""
    lead, words = ([*filter(str.isalnum, tokens(part))] for part in (lead_in, text))
    windows = []
    for at in (at for subject in subjects()[provision] if (at := subject.first(words)) is not None):
        before, after = [*lead, *words[:at]][-_FARTHEST_VERB:], words[at : at + _WORDS_AFTER]
        verb = max((index for index, word in enumerate(before) if word in _HELPING_VERBS), default=0)
        governing, between = before[max(0, verb - _WORDS_BEFORE_VERB) : verb + 6], before[verb + 6 :][-6:]
        # A denial may stand far from the verb and the subject, so it is repeated beside both.
        mark = "not" if _NEGATIONS.intersection([*governing, *between]) else "indeed"
        windows.append(" ".join([mark, *before[verb : verb + 1], mark, *governing, *between, mark, *after]))
    return windows


def odds_against(passages: Sequence[tuple[str, str, str]]) -> list[float]:
    """For each provision, text and lead-in, the log odds that the text says the opposite. 0 where it can't be told."""
    model = load_linear("stances")
    windows = [around_subjects(*passage) for passage in passages]
    rows = iter(model.logits([window for some in windows for window in some]))
    return [
        max((float(next(rows)[model.labels.index(provision)]) for _ in some), default=0.0)
        for (provision, *_), some in zip(passages, windows, strict=True)
    ]
