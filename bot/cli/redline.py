"""`firstread redline`: write the fixes into a Word file, and print the note that goes with it."""

import argparse
import json
import sys
from pathlib import Path

from bot.cli.batch import add_playbook_option, open_document, reviewer_from_env
from bot.cli.main import UsageError
from bot.cli.terminal import printable
from bot.settings import ReviewSettings, load
from governance.policy.playbook import for_contracts
from pipeline.outputs.redline import Us, draft_asks, left_out, write_redline
from pipeline.review import Reviewer
from schemas.document import Document, File, Rejected
from schemas.redline import Ask, Redline
from schemas.review import Review


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the other side's NDA, in any format")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT.docx", help="where to write it (default: FILE_redline.docx)"
    )
    add_playbook_option(parser)
    parser.add_argument(
        "--skip", action="append", default=[], metavar="RULE", help="leave out this rule's fix; may be repeated"
    )
    parser.add_argument("--keep-comments", action="store_true", help="keep the comments that are already in the file")
    parser.add_argument("--json", action="store_true", help="print the requested changes and the cover note as JSON")
    parser.epilog = "It prints a cover note for the other side. Warnings, which are for you, go to standard error."


def run(args: argparse.Namespace) -> int:
    reviewer = reviewer_from_env(args.playbook)
    playbooks = (reviewer.brief.playbook, for_contracts(reviewer.brief.playbook))
    if unknown := set(args.skip) - {rule.id for each in playbooks for rule in each.rules + each.checks}:
        raise UsageError(
            f"{printable(min(unknown))} is not a rule. `firstread review --json` names each finding's rule."
        )
    try:
        file, document = open_document(args.file)
        review = reviewer.review_document(document)
        if review.route == "rejected" or review.unread:
            raise Rejected(review.reason)
    except Rejected as rejection:
        print(printable(f"{args.file}: {rejection}"), file=sys.stderr)
        return 1
    for finding in review.findings:
        finding.settled = "dropped" if finding.rule in args.skip else finding.settled
    redline = drafted(reviewer, file, document, review, args.keep_comments)
    hint = ["To send them too, add --keep-comments."] * redline.withheld_comments
    redline = redline._replace(warnings=(*redline.warnings, *hint, *left_out(review, redline.asks)))
    path = _save(redline, Path(args.file), args.output)
    if args.json:
        asks = [ask.model_dump() for ask in redline.asks]
        print(
            json.dumps(
                {"output": str(path), "asks": asks, "cover_note": redline.cover_note, "warnings": redline.warnings}
            )
        )
        return 0
    # Only the cover note goes to standard output, so that nothing internal is pasted with it.
    for line in (f"Wrote {path}: {_count(redline.asks)}.", *redline.warnings, *_for_legal(redline.asks)):
        print(printable(line), file=sys.stderr)
    if redline.asks:
        print("\n".join(map(printable, redline.cover_note.split("\n"))))
    return 0


def drafted(reviewer: Reviewer, file: File, document: Document, review: Review, keep_comments: bool = False) -> Redline:
    us = Us(reviewer.brief.company, load(ReviewSettings).company_address)
    return write_redline(file, document, draft_asks(review, reviewer.playbook_for(review), us), keep_comments)


def _save(redline: Redline, source: Path, output: Path | None) -> Path:
    path = output or source.with_name(f"{source.stem}_redline.docx")
    if path.suffix.lower() != ".docx":
        raise UsageError("A redline is a Word file. Give -o a name that ends in .docx.")
    if path.exists() and (output is None or path.samefile(source)):
        raise UsageError(printable(f"{path} would be overwritten. Name another file with -o."))
    try:
        path.write_bytes(redline.file.data)
    except OSError as error:
        raise UsageError(printable(f"Can't write {path}: {error.strerror}.")) from error
    return path


def _count(asks: list[Ask]) -> str:
    edited = sum(bool(ask.edits) for ask in asks)
    return f"{edited} as tracked changes, {len(asks) - edited} as comments only" if asks else "nothing to ask for"


def _for_legal(asks: list[Ask]) -> list[str]:
    titles = dict.fromkeys(ask.title for ask in asks if not ask.self_serve)
    return [f"Legal should see these fixes before the redline is sent: {', '.join(titles)}."] if titles else []
