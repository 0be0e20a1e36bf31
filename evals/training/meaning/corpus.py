"""The sentences that the reader of meaning learns from, each with the small edits that were written for it.

`evals/labels/meaning/real.jsonl` holds model-made labels and edits for public sentences. It finds a sentence again by a
checksum of its letters, and holds none of its text. The `.txt` files beside it are model-written.
"""

import csv
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from evals.labels.data import DATA, host_text, json_lines, nda_document
from evals.training.corpus import all_examples, checksum, letters
from pipeline.embedded.models.meaning import GIVES, HARMS, NAMES
from pipeline.reading import read
from pipeline.terms.parties import find_parties
from pipeline.terms.renaming import spellings
from pipeline.text.clauses import lead_in_text, split_clauses
from schemas.document import File

LABELS = Path(__file__).parents[2] / "labels" / "meaning"
# A harm of no stated kind.
ANY_HARM = "harm"
KINDS = (*HARMS, "side", ANY_HARM, "ok")
_PROTECTIONS = {"nd": "non_disclosure", "ul": "use_limit"}
_DUTIES = frozenset(_PROTECTIONS.values())
_EXCEPTIONS = frozenset(GIVES) - _DUTIES
_EXCEPTION_TAGS = {
    "public": "excl_public", "prior": "excl_prior", "third": "excl_third", "independent": "excl_indep",
    "compelled": "compelled",
}  # fmt: skip
_HARM_OF_TYPE = {
    "ip_assignment": "ip", "indemnification": "indemnity", "liability_cap": "cap", "non_compete": "compete",
    "non_solicit": "solicit", "exclusivity": "exclusive", "standstill": "standstill", "residuals": "residuals",
    "liquidated_damages": "penalty", "fee_shifting": "fees", "arbitration": "arbitration", "jury_waiver": "jury",
    "audit_rights": "audit", "endless": "endless", "unusual": ANY_HARM,
}  # fmt: skip
_ROLE = re.compile(r"disclos|receiv|recipient|part(?:y|ies)|provider|owner|^(?:you|we|us)$")
_LIST_ITEM = re.compile(r"(?!\d+\.\d* [A-Z])(?:\(?\w{1,4}[.)]\s|[a-z•])")


class Edit(NamedTuple):
    kind: str
    start: int
    end: int
    new: str


@dataclass
class Sentence:
    text: str
    lead_in: str = ""
    # What is wrong with it as it stands. The span is empty where the words were not marked.
    harms: list[Edit] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    # Protections that it is known to give, or not to give.
    gives: dict[str, bool] = field(default_factory=dict)
    binds: str | None = None
    # The parties' spellings in a mutual NDA, each with its fixed name.
    names: dict[str, str] = field(default_factory=dict)
    source: str = "written"


@cache
def held_out() -> dict[str, list[str]]:
    """Documents that the model never trains on. Thresholds are set on "dev", and "test" is for published figures."""
    return json.loads((LABELS / "held-out.json").read_text(encoding="utf-8"))


def all_sentences() -> list[Sentence]:
    typed = {letters(example.text): example for example in all_examples() if example.source not in held_out()["dev"]}
    sentences = [*_real(), *(each for path in sorted(LABELS.glob("*.txt")) for each in written(path))]
    for sentence in sentences:
        if example := typed.pop(letters(sentence.text), None):
            sentence.gives |= {name: name in example.types for name in _EXCEPTIONS - example.unknown}
    for example in typed.values():
        kinds = sorted(_HARM_OF_TYPE[name] for name in example.types & _HARM_OF_TYPE.keys())
        # Other real sentences were labelled before there were rules on what ordinary clauses say.
        if kinds or (example.source == "written" and not example.types & {"forum", "law", "term_duty", "risky"}):
            gives = {name: name in example.types for name in _EXCEPTIONS - example.unknown}
            harms = [Edit(kind, 0, 0, "") for kind in kinds]
            sentences.append(Sentence(example.text, example.context, harms, gives=gives, source="typed"))
    return sentences


