"""The public data sets, the model-made labels and edits that go with them, and which parts are held out."""

import json
import os
from functools import cache
from pathlib import Path
from zlib import crc32

from evals.labels.patches import patched, spelt_out
from pipeline.reading import read
from pipeline.text.clauses import lead_in_text, split_clauses
from schemas.document import Document, File

DATA = Path(os.environ.get("FIRSTREAD_EVAL_DATA", Path.home() / "firstread-eval-data"))
MEASURES = Path(__file__).parent / "measures"


def json_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def flag_labels(part: str) -> list[dict]:
    """`part` is "dev", "test" or "all". Nothing is trained on or tuned to the test part."""
    return [row for row in json_lines(MEASURES / "flags.jsonl") if part in ("all", row["part"])]


@cache
def held_out_ids() -> frozenset[str]:
    return frozenset(row["id"] for row in flag_labels("test"))


def planted_clauses(part: str) -> list[dict]:
    rows = json_lines(MEASURES / "planted.jsonl")
    return {"dev": rows[0::2], "test": rows[1::2], "all": rows}[part]


def standard_labels() -> list[dict]:
    """Those with `flags` break a later rule of the playbook, and don't count as standard."""
    return json_lines(MEASURES / "standard.jsonl")


def standard_ndas(part: str) -> dict[str, str]:
    rows = [row for row in standard_labels() if part == "all" or (row["id"] in held_out_ids()) == (part == "test")]
    return {row["id"]: patched(nda_file(row["id"]).data.decode(), row["patch"]) for row in rows}


def modern_labels() -> list[dict]:
    return json_lines(MEASURES / "modern.jsonl")


@cache
def host_text(host: str) -> str:
    """`host` is "edits/harbor.txt", or a standard NDA such as "standard/cnli-15.txt"."""
    if host.startswith("standard/"):
        return standard_ndas("all")[Path(host).stem]
    return (MEASURES / Path(host).name).read_text(encoding="utf-8")


def document_edits() -> list[dict]:
    """Harmful and harmless edits. Each is applied alone to its `host`, by replacing `old` with `new`."""
    return [spelt_out(row, host_text(row["host"])) for row in json_lines(MEASURES / "document-edits.jsonl")]


def said_edits() -> list[dict]:
    """Edits that test how a finding is put: denials, sides and periods."""
    return [spelt_out(row, host_text(row["host"])) for row in json_lines(MEASURES / "said.jsonl")]


def sentence_edits() -> list[dict]:
    """Real sentences with their edits, for training. One that the reader now splits differently is left out."""
    found = []
    for row in json_lines(MEASURES / "sentence-edits.jsonl"):
        if sentence := _sentences(row["document"]).get(row["sum"]):
            edits = [spelt_out(edit, sentence["text"]) for edit in row["edits"]]
            found.append({"document": row["document"], **sentence, "edits": edits})
    return found


@cache
def _sentences(nda_id: str) -> dict[int, dict[str, str]]:
    clauses = split_clauses(nda_document(nda_id).text)
    texts = {" ".join(clause.text.split()): lead_in_text(clause, clauses) for clause in clauses}
    return {crc32(text.encode()): {"text": text, "lead_in": lead_in} for text, lead_in in texts.items()}


def cuad_labels(part: str) -> list[dict]:
    """A fifth of the contracts, picked by file name, is the test part."""
    rows = json_lines(DATA / "cuad" / "labels.jsonl")
    return [row for row in rows if part == "all" or (crc32(row["file"].encode()) % 5 == 0) == (part == "test")]


@cache
def contractnli(name: str) -> dict[str, dict]:
    """`name` is "dev" or "train-50"."""
    documents = json.loads((DATA / "contractnli" / f"{name}.json").read_text(encoding="utf-8"))["documents"]
    return {f"cnli-{document['id']}": document for document in documents}


def nda_file(nda_id: str) -> File:
    if nda_id.startswith("kleister-"):
        path = DATA / "kleister" / "documents" / f"{nda_id.removeprefix('kleister-')}.pdf"
        return File(f"{nda_id}.pdf", path.read_bytes())
    return File(f"{nda_id}.txt", (contractnli("dev") | contractnli("train-50"))[nda_id]["text"].encode())


@cache
def nda_document(nda_id: str) -> Document:
    return read(nda_file(nda_id))
