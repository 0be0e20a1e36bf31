"""The quote check on real NDAs, with seeded damage: `python -m evals.accuracy.quotes [SEED]`."""

import random
import re
import sys
from collections import Counter
from functools import cache

from evals.labels.data import flag_labels, nda_document
from pipeline.quotes import check_quotes
from pipeline.text.clauses import split_clauses
from schemas.document import Document
from schemas.findings import Finding
from schemas.handoffs import Clause
from testkit.llm.damage import HARMLESS, MEANING_CHANGING

QUOTES = 1000


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()


@cache
def long_clauses(text: str) -> list[Clause]:
    return [clause for clause in split_clauses(text) if len(letters(clause.text)) >= 80]


def passage(rng: random.Random, document: Document) -> tuple[Clause, int, int]:
    """8 to 40 words from one clause."""
    clause = rng.choice(long_clauses(document.text))
    words = list(re.finditer(r"\S+", clause.text))
    count = min(rng.randint(8, 40), len(words))
    first = rng.randint(0, len(words) - count)
    return clause, clause.start + words[first].start(), clause.start + words[first + count - 1].end()


def checked(quote: str, clause: Clause, document: Document) -> Finding:
    """Check a quote as a model would give it: with the clause that it is said to be from."""
    claim = Finding(
        rule="r", severity="review", title="", explanation="", quote=quote, start=clause.start, end=clause.end
    )
    return check_quotes([claim], document)[0]


def damaged(rng: random.Random, documents: list[Document]) -> None:
    counts: Counter[str] = Counter()
    while counts["all"] < QUOTES:
        document = rng.choice(documents)
        clause, start, end = passage(rng, document)
        original = quote = document.text[start:end]
        for harm in rng.sample(HARMLESS, rng.randint(1, 3)):
            quote = harm(quote, rng)
        if quote == original:
            continue
        if counts["all"] % 5 == 1:
            # The damage is in the document, as in a scan, and the model tidied it.
            text = document.text[:start] + quote + document.text[end:]
            document = document.model_copy(update={"text": text})
            clause = clause.model_copy(update={"end": clause.end + len(quote) - len(original)})
            original, quote, end = quote, original, start + len(quote)
        if counts["all"] % 5 == 0:
            # Repeated boilerplate: the whole NDA twice, with the quote from the second copy.
            shift = len(document.text) + 1
            document = document.model_copy(update={"text": f"{document.text}\n{document.text}"})
            clause = clause.model_copy(update={"start": clause.start + shift, "end": clause.end + shift})
            start, end = start + shift, end + shift
        finding = checked(quote, clause, document)
        right = (
            finding.verified
            and finding.start < end
            and start < finding.end
            and letters(finding.quote) == letters(original)
        )
        counts.update(["all", "put back" if right else "misplaced" if finding.verified else "removed"])
    print("Damaged quotes:", dict(counts))


def changed(rng: random.Random, documents: list[Document]) -> None:
    counts: Counter[str] = Counter()
    while counts["all"] < QUOTES:
        document, other = rng.sample(documents, 2)
        clause, start, end = passage(rng, document)
        change = [*MEANING_CHANGING, None][counts["all"] % 4]
        quote = change(document.text[start:end], rng) if change else other.text[slice(*passage(rng, other)[1:])]
        if letters(quote) in letters(document.text):
            continue  # Still the document's own words.
        finding = checked(quote, clause, document)
        outcome = "passed as it stood" if finding.quote == quote else "corrected" if finding.verified else "removed"
        counts.update(["all", f"{change.__name__ if change else 'invented'}: {outcome}"])
    print("Invented or meaning-changed quotes:", dict(sorted(counts.items())))


def main() -> None:
    rng = random.Random(int(sys.argv[1]) if sys.argv[1:] else 2027)
    documents = [nda_document(row["id"]) for row in flag_labels("test")]
    print(f"{len(documents)} NDAs")
    damaged(rng, documents)
    changed(rng, documents)


if __name__ == "__main__":
    main()