def locate(text: str, kind: str, old: str, new: str) -> Edit | None:
    """`old` is some of the text, or "^" for its start, or "$" for the place before its last punctuation."""
    if kind not in KINDS:
        return None
    if old == "$":
        end = len(re.sub(r"[.;:,]?(?:(?<=[;,]) (?:and|or|and/or))?$", "", text))
        return Edit(kind, end, end, new if new[:1] in ",;." else f" {new}")
    if old == "^":
        start = re.match(r"(?:(?:\(?\w{1,3}\)|\d[\d.]*) )?", text).end()
        return Edit(kind, start, start, f"{new} ")
    found = re.search(rf"(?<!\w){re.escape(old)}", text) or re.search(re.escape(old), text)
    return Edit(kind, *found.span(), new) if found and old else None


def written(path: Path) -> Iterator[Sentence]:
    """The format is in the README beside the files."""
    sentences, lead_in = [], ""
    for line in path.read_text(encoding="utf-8").splitlines():
        mark, _, rest = line.strip().partition(" ")
        if mark in ("=", ">", "-"):
            gives = dict.fromkeys(_DUTIES, False)
            sentences.append(Sentence(rest, lead_in if mark == "-" else "", gives=gives, source=path.stem))
            lead_in = rest if mark == ">" else lead_in
        elif mark == "P":
            tags = set(rest.split())
            sentences[-1].gives |= {name: True for tag, name in _PROTECTIONS.items() if tag in tags}
            if tags & {*_EXCEPTION_TAGS, "none"}:
                sentences[-1].gives |= {name: tag in tags for tag, name in _EXCEPTION_TAGS.items()}
        elif mark == "B":
            sentences[-1].binds = rest
        elif mark == "X":
            kind, _, words = map(str.strip, rest.partition("|"))
            sentences[-1].harms.append(locate(sentences[-1].text, kind, words, words) or Edit(ANY_HARM, 0, 0, ""))
        elif line.count("|") == 2 and (edit := locate(sentences[-1].text, *map(str.strip, line.split("|")))):
            sentences[-1].edits.append(edit)
    return iter(sentences)


def source_text(source: str) -> str:
    if source.startswith("standard/"):
        return read(File("nda.txt", host_text(f"{source}.txt").encode())).text
    if source.startswith("cuad/"):
        return (DATA / source).read_text(encoding="utf-8")
    if "/" in source:
        path = DATA / source if (DATA / source).is_file() else DATA / f"{source}.txt"
        return read(File(path.name, path.read_bytes())).text
    return nda_document(source).text


def source_sentences(source: str) -> dict[int, tuple[str, str]]:
    """A source's sentences and their lead-ins, by checksum."""
    if source == "evidence":
        pairs = list(_evidence())
    else:
        clauses = split_clauses(source_text(source))
        pairs = [(clause.text, lead_in_text(clause, clauses)) for clause in clauses]
    return {checksum(letters(text)): (" ".join(text.split()), lead_in) for text, lead_in in reversed(pairs)}


def _real() -> Iterator[Sentence]:
    for document in json_lines(LABELS / "real.jsonl"):
        source = document["source"]
        found, names = source_sentences(source), _names(source) if document["mutual"] else {}
        for row in document["sentences"]:
            if row["sum"] in found:
                harms, edits = ([Edit(*each) for each in row.get(key, [])] for key in ("harms", "edits"))
                gives = {name: tag in row["gives"] for tag, name in _PROTECTIONS.items()} if "gives" in row else {}
                yield Sentence(*found[row["sum"]], harms, edits, gives, names=names, source=source)


def _names(source: str) -> dict[str, str]:
    parties = find_parties(split_clauses(source_text(source)))
    return {
        spelling: name
        for party, name in zip(parties, NAMES, strict=False)
        for spelling in sorted(spellings(party, parties))
        if not _ROLE.search(spelling)
    }


def _evidence() -> Iterator[tuple[str, str]]:
    with (DATA / "contractnli" / "train-evidence.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            lead_in = ""
            for line in row["concatenated_spans"].split("\n") if row["label"] != "2" else []:
                yield line, lead_in if _LIST_ITEM.match(line.strip()) else ""
                lead_in = line if line.rstrip().endswith(":") else lead_in
