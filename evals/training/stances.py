"""Train the model that tells a provision from its opposite, on pairs that differ in a few words."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
import yaml

from evals.labels.contractnli import LabelledNda
from evals.training.linear import UNKNOWN, fit_linear
from evals.training.reversals import reversals
from pipeline.embedded.models.linear import LinearModel
from pipeline.embedded.nda.provision_stances import around_subjects, subjects

_LABELS = Path(__file__).parents[1] / "labels"
_WRITTEN_REPEATS = 4


def fit_stances(ndas: list[LabelledNda]) -> LinearModel:
    labels = list(subjects())
    windows = [*_real(ndas), *[*_written()] * _WRITTEN_REPEATS]
    targets = [[against if label == provision else UNKNOWN for label in labels] for provision, _, against in windows]
    texts = [window for _, window, _ in windows]
    return fit_linear(texts, np.array(targets, dtype=int), labels, strength=15.0, positive_weight=1.5)


def _real(ndas: list[LabelledNda]) -> Iterator[tuple[str, str, bool]]:
    chance = Random(0)
    for nda in ndas:
        for text, lead_in, provisions in nda.samples:
            for provision in sorted(provisions):
                answer = nda.answers[provision]
                windows = around_subjects(provision, text, lead_in)
                yield from ((provision, window, answer == "no") for window in windows)
                for changed in reversals(provision, answer, text, lead_in, chance):
                    new = [window for window in around_subjects(provision, *changed) if window not in windows]
                    yield from ((provision, window, answer != "no") for window in new[:1])


def _written() -> Iterator[tuple[str, str, bool]]:
    for name in ("provisions.yml", "stances.yml"):
        for provision, by_answer in yaml.safe_load((_LABELS / name).read_text(encoding="utf-8")).items():
            for answer in ("yes", "no"):
                for text in by_answer.get(answer, []):
                    windows = around_subjects(provision, text, "")
                    # One subject is enough to reverse a clause, and the first is the telling one.
                    yield from ((provision, window, answer == "no") for window in windows[: 1 if answer == "no" else 2])
