"""The rounds in which the reader of meaning is trained."""

from random import Random
from typing import NamedTuple

import torch

from evals.training.meaning.corpus import all_sentences
from evals.training.meaning.export import export, save_tokenizer
from evals.training.meaning.fit import batches_of, fit, optimizer_for
from evals.training.meaning.network import MeaningNetwork
from evals.training.meaning.reversals import reversal
from evals.training.meaning.suspects import fit_suspects
from pipeline.embedded.models.meaning import OUTPUTS

SEED = 11


class Round(NamedTuple):
    rates: tuple[float, float]
    easy_share: float


ROUNDS = (Round((1.4e-4, 6e-5), 1.0), Round((8e-5, 0.0), 0.1))


def train() -> None:
    torch.manual_seed(SEED)
    rng, losses = Random(SEED), {}
    sentences = all_sentences()
    for sentence in sentences:
        sentence.edits += filter(None, [reversal(sentence, rng)])
    texts = [text for each in sentences for text in (each.text, *(edit.new for edit in each.edits))]
    network = MeaningNetwork(save_tokenizer(texts), len(OUTPUTS))
    optimizer = optimizer_for(network)
    for each in ROUNDS:
        fit(network, optimizer, batches_of(sentences, losses, each.easy_share, rng), each.rates, losses)
    export(network)
    fit_suspects(sentences, rng)
