"""`firstread backtest`: measure the engine on a folder of past NDAs, against Legal's own labels."""

import argparse
import os
from functools import partial
from pathlib import Path

from bot.cli.batch import add_playbook_option, each_path, review_path, reviewer_from_env
from bot.cli.main import UsageError
from pipeline.outputs.backtest.labels import MAX_SHEET_BYTES, Label, LabelError, label_sheet, read_labels
from pipeline.outputs.backtest.pairing import pair_labels
from pipeline.outputs.backtest.report import REPORT_OPENING, html_report
from pipeline.outputs.backtest.summary import printable, text_summary
from pipeline.outputs.backtest.tally import Tally
from pipeline.review import Reviewer
from schemas.playbook import Playbook
from schemas.review import Review

_MOST_NAMED = 5
_HOUSEKEEPING = ("thumbs.db", "desktop.ini")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="past NDAs, as they first arrived")
    parser.add_argument(
        "--labels",
        type=Path,
        metavar="FILE.csv",
        help="the sheet that Legal filled in; without it, a blank one is written",
    )
    add_playbook_option(parser)
    parser.add_argument(
        "--report",
        type=Path,
        default=Path("backtest.html"),
        metavar="FILE",
        help="where to write the report (default: %(default)s)",
    )
    parser.add_argument(
        "--sheet",
        type=Path,
        default=Path("labels.csv"),
        metavar="FILE",
        help="where to write the blank sheet (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    reviewer = reviewer_from_env(args.playbook)
    paths = _documents(args.folder)
    _check_report_path(args.report)
    tally = Tally(reviewer.brief.playbook)
    if args.labels:
        labels, warnings = _labels(args.labels, list(paths), tally.playbook)
    else:
        labels, warnings = {}, []
        _write_sheet(args.sheet, list(paths))
    for name, reviews in zip(paths, each_path(partial(_reviews, reviewer), list(paths.values())), strict=True):
        tally.add(name, reviews, labels.get(name))
    if unread := [result.name for result in tally.results if result.unread]:
        warnings.append(f"Could not be read (flags labelled for them count as missed): {_some(unread)}.")
    if tally.fallbacks:
        warnings.append(f"In {tally.fallbacks} of the reviews a model failed, and the embedded engine took its place.")
    _write(args.report, html_report(tally, warnings).encode(errors="replace"))
    print(text_summary(tally, warnings))
    print(printable(f"Report: {args.report}"))
    if not args.labels:
        print(printable(f"Next: have Legal fill in {args.sheet}, then run this again with --labels {args.sheet}"))
    return 0


def _documents(folder: Path) -> dict[str, str]:
    """Each file's path, by its name within the folder. Hidden files, lock files, sheets and reports are left out."""
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder.")
    documents = {}
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in inside.parts)
        housekeeping = path.suffix.lower() == ".csv" or path.name.lower() in _HOUSEKEEPING
        if path.is_file() and not (hidden or housekeeping or _is_report(path)):
            documents[inside.as_posix()] = str(path)
    if not documents:
        raise UsageError(f"{folder} holds no documents.")
    return documents


def _reviews(reviewer: Reviewer, path: str) -> list[Review]:
    return [review for _, review in review_path(reviewer, path)]


def _labels(path: Path, names: list[str], playbook: Playbook) -> tuple[dict[str, Label], list[str]]:
    try:
        with path.open("rb") as sheet:
            rows = read_labels(sheet.read(MAX_SHEET_BYTES + 1), playbook)
        labels, unpaired = pair_labels(names, rows)
    except OSError as error:
        raise UsageError(f"Can't open {path}: {error.strerror}.") from error
    except LabelError as error:
        raise UsageError(f"{path}: {error}") from error
    not_found = _some([label.file for label in unpaired])
    if not labels and unpaired:
        raise UsageError(printable(f"{path}: none of its files is in the folder. It names {not_found}."))
    if not labels:
        raise UsageError(f"{path}: no row is filled in. Under rules, write the ids that apply, or none.")
    warnings = [f"Labelled but not in the folder, so not scored: {not_found}."] if unpaired else []
    if unlabelled := [name for name in names if name not in labels]:
        warnings.append(f"Not labelled, so not scored (for a clean NDA, write none under rules): {_some(unlabelled)}.")
    return labels, warnings


def _write_sheet(path: Path, names: list[str]) -> None:
    sheet = label_sheet(Label(name) for name in names)
    if path.is_file() and _start_of(path, len(sheet) + 1) != sheet:
        raise UsageError(f"{path} already exists. Score it with --labels {path}, or name a new one with --sheet.")
    _write(path, sheet)


def _check_report_path(path: Path) -> None:
    """Check this before the reviews, which may be slow and may cost money."""
    if path.exists() and not _is_report(path):
        raise UsageError(f"{path} already exists and is not a backtest report. Name another file with --report.")
    if not os.access(path.parent, os.W_OK):
        raise UsageError(f"Can't write in {path.parent}. Name another file with --report.")


def _is_report(path: Path) -> bool:
    return _start_of(path, len(REPORT_OPENING)) == REPORT_OPENING.encode()


def _start_of(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(size)
    except OSError:
        return b""


def _write(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise UsageError(f"Can't write {path}: {error.strerror}.") from error


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more
