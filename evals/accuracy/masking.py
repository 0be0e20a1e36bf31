"""How well masking hides the labelled parties of real NDAs, and keeps their law: `python -m evals.accuracy.masking`.

The list of ordinary words was not made from these documents.
"""

import re

from evals.labels.data import nda_document
from evals.labels.kleister import kleister_labels
from pipeline.llm.masking import Mask
from pipeline.terms.parties import find_parties
from pipeline.text.clauses import split_clauses
from pipeline.text.names import core_words, name_words
from schemas.handoffs import ClauseMap

PLACEHOLDER = re.compile(r"\[[A-Z]+_\d+[a-z]?\]")


def holds(text: str, words: list[str]) -> bool:
    return f" {' '.join(words)} " in f" {' '.join(name_words(text))} "


def main() -> None:
    names = leaked = laws = lost = words = placeholders = 0
    for nda_id, row in kleister_labels("all").items():
        clauses = split_clauses(nda_document(nda_id).text)
        mask = Mask(ClauseMap(clauses=clauses, parties=find_parties(clauses)))
        text = "\n".join(clause.text for clause in clauses)
        sent = "\n".join(mask.hide(clause.text) for clause in clauses)
        written = [core_words(name) for name in row.get("party", []) if holds(text, core_words(name))]
        names += len(written)
        leaked += sum(holds(sent, name) for name in written)
        named = [name_words(law) for law in row.get("jurisdiction", []) if holds(text, name_words(law))]
        laws += len(named)
        lost += sum(not holds(sent, law) for law in named)
        words += len(text.split())
        placeholders += len(PLACEHOLDER.findall(sent))
    print(f"Party names hidden everywhere: {names - leaked} of {names} ({1 - leaked / names:.1%})")
    print(f"Governing laws kept: {laws - lost} of {laws} ({1 - lost / laws:.1%})")
    print(f"Placeholders per 100 words: {100 * placeholders / words:.1f}")


if __name__ == "__main__":
    main()
