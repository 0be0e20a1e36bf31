"""`firstread review`: read files and print what needs a lawyer."""

import argparse
import json
from collections import Counter
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from bot.cli.batch import add_playbook_option, each_path, open_file, review_path, reviewer_from_env
from bot.cli.main import UsageError
from pipeline.reading import read
from pipeline.review import Reviewer
from schemas.document import Document, File, Rejected
from schemas.review import Review

_ROUTES = {
    "escalate": "to send to Legal",
    "review": "for a lawyer's look",
    "standard": "standard",
    "rejected": "not reviewed",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a PDF, a Word file, a scan, text, an email or a ZIP")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    add_playbook_option(parser)
    parser.add_argument("--report", type=Path, metavar="DIR", help="write a marked-up copy of each file in DIR")
    parser.add_argument("--terms", metavar="FILE", help="the standard terms that a cover page points to")
    parser.epilog = "Exits 1 if a file could not be reviewed, and otherwise 0, whatever it found."


def run(args: argparse.Namespace) -> int:
    reviewer = reviewer_from_env(args.playbook)
    if args.terms:
        reviewer.read = partial(_read_with_terms, _terms(args.terms))
    routes: Counter[str] = Counter()
    for line, copies in each_path(partial(_review, reviewer, bool(args.report)), args.files):
        routes[line["route"]] += 1
        if args.report:
            line["marked_up"] = [str(_save(copy, args.report)) for copy in copies]
        if args.json:
            print(json.dumps(line), flush=True)
        else:
            from bot.cli.report import print_report

            print_report(line)
    if len(args.files) > 1 and not args.json:
        print(
            f"{len(args.files)} files:",
            ", ".join(f"{routes[route]} {words}" for route, words in _ROUTES.items() if routes[route]),
        )
    return 1 if routes["rejected"] else 0


def _review(reviewer: Reviewer, mark_up: bool, path: str) -> tuple[dict[str, Any], list[File]]:
    """The file's line of JSON and its marked-up copies. An email or archive answers with its worst document."""
    reviewed = review_path(reviewer, path)
    line = reviewed[0][1].public() | {"file": path}
    if len(reviewed) > 1:
        line["attachments"] = [review.public() for _, review in reviewed]
    return line, [_marked_up(file, review) for file, review in reviewed if mark_up and review.document]


def _marked_up(file: File, review: Review) -> File:
    from pipeline.outputs.markup import marked_up_copy

    return marked_up_copy(File(Path(file.name).name, file.data), review, as_page=True)


def _save(copy: File, folder: Path) -> Path:
    """Save the copy under a name that is free, since two NDAs may have the same name."""
    name = Path(Path(copy.name).name)
    paths = (folder / (f"{name.stem} ({number}){name.suffix}" if number > 1 else name) for number in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(path for path in paths if not path.exists())
        path.write_bytes(copy.data)
    except OSError as error:
        raise UsageError(f"Can't write to {folder}: {error.strerror}.") from error
    return path


def _terms(path: str) -> Document:
    try:
        return read(open_file(path))
    except Rejected as rejection:
        raise UsageError(f"{path}: {rejection}") from rejection


def _read_with_terms(terms: Document, file: File) -> Document:
    from pipeline.forms import with_terms

    return with_terms(read(file), [terms], [])
