"""Train the two models that judge a document as a whole: its kind, and whether it is mutual."""

import numpy as np

from evals.labels.data import DATA, cuad_labels, flag_labels, nda_document, standard_ndas
from evals.training.corpus import calibration_ids, labelled_ndas
from evals.training.linear import fit_linear
from evals.training.written import written_agreements
from pipeline.embedded.models.linear import LinearModel
from pipeline.embedded.nda.kinds import KINDS, opening_and_body
from pipeline.embedded.nda.mutuality import without_title_claim


def training_ndas() -> list[dict]:
    """Where a document has published labels, they are used in place of ours."""
    published = {row["id"]: row for row in flag_labels("dev")}
    return [published.get(row["id"], row) for row in labelled_ndas()]


def kind_examples() -> list[tuple[str, str, str]]:
    """Each is (source, text, kind)."""
    ndas = [(row["id"], nda_document(row["id"]).text, row["kind"]) for row in training_ndas()]
    ndas += [("written", agreement.text, agreement.kind) for agreement in written_agreements()]
    contracts = [(row["file"], (DATA / "cuad" / row["file"]).read_text("utf-8"), "other") for row in cuad_labels("dev")]
    # Contracts are mostly longer than NDAs. Short cuts of them stop length from being the cue.
    return ndas + contracts + [(source, text[:5000], kind) for source, text, kind in contracts[::3]]


def fit_kinds(examples: list[tuple[str, str, str]]) -> LinearModel:
    openings, bodies = zip(*(opening_and_body(text) for _, text, _ in examples), strict=True)
    wanted = np.array([[kind == name for name in KINDS] for _, _, kind in examples], dtype=np.int8)
    return fit_linear(openings, wanted, KINDS, bodies, strength=30, damping=0.5, positive_weight=1)


def direction_examples() -> list[tuple[str, str, bool]]:
    """Each is (source, text, mutual)."""
    rows = [row for row in training_ndas() if row["kind"] != "other" and "one_way" not in row["unsure"]]
    originals = [(row["id"], nda_document(row["id"]).text, "one_way" not in row["flags"]) for row in rows]
    written = [("written", each.text, each.mutual) for each in written_agreements() if each.kind != "other"]
    return originals + written + [(source, text, True) for source, text in standard_ndas("dev").items()]


def fit_direction(examples: list[tuple[str, str, bool]]) -> LinearModel:
    wanted = np.array([[mutual] for _, _, mutual in examples], dtype=np.int8)
    texts = [without_title_claim(text) for _, text, _ in examples]
    return fit_linear(texts, wanted, ["mutual"], strength=10, damping=0.5, min_texts=6, positive_weight=1)


def train() -> None:
    fit_kinds([example for example in kind_examples() if example[0] not in calibration_ids()]).save("kinds")
    fit_direction([e for e in direction_examples() if e[0] not in calibration_ids()]).save("direction")
