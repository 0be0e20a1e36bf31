"""Train the reader of present-day commercial terms: its n-grams, and a fine-tuned MiniLM."""

import re
from random import Random

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from evals.labels.commercial import MIGHT_BE, PRONOUNS, Example, cuad_examples, published_examples, written_examples
from evals.training.encoder import ClauseEncoder, export_encoder, fast_precision, fine_tune, label_errors, padded_inputs
from evals.training.linear import UNKNOWN, fit_linear
from pipeline.embedded.contract.topics import as_read
from pipeline.embedded.models.commercial import BEARERS, NAMES
from pipeline.embedded.models.encoder import token_ids, windows

# Words that say the same in a contract.
ALIKE = (
    ("will", "shall"),
    ("may", "can", "reserves the right to", "is entitled to", "has the right to"),
    ("this Agreement", "these Terms", "the Agreement", "the Contract", "the Terms of Service"),
    ("the Service", "the Services", "the Platform", "the Software", "the Product", "the Site", "the Cloud Service"),
    ("Customer Data", "Customer Content", "User Content", "Customer Materials", "Customer information"),
    ("fees", "charges", "prices", "subscription fees"),
    ("Order", "Order Form", "Service Order"),
    ("terminate", "cancel"),
    ("modify", "change", "amend", "update", "revise"),
)
OPENERS = (
    "Unless otherwise agreed in writing,", "Subject to the terms of this Agreement,", "For the avoidance of doubt,",
    "To the maximum extent permitted by applicable law,", "Customer acknowledges and agrees that", "In addition,",
    "Notwithstanding anything to the contrary,", "Except as otherwise specified in an Order,", "Please note that",
)  # fmt: skip
# A written sentence is put under one of its topic's headings, another's, or none.
HEADINGS = {
    "term": ("Term", "Term and Termination", "Subscription Term", "Duration"),
    "renewal": ("Renewal", "Subscriptions", "Term", "Billing"),
    "price": ("Fees", "Plans and Pricing", "Charges", "Payment"),
    "payment": ("Fees and Payment", "Billing", "Invoicing"),
    "uplift": ("Price Changes", "Fees", "Subscriptions and Billing"),
    "no_refund": ("Refunds", "Cancellation and Refunds", "Fees"),
    "termination": ("Termination", "Cancellation", "Suspension and Termination", "Ending the Agreement"),
    "suspension": ("Suspension", "Acceptable Use", "Accounts"),
    "cap": ("Limitation of Liability", "Liability", "Disclaimers"),
    "indemnity": ("Indemnification", "Indemnity"),
    "data_use": ("Your Content", "Customer Data", "Data and Privacy", "Intellectual Property"),
    "changes": ("Changes", "Changes to These Terms", "General", "Miscellaneous"),
    "trial": ("Free Trials", "Beta Services", "Evaluation"),
}
# Either party might do these, so their sentences also appear with the parties swapped.
EITHER_WAY = frozenset(
    [
        "indemnity",
        "cap",
        "cap_exception",
        "termination",
        "restraint",
        "no_damages",
        "audit",
        "ip_transfer",
        "non_compete",
        "exclusive",
    ]
)
# A provider whose name was not recognised keeps it.
BRANDS = ("Northwind", "Lumen", "the Company", "Kite Labs", "the developer", "Orbit", "Maple Software")
EPOCHS, BATCH, RATE = 6, 32, 2e-4
# Word vectors are most of MiniLM's size. Besides the words of the examples, only its commonest are kept.
COMMON_TOKENS, UNKNOWN_TOKEN = 4500, 100

_ACTS = re.compile(r"(?:Provider|Customer)\S* (?:\w+ ){0,3}(?:may|can|shall|will|agrees?|reserves?|hereby|liab|be )")
_MIGHT_MATTER = re.compile("terminat|cancel|suspen|liab|indemn|fee|pric|pay|renew|term\\b|data|content|chang|modif")


def train() -> None:
    written, published, cuad = list(written_examples()), list(published_examples()), list(cuad_examples())
    rng = Random(0)
    rows = [_varied(example, rng) for example in written * 3] + published + cuad
    topics = np.array([_topics(example) for example in rows])
    fit_linear([example.text for example in rows], topics, list(MIGHT_BE), strength=3, min_texts=2).save("commercial")
    epochs = [_epoch(written, published, cuad, rng) for _ in range(EPOCHS)]
    model = fit_network([batch for epoch in epochs for batch in _batches(epoch, rng)], (topics == 1).mean(0))
    embeddings = model.body.embeddings
    embeddings.word_embeddings = FewerWords(embeddings.word_embeddings, [example.text for example in rows])
    export_encoder(model, "commercial.onnx")


