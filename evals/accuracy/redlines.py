"""Does accepting a redline remove what was flagged, and rejecting it give back the original?

python -m evals.accuracy.redlines [dev|test] [FOLDER]    # FOLDER gets each redline, and a page to grade it from
"""

import sys
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from itertools import chain, zip_longest
from pathlib import Path

import docx

from evals.labels.data import DATA, flag_labels, nda_file
from governance.policy.playbook import load_playbook
from pipeline.outputs.compare.edits import merged
from pipeline.outputs.redline import Us, draft_asks, write_redline
from pipeline.outputs.redline.worth_asking import favours_us
from pipeline.reading import read
from pipeline.review import Reviewer
from schemas.document import File
from schemas.redline import Redline
from testkit.word_files import resolved, schema_errors, word_file

US = Us(["Initech, Inc."], "4120 Freidrich Lane, Austin, TX 78744")
NDAS = 30
# The edits were tuned to none of these. They are taken from each source in turn, until 30 have a redline.
HELD_OUT = {
    "modern/{}-*.txt": "10 16 22 33 39",
    "unlabelled/form-{}.txt": (
        "10017373 43766fda 539e6194 6522f9e7 951c27de bb120f22 c75a181e d32d9681 e3c2fd55 ec0ff812"
    ),
    "cnli-{}": "13 20 35 56 71 82 507 605 93 101",
    "kleister/documents/{}*.pdf": "4dd5eca6 6a1526e7 318ee863 332513ea 22a9ca6c 92f90928 03fd0e62 cfbc84fe",
}


def mutual_business_ndas(part: str) -> list[dict]:
    return [row for row in business_ndas(part) if "one_way" not in row["flags"]]


def business_ndas(part: str) -> list[dict]:
    return [row for row in flag_labels(part) if row["kind"] in ("commercial", "transaction")]


def files(part: str) -> Iterator[File]:
    if part == "dev":
        yield from (nda_file(row["id"]) for row in business_ndas("dev") if row["id"].startswith("cnli"))
        return
    sources = [[pattern.format(each) for each in names.split()] for pattern, names in HELD_OUT.items()]
    for name in filter(None, chain.from_iterable(zip_longest(*sources))):
        yield nda_file(name) if name.startswith("cnli") else next(File(p.name, p.read_bytes()) for p in DATA.glob(name))


def page_to_grade(text: str, redline: Redline, us: str) -> str:
    """The whole NDA with its changes and comments marked, and then the cover note."""
    marks = [
        (edit.start, edit.end, f"[-{text[edit.start : edit.end]}-]" * (edit.start < edit.end), edit.text)
        for edit in merged(edit for ask in redline.asks for edit in ask.edits)
    ]
    pieces = [(start, end, struck + f"{{+{added}+}}" * bool(added)) for start, end, struck, added in marks]
    for ask in redline.asks:
        end = ask.start + len(ask.before)
        pieces.append((end, end, f" <<COMMENT: {ask.request}>>"))
    shown, done = "", 0
    for start, end, mark in sorted(pieces, key=lambda piece: piece[0]):
        shown, done = shown + text[done:start] + mark, max(done, end)
    key = f"We are {us}. [-This is struck-], {{+this is added+}} and <<COMMENT: this is in the margin>>."
    return f"## {redline.file.name}\n{key}\n\n{shown}{text[done:]}\n\n## Cover note\n{redline.cover_note}\n"


def paragraphs(file: File) -> list[str]:
    return [paragraph.text for paragraph in docx.Document(BytesIO(file.data)).paragraphs]


def measure(file: File, folder: Path | None) -> Counter:
    """Empty for an NDA with nothing to ask for, or one that is not between businesses."""
    playbook, document = load_playbook(), read(file)
    rules = {rule.id for rule in playbook.rules}
    # We are a party only where the paper names us, or has room for us.
    review = Reviewer(playbook, US.names).review_document(document)
    if review.kind not in ("commercial", "transaction"):
        return Counter()
    us = US if review.our_party or len(review.facts.parties) < 2 else Us()
    redline = write_redline(file, document, draft_asks(review, playbook, us))
    if not redline.asks:
        return Counter()
    accepted = Reviewer(playbook, us.names).review(resolved(redline.file, accept=True))
    before, after = ({finding.rule for finding in each.findings} & rules for each in (review, accepted))
    asked = {rule for ask in redline.asks for rule in ask.rules}
    commented = {rule for ask in redline.asks if not ask.edits for rule in ask.rules}
    ours = {finding.rule for finding in review.findings if favours_us(finding, review)}
    # An NDA with many findings is only partly read for meaning, so its mended copy can show more.
    on_their_words = {each.rule for each in accepted.findings if each.quote and each.quote in document.text}
    flags = {
        "gone": before - after,
        "left, with a comment": before & after & commented,
        "left, as it favours us": before & after & ours - asked,
        "left, for the sender to check": before & after - asked - ours,
        "left, despite an edit": before & after & asked - commented,
        "new, on words that were not changed": (after - before) & on_their_words,
        "new, otherwise": after - before - on_their_words,
    }
    print(file.name, {name: sorted(found) for name, found in flags.items() if found and name != "gone"}, flush=True)
    counts = Counter({"NDAs": 1} | {name: len(found) for name, found in flags.items()})
    if document.format == "docx":
        counts["Word files restored by rejecting"] += paragraphs(resolved(redline.file, False)) == paragraphs(file)
    if errors := schema_errors(redline.file):
        counts["with new schema errors"] += bool(errors - schema_errors(file) if document.format == "docx" else errors)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / redline.file.name).write_bytes(redline.file.data)
        page = page_to_grade(document.body, redline, us.names[0] if us.names else "the party that was sent this draft")
        (folder / f"{Path(file.name).stem}.txt").write_text(page, encoding="utf-8")
    return counts


def main(part: str, folder: Path | None) -> None:
    counts = Counter()
    for file in files(part):
        if counts["NDAs"] < NDAS:
            as_word = counts["NDAs"] % 2
            counts += measure(word_file(read(file).text, f"{Path(file.name).stem}.docx") if as_word else file, folder)
    print(dict(counts))


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "test", Path(sys.argv[2]) if sys.argv[2:] else None)
