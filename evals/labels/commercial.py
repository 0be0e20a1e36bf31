"""Sentences of commercial terms with their topics: written ones, published ones, and some of CUAD's."""

import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from random import Random
from typing import NamedTuple
from zlib import crc32

import yaml

from evals.labels.data import DATA, cuad_labels
from pipeline.embedded.contract.topics import as_read, is_title, whole_text
from pipeline.embedded.models.commercial import NAMES
from pipeline.reading import read
from pipeline.text.clauses import split_clauses, without_number
from schemas.document import File

FOLDER = Path(__file__).with_name("commercial_terms")
# Each topic, with words that might state it. One of CUAD's clauses that holds them teaches nothing about the topic.
MIGHT_BE = {
    "term": r"\bterm\b|expir|in (?:full )?(?:effect|force)|continue",
    "open_ended": "terminated|perpetu|indefinit",
    "start": "commenc|start",
    "renewal": "renew|extend",
    "price": r"\$|\bfees?\b|price|royalt",
    "uplift": "increas|adjust|(?:chang|revis|modif).*(?:price|fee|rate)|(?:price|fee|rate).*chang",
    "payment": r"invoice|payable|\bdue\b|\bpa(?:y|id).*(?:days|advance|monthly)",
    "late": r"\blate\b|interest.*(?:%|rate)",
    "no_refund": "refund|cancel",
    "termination": r"(?:may|right|can|entitled).*(?:terminat|cancel)",
    "at_will": r"(?:terminat|cancel).*(?:notice|cause|time|reason|convenience)",
    "suspension": "suspen",
    "discontinue": "discontinu",
    "cap": "liab.*(?:exceed|limited|excess|more than)",
    "cap_exception": r"(?:except|nothing|excl).*liab|limit.*not apply|unlimited|liab.*except",
    "no_damages": "liab.*(?:damages|loss)",
    "no_warranty": r"\bas.is\b|disclaim|\b(?:no|not|without)\b.*(?:warrant|guarant)|own risk",
    "indemnity": "(?:shall|will|agree|hereby).{0,40}(?:indemnif|harmless|defend)",
    "data_use": r"use.*\bdata\b|\bdata\b.*use",
    "wide_data_use": "aggregat.*data",
    "training": "machine learning",
    "privacy": "privacy (?:policy|statement|notice)|data processing a",
    "changes": "amend|modif",
    "breach_notice": "security.*notif|notif.*security",
    "data_return": "return.*data|data.*return",
    "data_loss": "delet",
    "arbitration": "arbitra",
    "audit": "audit|inspect|examin",
    "ip_transfer": r"assign|\bown|property|for hire",
    "non_compete": "compet",
    "exclusive": r"(?<!non-)\bexclusiv|requirements|any other",
    "exit_fee": "liquidated|penalt|terminat.*(?:pay|fee)",
    "minimum": "minimum|at least|less than",
    "trial": "trial|beta|evaluation",
    "routine": "revers|surviv|interest|tax|terminat|propert|indemnif|title|liab|sublicen|feedback|compet|exclusiv",
    "denial": r"\bno\b|nothing|\bnot\b.*(?:create|confer|construed|obligat|intended|deemed)|amend|non-?exclusive",
}
# Not every sentence on these topics is labelled with them.
_LOOSELY_LABELLED = ("no_warranty", "discontinue", "privacy")
# "restraint" stands for any of these.
_RESTRAINTS = frozenset(["audit", "ip_transfer", "non_compete", "exclusive", "exit_fee", "minimum"])
_FROM_CUAD = {
    "audit_rights": "audit",
    "ip_ownership_assignment": "ip_transfer",
    "non_compete": "non_compete",
    "exclusivity": "exclusive",
    "liquidated_damages": "exit_fee",
    "minimum_commitment": "minimum",
    "termination_for_convenience": "at_will termination",
    "expiration_date": "term",
}
_PASSAGES, _LONGEST_PASSAGE, _CONTRACTS = 70, 400, 25
PRONOUNS = dict.fromkeys(("we", "us", "our"), NAMES[0]) | dict.fromkeys(("you", "your"), NAMES[1])


class Example(NamedTuple):
    text: str
    topics: frozenset[str]
    unknown: frozenset[str]
    bearer: str = "-"
    # None for a written sentence, which stands under no heading.
    heading: str | None = None


def written_examples() -> Iterator[Example]:
    for path in sorted(FOLDER.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                label = line
            elif line and not line.startswith("#"):
                yield _labelled(line, label, _LOOSELY_LABELLED)


def published_examples() -> Iterator[Example]:
    for name, labels in yaml.safe_load((FOLDER / "published.yml").read_bytes()).items():
        path = distribution("licensedcode-data").locate_file(f"licensedcode/data/licenses/{name}.LICENSE")
        text = path.read_text(encoding="utf-8").split("---\n", 2)[2].strip()
        clauses = split_clauses(read(File("terms.txt", text.encode())).text)
        listed = {key: label for label, keys in labels["sentences"].items() for key in keys.split()}
        found = [listed.get(f"{crc32(''.join(filter(str.isalnum, c.text)).encode()):08x}") for c in clauses]
        names = PRONOUNS | {alias.lower(): role for role in NAMES for alias in labels[role.lower()]}
        for clause, label in zip(clauses, found, strict=True):
            # An item of a labelled list is read with the words that open the list, so it may be on their topic.
            is_unsure = label == "[skip] -" or (not label and clause.lead_in is not None and found[clause.lead_in])
            if not is_unsure and not is_title(clause):
                text, loose = as_read(whole_text(clause, clauses), names), ("routine", "denial", "trial")
                example = _labelled(text, label or "[] -", _LOOSELY_LABELLED + loose * (not label))
                yield example._replace(heading=clause.heading or "")


def cuad_examples() -> Iterator[Example]:
    """Passages that its lawyers labelled, and then whole contracts, which show what is on no topic."""
    rows = cuad_labels("dev")
    for category, topics in _FROM_CUAD.items():
        passages = [text for row in rows for text in (row["clauses"].get(category) or [])[:1]]
        short = [" ".join(text.split()) for text in passages if len(text) <= _LONGEST_PASSAGE and "<om" not in text]
        for text in Random(0).sample(short, min(_PASSAGES, len(short))):
            yield _labelled(text, f"[{topics}] -", MIGHT_BE.keys() - {"routine"})._replace(heading="")
    for row in rows[:_CONTRACTS]:
        for clause in split_clauses((DATA / "cuad" / row["file"]).read_text(encoding="utf-8")[:40_000]):
            if not is_title(clause):
                yield _labelled(without_number(clause.text), "[] -", MIGHT_BE)._replace(heading=clause.heading or "")


def _labelled(text: str, label: str, loose) -> Example:
    """`label` is such as "[cap ?routine] both". The `loose` topics are unknown where the words might state them."""
    listed, bearer = label[1:].split("] ")
    topics = frozenset(topic for topic in listed.split() if topic[0] != "?")
    unknown = {topic[1:] for topic in listed.split() if topic[0] == "?"}
    unknown |= {topic for topic in loose if re.search(MIGHT_BE[topic], text.lower())}
    return Example(
        text, topics, frozenset(unknown | (_RESTRAINTS if "restraint" in topics else set())) - topics, bearer
    )
