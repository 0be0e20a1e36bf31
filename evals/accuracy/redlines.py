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
from pipeline.outputs.redline import Us, draft_asks, left_out, write_redline
from pipeline.outputs.redline.paper import Paper
from pipeline.outputs.redline.worth_asking import favours_us
from pipeline.reading import read
from pipeline.review import Reviewer
from schemas.document import File
from schemas.redline import Redline
from schemas.review import Review
from testkit.word_files import resolved, schema_errors, word_file

US = Us(["Initech, Inc."], "4120 Freidrich Lane, Austin, TX 78744")
NDAS = 30
# The edits were tuned to none of these. They are taken from each source in turn, until 30 have a redline.
HELD_OUT = (
    ("cnli-{}", "93 101 575"),
    ("unlabelled/form-{}.txt", "ec0ff812"),
    (
        "unlabelled/kleister-{}.txt",
        "79347544 da530a36 2880b467 772c74ab 71cea385 29296372 5300d7e3 a87c0046 a936f23f 503bf3d3 6defa90b ad3e097a "
        "d004bf3b 58c9aad6 b970c7aa 394582f1 d7f13a42 8cd7e22e 391495c9 ff1acd5e acd14a52 4ef511f3 d35669c4 95370d54",
    ),
    ("unlabelled/kleister-{}.txt", "54c158ec 2a5570f9 b2a6e7e9 a690a18d 38d3865e a280f204 9101f932 d4e4bca7 6bf5ad14"),
)


def mutual_business_ndas(part: str) -> list[dict]:
    return [row for row in business_ndas(part) if "one_way" not in row["flags"]]


def business_ndas(part: str) -> list[dict]:
    return [row for row in flag_labels(part) if row["kind"] in ("commercial", "transaction")]


def files(part: str) -> Iterator[File]:
    if part == "dev":
        yield from (nda_file(row["id"]) for row in business_ndas("dev") if row["id"].startswith("cnli"))
        return
    sources = [[pattern.format(each) for each in names.split()] for pattern, names in HELD_OUT]
    for name in filter(None, chain.from_iterable(zip_longest(*sources))):
        yield nda_file(name) if name.startswith("cnli") else next(File(p.name, p.read_bytes()) for p in DATA.glob(name))


def our_side(review: Review) -> Us:
    """Initech where the paper names it or has room for it. Otherwise the party that receives, or else the last."""
    clause_map = review.handoffs.clause_map
    if review.our_party or len(review.facts.parties) < 2:
        return US
    recipient = Paper(review.document.body, clause_map.clauses).recipient.lower().removeprefix("the ")
    receivers = [each for each in clause_map.parties if recipient in map(str.lower, [each.name, *each.aliases])]
    return Us([(receivers or clause_map.parties)[-1].name])


def page_to_grade(text: str, redline: Redline, us: str, warnings: list[str]) -> str:
    """The whole NDA with its changes and comments marked, the cover note, and what the sender is warned of."""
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
    told = "\n".join(["## Told to the sender only", *(warnings or ["Nothing."])])
    return f"## {redline.file.name}\n{key}\n\n{shown}{text[done:]}\n\n## Cover note\n{redline.cover_note}\n\n{told}\n"


def paragraphs(file: File) -> list[str]:
    return [paragraph.text for paragraph in docx.Document(BytesIO(file.data)).paragraphs]


def measure(file: File, folder: Path | None) -> Counter:
    """Empty for an NDA with nothing to ask for, or one that is not between businesses."""
    playbook, document = load_playbook(), read(file)
    rules = {rule.id for rule in playbook.rules}
    review = Reviewer(playbook, US.names).review_document(document)
    if review.kind not in ("commercial", "transaction"):
        return Counter()
    if (us := our_side(review)) is not US:
        review = Reviewer(playbook, us.names).review_document(document)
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
        side = us.names[0] + ", the party that was sent this draft to sign" * (not review.our_party)
        page = page_to_grade(document.body, redline, side, [*redline.warnings, *left_out(review, redline.asks)])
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
