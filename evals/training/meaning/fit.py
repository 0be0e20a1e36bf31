"""Fine-tune the network, a round at a time."""

import time
from random import Random

import numpy as np
import torch
from torch.nn import functional

from evals.training.encoder import fast_precision
from evals.training.meaning.corpus import Sentence
from evals.training.meaning.examples import SENTENCE_OUTPUTS, UNKNOWN, Row, rows_of
from evals.training.meaning.network import MeaningNetwork
from pipeline.embedded.models.meaning import BINDS

_BATCH_TOKENS = 1500
_WARM_UP = 60
# These files are small, and teach what the rest hardly shows.
_REPEATS = dict.fromkeys(("burdens", "burdens-4", "protected", "denials", "denial-pairs"), 2)
_REPEATS |= {"near-misses": 3, "duties": 3, "exceptions": 3, "provisos": 3}
_SENTENCES = len(SENTENCE_OUTPUTS)
_WEIGHTS = torch.tensor([1.0, 0.7, 0.6, 0.6, *[0.15] * (_SENTENCES - 4)])


def batches_of(sentences: list[Sentence], losses: dict[str, float], easy_share: float, rng: Random) -> list[list[Row]]:
    """A sentence stays with its edits. Of the rows that the model last got right, only `easy_share` are kept."""
    groups = []
    for sentence in [each for each in sentences for _ in range(_REPEATS.get(each.source, 1))]:
        rows = rows_of(sentence, rng)
        if kept := [row for row in rows if row.binds or rng.random() < easy_share + 3 * losses.get(row.key, 1.0)]:
            groups.append(kept)
    # Like lengths go together, which wastes little on padding.
    groups.sort(key=lambda rows: max(len(row.ids) for row in rows) + rng.random() * 2)
    batches = [[]]
    for rows in groups:
        if (len(batches[-1]) + len(rows)) * max(len(row.ids) for row in rows) > _BATCH_TOKENS and batches[-1]:
            batches.append([])
        batches[-1] += rows
    rng.shuffle(batches)
    return batches


def optimizer_for(network: MeaningNetwork) -> torch.optim.Optimizer:
    body = [parameter for parameter in network.layers.parameters() if parameter.requires_grad]
    groups = [{"params": body, "boost": 1}, {"params": network.scores.parameters(), "boost": 10}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-6, fused=True)


def fit(network, optimizer, batches: list[list[Row]], rates: tuple[float, float], losses: dict[str, float]) -> None:
    """The learning rate runs from the first of `rates` to the second. Each row's loss is noted in `losses`."""
    recent, began = [], time.monotonic()
    for step, rows in enumerate(batches):
        rate = np.interp(step, [0, len(batches)], rates) * min(1, (step + 1) / _WARM_UP)
        for group in optimizer.param_groups:
            group["lr"] = float(rate) * group["boost"]
        loss, by_row = _loss(network, rows)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.update(zip((row.key for row in rows), by_row, strict=True))
        recent += by_row
        if step % 100 == 99:
            minutes = (time.monotonic() - began) / 60
            print(
                f"meaning: step {step + 1} of {len(batches)}, loss {np.mean(recent):.3f}, {minutes:.0f} min", flush=True
            )
            recent = []


def _loss(network: MeaningNetwork, rows: list[Row]) -> tuple[torch.Tensor, list[float]]:
    ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(row.ids) for row in rows], batch_first=True)
    own, marked = torch.zeros_like(ids, dtype=torch.bool), torch.zeros_like(ids, dtype=torch.bool)
    for at, row in enumerate(rows):
        own[at, row.own], marked[at, : len(row.marked)] = True, torch.tensor(row.marked)
    wanted = torch.tensor(np.array([row.wanted for row in rows]))
    with fast_precision():
        logits = network(network.vectors[ids], (ids != 0).float()).float()

    # A sentence scores what its strongest word does.
    strongest = logits[:, :, :_SENTENCES].masked_fill(~own[..., None], -1e4).max(1).values
    errors = functional.binary_cross_entropy_with_logits(strongest, wanted.clamp(min=0), reduction="none")
    by_row = (errors * _WEIGHTS * (wanted != UNKNOWN)).sum(1)

    has_marks = marked.any(1)
    words = logits[:, :, :2]
    known = ((wanted[:, :2] == 0) | ((wanted[:, :2] == 1) & has_marks[:, None]))[:, None] & own[..., None]
    bad = marked[..., None] & (wanted[:, None, :2] == 1)
    on_bad = _mean(functional.softplus(-words), bad)
    on_rest = _mean(functional.softplus(words), known & ~bad)
    on_words = (0.5 * on_bad + 1.0 * on_rest).sum(1)

    focus = torch.where(has_marks[:, None], marked.float(), logits[:, :, 0].detach().masked_fill(~own, -1e4).softmax(1))
    kinds = _mean(logits[:, :, _SENTENCES + len(BINDS) :], focus[..., None])
    wanted_kinds = torch.tensor([row.kind for row in rows])
    on_kinds = functional.cross_entropy(kinds, wanted_kinds, ignore_index=UNKNOWN, reduction="none")

    roles = torch.tensor([[row.binds.get(at, UNKNOWN) for at in range(ids.shape[1])] for row in rows])
    binds = logits[:, :, _SENTENCES : _SENTENCES + len(BINDS)].transpose(1, 2)
    on_binds = _mean(functional.cross_entropy(binds, roles, ignore_index=UNKNOWN, reduction="none"), roles != UNKNOWN)
    by_row = by_row + 1.5 * on_binds
    return (by_row + on_words + 0.25 * on_kinds).sum() / 32, by_row.tolist()


def _mean(values: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    return (values * weights).sum(1) / weights.sum(1).clamp(min=1e-6)
