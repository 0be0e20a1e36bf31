"""Fine-tune MiniLM on the labelled clauses, and export it for ONNX Runtime."""

import json
import random
import tempfile
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import nn
from torch.nn import functional
from transformers import AutoModel

from evals.training.augment import spliced, with_other_names
from evals.training.corpus import Example, targets
from evals.training.linear import UNKNOWN
from pipeline.embedded.models.encoder import windows
from pipeline.embedded.models.linear import WEIGHTS
from pipeline.embedded.nda.clause_types import TYPES

BASE = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 32
# The lowest layers know English, not NDAs, and leaving them alone saves a fifth of the time.
FROZEN_LAYERS = 2
# Most real clauses are plainly ordinary, so each epoch sees a fresh sample of those.
EASY_SHARE = 0.3


def fast_precision() -> torch.autocast:
    """Half precision where the processor has it. Elsewhere it is emulated, and far slower than single."""
    return torch.autocast("cpu", dtype=torch.bfloat16, enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16")))


class ClauseEncoder(nn.Module):
    def __init__(self, rates: np.ndarray):
        super().__init__()
        self.body = AutoModel.from_pretrained(
            BASE, add_pooling_layer=False, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        self.body.embeddings.requires_grad_(False)
        self.body.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        width = self.body.config.hidden_size
        self.whole, self.token = nn.Linear(width, len(rates)), nn.Linear(width, len(rates), bias=False)
        self.whole.bias.data = torch.logit(torch.tensor(rates, dtype=torch.float32)) - 0.5

    def forward(self, ids, segments, present=None):
        states = self.body.embeddings(input_ids=ids, token_type_ids=segments)
        mask = None if present is None else present[:, None, None, :]
        for layer in self.body.encoder.layer:
            states = _layer(layer, states, mask)
        own = (segments == 0) if present is None else (segments == 0) & present
        own = own.unsqueeze(-1)
        mean = (states * own).sum(1) / own.sum(1)
        # The strongest token counts beside the mean, so that a few words buried in a long sentence still show.
        strongest = self.token(states).masked_fill(~own, -1e4).max(1).values
        return 2 * (self.whole(mean) - self.whole.bias + strongest) + self.whole.bias, functional.normalize(mean)


def _layer(layer, states, mask):
    attention, (batch, length, width) = layer.attention.self, states.shape
    query, key, value = (
        project(states).view(batch, length, attention.num_attention_heads, -1).transpose(1, 2)
        for project in (attention.query, attention.key, attention.value)
    )
    weights = query @ key.transpose(2, 3) * attention.attention_head_size**-0.5
    if mask is not None:
        weights = weights + (~mask * -1e4).to(weights.dtype)
    mixed = (weights.softmax(-1) @ value).transpose(1, 2).reshape(batch, length, width)
    states = layer.attention.output(mixed, states)
    return layer.output(layer.intermediate(states), states)


def train_encoder(examples: list[Example], hard: np.ndarray, epochs: int, seed: int) -> ClauseEncoder:
    """`hard` marks the unlabelled examples that the n-gram model finds confusing."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    rng = random.Random(seed)
    _save_tokenizer()
    model = ClauseEncoder((targets(examples) == 1).mean(0))
    original = ClauseEncoder(np.full(len(TYPES), 0.5)).eval()
    batches = [batch for _ in range(epochs) for batch in _batches(_epoch(examples, hard, rng), rng)]
    weight = torch.tensor([3.0 if name == "risky" else 1.0 for name in TYPES])

    def loss_of(inputs, wanted):
        with fast_precision():
            logits, meanings = model(*inputs)
        loss = label_errors(logits.float(), wanted, weight).mean()
        # Staying near the original's sense of meaning is what lets Legal add a rule from a few examples.
        with torch.no_grad(), fast_precision():
            before = original(*(part[:4] for part in inputs))[1]
        return loss + 2 * (1 - (meanings[:4] * before).sum(1)).mean()

    return fine_tune("encoder", model, batches, loss_of, rate=1.6e-4, head_rate=2e-3, warm_up=80)


def fine_tune(name: str, model: ClauseEncoder, batches: list, loss_of, rate: float, head_rate: float, warm_up: int):
    """`loss_of` is called with a batch's parts. The rate rises for `warm_up` steps, and then falls to nothing."""
    heads = [*model.whole.parameters(), *model.token.parameters()]
    groups = [{"params": [p for p in model.body.parameters() if p.requires_grad]}, {"params": heads, "lr": head_rate}]
    optimizer = torch.optim.AdamW(groups, lr=rate, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda at: min((at + 1) / warm_up, 1 - at / len(batches)))
    losses = []
    for step, batch in enumerate(batches):
        loss = loss_of(*batch)
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % 50 == 0:
            print(f"{name}: step {step} of {len(batches)}, loss {np.mean(losses[-50:]):.3f}", flush=True)
    return model.eval()


def label_errors(logits: torch.Tensor, wanted: torch.Tensor, weight: torch.Tensor | float = 1.0) -> torch.Tensor:
    """Each text's loss over the labels that are known for it."""
    errors = functional.binary_cross_entropy_with_logits(
        logits, wanted.clamp(min=0), reduction="none", pos_weight=torch.tensor(2.0)
    )
    return (errors * weight * (wanted != UNKNOWN)).sum(1)


def padded_inputs(ids, segments) -> tuple[torch.Tensor, ...]:
    ids, segments = (nn.utils.rnn.pad_sequence([*map(torch.tensor, x)], batch_first=True) for x in (ids, segments))
    return ids, segments, ids != 0


def _epoch(examples: list[Example], hard: np.ndarray, rng: random.Random) -> list[Example]:
    common = {"compelled", "excl_public", "excl_third", "law", "one_sided", "both_sides"}
    chosen = [
        example
        for example, is_hard in zip(examples, hard, strict=True)
        if example.source == "written"
        or is_hard
        or rng.random() < (EASY_SHARE if not example.types else 0.5 if example.types <= common else 1)
    ]
    return [with_other_names(example, rng) for example in chosen + spliced(examples, 1500, rng)]


def _batches(examples: list[Example], rng: random.Random) -> list:
    read = [windows(example.text, example.context) for example in examples]
    rows = [(*parts[0], wanted) for parts, wanted in zip(read, targets(examples), strict=True) if len(parts) == 1]
    # Like lengths go together, which wastes little on padding.
    rows.sort(key=lambda row: len(row[0]) + rng.random() * 4)
    batches = []
    for at in range(0, len(rows), BATCH):
        ids, segments, wanted = zip(*rows[at : at + BATCH], strict=True)
        batches.append((padded_inputs(ids, segments), torch.tensor(np.array(wanted), dtype=torch.float32)))
    rng.shuffle(batches)
    return batches


def _save_tokenizer() -> None:
    settings = json.loads(Path(hf_hub_download(BASE, "tokenizer.json")).read_text(encoding="utf-8"))
    settings |= {"truncation": None, "padding": None}
    (WEIGHTS / "tokenizer.json").write_text(json.dumps(settings), encoding="utf-8")


def export_encoder(model: ClauseEncoder, name: str = "encoder.onnx") -> None:
    sample = torch.tensor([[101, 2000, 2001, 102]])
    with tempfile.TemporaryDirectory() as folder:
        full = Path(folder) / "encoder.onnx"
        torch.onnx.export(
            model,
            (sample, torch.zeros_like(sample)),
            full,
            input_names=["ids", "segments"],
            output_names=["logits", "meanings"],
            dynamic_axes={"ids": {1: "length"}, "segments": {1: "length"}},
            dynamo=False,
        )
        # Seven-bit weights give the same answers on processors without VNNI, where eight can overflow.
        quantize_dynamic(full, WEIGHTS / name, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
