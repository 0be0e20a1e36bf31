"""Does a comparison find every silent edit, and nothing in a mere change of format? Needs LibreOffice.

python -m evals.accuracy.comparisons [dev|test]
"""

import random
import re
import sys
from collections import Counter

from evals.labels.data import DATA, flag_labels, nda_document
from pipeline.outputs.compare import compare_versions
from pipeline.reading import read
from schemas.document import File
from testkit.libreoffice import converted
from testkit.word_files import word_file

EDITS, EDITS_AS_PDF = 200, 50
SENTENCE_IN = "Either party may use what it learns for any purpose."
SWAPS = {"Disclosing": "Receiving", "Receiving": "Disclosing", "Recipient": "Discloser", "Company": "Recipient"}
SWAPS |= {"each party": "the Recipient", "either party": "the Discloser", "other party": "Recipient", "you": "we"}
# Each kind of edit: what it looks for, and what it puts there.
KINDS = {
    "number": (r"\b\d+\b(?= ?\)? (?:year|month|day))|(?<=\w )\d+\b", lambda old: str(int(old) + 1)),
    "negation": (r" not\b|(?<=shall) (?=[a-mo-z])", lambda old: "" if old == " not" else " not "),
    "party": (rf"\b(?:{'|'.join(SWAPS)})\b", SWAPS.get),
    "sentence in": (r"(?<=[a-z]{3}\.)(?= [A-Z]|\n)", lambda old: f" {SENTENCE_IN}"),
    "sentence out": (r"(?<=[a-z]{3}\.) [A-Z][^.\n]{30,400}\.(?= [A-Z]|\n)", lambda old: ""),
}


def silent_edit(text: str, kind: str, chance: random.Random) -> tuple[str, int] | None:
    """The edited text, and where the edit is."""
    pattern, replacement = KINDS[kind]
    if not (places := list(re.finditer(pattern, text))):
        return None
    place = chance.choice(places)
    return text[: place.start()] + replacement(place[0]) + text[place.end() :], place.start()


def against_own_pdf(name: str, files: list[File]) -> None:
    same = 0
    for file, pdf in zip(files, converted(files, "pdf"), strict=True):
        changes = compare_versions(read(file), read(pdf)).changes
        same += not changes
        for change in changes:
            print(f"  {file.name}: {change.before[:200]!r} became {change.after[:200]!r}")
    print(f"A DOCX against its own PDF: no change in {same} of {len(files)} {name}")


def main(part: str) -> None:
    chance = random.Random(7)
    rows = [row for row in flag_labels(part) if row["kind"] in ("commercial", "transaction")]
    files = [word_file(nda_document(row["id"]).text, f"{row['id']}.docx") for row in rows]
    originals = [read(file) for file in files]
    against_own_pdf("NDAs", files)
    against_own_pdf("open forms", [File(path.name, path.read_bytes()) for path in sorted(DATA.glob("forms/*.docx"))])

    cases = []
    while len(cases) < EDITS:
        original, kind = chance.choice(originals), list(KINDS)[len(cases) % len(KINDS)]
        if edit := silent_edit(original.text, kind, chance):
            cases.append((original, kind, edit[1], word_file(edit[0])))
    edited = [file for *_, file in cases]
    for name, versions in (("DOCX", edited), ("PDF", converted(edited[:EDITS_AS_PDF], "pdf"))):
        found, alone = Counter(), 0
        for (original, kind, at, _), file in zip(cases, versions, strict=False):
            comparison = compare_versions(original, read(file), file)
            found[kind] += any(change.old_start - 2 <= at <= change.old_end + 2 for change in comparison.untracked)
            alone += len(comparison.changes) == 1
        print(f"Silent edits returned as {name}: {found.total()} of {len(versions)} found in place {dict(found)}")
        print(f"  the only change reported in {alone}")


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "test")
