"""The labelled clauses that the NDA models learn from.

`evals/labels` holds model-made labels for public documents, but none of their text: a labelled passage is found again
by a checksum of its letters. `evals/labels/examples` holds model-written sentences, in files named for their type.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from zlib import crc32

import numpy as np

from evals.labels.data import DATA, cuad_labels, flag_labels, json_lines, nda_document, standard_ndas
from evals.training.linear import UNKNOWN
from evals.training.written import written_agreements
from pipeline.embedded.nda.clause_types import RISKS, TYPES
from pipeline.text.clauses import lead_in_text, own_words, split_clauses
from schemas.handoffs import Clause

LABELS = Path(__file__).parents[1] / "labels"
ANCHOR_LETTERS = 30
_SIDES = ("both_sides", "one_sided")


@dataclass
class Example:
    text: str
    context: str
    # The document that it is from, or "pool" for a loose public sentence, or "written".
    source: str
    types: set[str]
    # Types that this example says nothing about.
    unknown: set[str]


def letters(text: str) -> str:
    return re.sub("[^a-z]+", "", text.lower())


def checksum(some_letters: str) -> int:
    return crc32(some_letters.encode())


@cache
def labelled_ndas() -> list[dict]:
    return json_lines(LABELS / "ndas.jsonl")


@cache
def calibration_ids() -> frozenset[str]:
    """Documents that no model trains on, kept for setting thresholds and calibrating confidence."""
    return frozenset([*list(standard_ndas("dev"))[::2], *[row["id"] for row in flag_labels("dev")][::7]])


def all_examples() -> list[Example]:
    from_documents = [example for row in labelled_ndas() for example in _document_examples(row)]
    return [*from_documents, *_edited_examples(), *_pool_examples(), *_written_examples(), *_agreement_examples()]


def targets(examples: list[Example]) -> np.ndarray:
    matrix = np.zeros((len(examples), len(TYPES)), dtype=np.int8)
    for row, example in zip(matrix, examples, strict=True):
        row[[TYPES.index(name) for name in example.unknown]] = UNKNOWN
        row[[TYPES.index(name) for name in example.types]] = 1
    return matrix


def _example(text: str, context: str, source: str, labels: set[str], doubtful: frozenset[str] = frozenset()) -> Example:
    types, unknown = labels - {"skip"}, set(doubtful)
    if "skip" in labels | doubtful:
        unknown |= {*RISKS, "unusual", "risky", "endless"}
    if types & {*RISKS, "unusual"}:
        types.add("risky")
    elif "endless" in types or unknown & {*RISKS, "unusual"}:
        unknown.add("risky")
    if types & {"endless", "term_duty"}:
        unknown.add("survives_open")
    if source == "written" and "endless" not in types:
        unknown.add("survives_open")
    if source in ("pool", "written"):
        unknown |= set(_SIDES)
    return Example(text, context, source, types, unknown - {"skip"})


def _document_examples(row: dict) -> Iterator[Example]:
    clauses = split_clauses(nda_document(row["id"]).text)
    sure, doubtful = _place_labels(row["passages"], clauses)
    for clause, labels, maybe in zip(clauses, sure, doubtful, strict=True):
        if len(letters(clause.text)) > 5:
            example = _example(own_words(clause), lead_in_text(clause, clauses), row["id"], labels, frozenset(maybe))
            # A rule that fires nowhere in the document doesn't fire on a clause that the labeller passed over.
            example.unknown -= set(RISKS) - {*row["flags"], *row["unsure"]}
            yield example


def _place_labels(passages: list, clauses: list[Clause]) -> tuple[list[set[str]], list[set[str]]]:
    """A clause takes a passage's labels when it holds much of the passage. A small overlap only leaves them unknown."""
    pieces = [letters(clause.text) for clause in clauses]
    stream, ends = "".join(pieces), np.array(list(accumulate(map(len, pieces))))
    starts = ends - [len(piece) for piece in pieces]
    places: dict[int, list[int]] = {}
    for at in range(len(stream)):
        places.setdefault(checksum(stream[at : at + ANCHOR_LETTERS]), []).append(at)
    sure, doubtful = [set() for _ in clauses], [set() for _ in clauses]
    for near, length, anchor, labels in passages:
        found = min(places.get(anchor, []), key=lambda at, near=near: abs(at - near), default=None)
        start = near if found is None else found
        overlaps = np.minimum(ends, start + length) - np.maximum(starts, start)
        for index in np.flatnonzero(overlaps > 15):
            holds_it = found is not None and overlaps[index] >= min(0.45 * length, overlaps.max())
            (sure if holds_it else doubtful)[index].update(labels)
    return sure, doubtful


def _edited_examples() -> Iterator[Example]:
    """The sentences that were written to make an NDA standard. All that is known of them is that they are no risk."""
    unknown = frozenset(TYPES) - {*RISKS, "unusual", "risky", "endless"}
    for source, text in standard_ndas("dev").items():
        original, clauses = letters(nda_document(source).text), split_clauses(text)
        for clause in clauses:
            if letters(clause.text) not in original:
                yield Example(own_words(clause), lead_in_text(clause, clauses), source, set(), set(unknown))


def _agreement_examples() -> Iterator[Example]:
    for agreement in written_agreements():
        clauses = split_clauses(agreement.text) if agreement.kind in ("commercial", "transaction") else []
        for clause in clauses:
            types = set().union(*(types for end, types in agreement.marks if clause.start < end <= clause.end))
            # Only a few of the clauses that show who is bound were marked.
            unknown = {"survives_open", _SIDES[not agreement.mutual]} - types
            if len(letters(clause.text)) > 5:
                yield Example(own_words(clause), lead_in_text(clause, clauses), "written", types, unknown)


def _pool_examples() -> Iterator[Example]:
    labels = {number: row["types"] for row in json_lines(LABELS / "sentences.jsonl") for number in row["sums"]}
    with (DATA / "contractnli" / "train-evidence.csv").open(encoding="utf-8", newline="") as file:
        sentences = [line for row in csv.DictReader(file) for line in row["concatenated_spans"].split("\n")]
    for row in cuad_labels("dev"):
        sentences += [clause.text for clause in split_clauses((DATA / "cuad" / row["file"]).read_text("utf-8"))]
    for sentence in sentences:
        if (types := labels.pop(checksum(letters(sentence)), None)) is not None:
            yield _example(" ".join(sentence.split()), "", "pool", set(types))


def _written_examples() -> Iterator[Example]:
    # Writers named one type for each sentence, so its neighbours in meaning are left open.
    may_also_be = {
        "law": {"forum"},
        "forum": {"law", "arbitration"},
        "arbitration": {"forum", "law"},
        "jury_waiver": {"forum", "law"},
        "term_duty": {"term_agreement", "risky", "unusual"},
        "term_carve": {"term_duty", "survives_open"},
        "ordinary": {"compelled", "excl_indep", "law", "forum", "term_carve"},
    }
    for path in sorted((LABELS / "examples").glob("*.txt")):
        name = path.stem
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            yield _example(line, "", "written", {name} - {"ordinary"}, frozenset(may_also_be.get(name, ())))