def fit_network(batches: list, rates: np.ndarray) -> ClauseEncoder:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    model = ClauseEncoder(np.concatenate([rates, [0.5] * len(BEARERS)]))

    def loss_of(inputs, wanted, bearers):
        with fast_precision():
            topics, sides = model(*inputs)[0].float().split([len(MIGHT_BE), len(BEARERS)], 1)
        on_sides = functional.cross_entropy(sides, bearers, ignore_index=UNKNOWN, reduction="none")
        return (label_errors(topics, wanted) + 1.5 * on_sides).mean()

    return fine_tune("commercial", model, batches, loss_of, rate=RATE, head_rate=3e-3, warm_up=40)


class FewerWords(nn.Module):
    def __init__(self, table: nn.Embedding, texts: list[str]):
        super().__init__()
        counts = np.bincount([token for text in texts for token in token_ids(text)], minlength=table.num_embeddings)
        kept = (counts >= 2) | (np.arange(len(counts)) < COMMON_TOKENS)
        self.register_buffer(
            "rows", torch.tensor(np.where(kept, np.cumsum(kept) - 1, UNKNOWN_TOKEN), dtype=torch.int32)
        )
        self.table = nn.Embedding.from_pretrained(table.weight[torch.tensor(kept)])

    def forward(self, ids):
        return self.table(self.rows[ids])


def _epoch(written: list[Example], published: list[Example], cuad: list[Example], rng: Random) -> list[Example]:
    """Most real sentences are plainly on no topic, so each epoch sees a fresh sample of those."""
    real = [e for e in published if e.topics or rng.random() < (0.35 if _MIGHT_MATTER.search(e.text.lower()) else 0.06)]
    chosen = written + real + [example for example in cuad if rng.random() < (0.45 if example.topics else 0.04)]
    return [_swapped(_varied(example, rng), rng) for example in chosen]


def _varied(example: Example, rng: Random) -> Example:
    if example.heading is not None:
        return example._replace(heading=example.heading if rng.random() < 0.7 else "")
    own = [heading for topic in sorted(example.topics) for heading in HEADINGS.get(topic, ())]
    any_other = rng.choice([headings for topic, headings in HEADINGS.items() if topic != "trial"])
    heading = rng.choice(own if own and rng.random() < 0.7 else any_other) if rng.random() < 0.65 else ""
    text = _reworded(example.text, rng) if rng.random() < 0.5 else example.text
    return example._replace(text=as_read(text, PRONOUNS if rng.random() < 0.92 else {}), heading=heading)


def _reworded(text: str, rng: Random) -> str:
    for words in ALIKE:
        choices = "|".join(sorted(words, key=len, reverse=True))
        text = re.sub(rf"(?i)\b(?:{choices})\b", lambda _, words=words: rng.choice(words), text)
    return f"{rng.choice(OPENERS)} {text}" if text.endswith(".") and rng.random() < 0.25 else text


def _swapped(example: Example, rng: Random) -> Example:
    """Swapping the parties teaches that the burden follows the grammar."""
    if example.topics & EITHER_WAY and _ACTS.search(example.text) and rng.random() < 0.35:
        return example._replace(
            text=re.sub("|".join(NAMES), lambda name: NAMES[name[0] == NAMES[0]], example.text),
            bearer={"provider": "customer", "customer": "provider"}.get(example.bearer, example.bearer),
        )
    return example._replace(text=example.text.replace(NAMES[0], rng.choice(BRANDS))) if rng.random() < 0.08 else example


def _topics(example: Example) -> list[int]:
    return [UNKNOWN if name in example.unknown else int(name in example.topics) for name in MIGHT_BE]


def _batches(examples: list[Example], rng: Random) -> list:
    read = [(windows(example.text, example.heading), example) for example in examples]
    # Like lengths go together, which wastes little on padding.
    rows = sorted(((*parts[0], e) for parts, e in read if len(parts) == 1), key=lambda r: len(r[0]) + rng.random() * 6)
    batches = []
    for at in range(0, len(rows), BATCH):
        ids, segments, chosen = zip(*rows[at : at + BATCH], strict=True)
        wanted = torch.tensor([_topics(example) for example in chosen], dtype=torch.float32)
        bearers = torch.tensor([BEARERS.index(e.bearer) if e.bearer in BEARERS else UNKNOWN for e in chosen])
        batches.append((padded_inputs(ids, segments), wanted, bearers))
    rng.shuffle(batches)
    return batches
