"""`firstread audit`: verify or export the log, or write Legal's feedback as labels for a backtest."""

import csv
import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Any, TextIO

from bot.cli.setup import with_settings
from bot.server.storage import open_store
from bot.settings import Settings, SetupError
from governance.cases import feedback, lookup
from governance.record import audit
from governance.record.store import Session
from governance.record.tables import AuditEntry
from pipeline.outputs.backtest.labels import Label, label_sheet
from pipeline.outputs.sheets import as_text


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    verify = actions.add_parser("verify", help="check that the log and the record have not been tampered with")
    verify.add_argument("--head", metavar="HASH", help="a hash from a weekly digest, which the log must still hold")
    verify.set_defaults(act=_verify)
    export = actions.add_parser("export", help="write the log as JSON Lines or CSV")
    export.add_argument("--format", choices=("jsonl", "csv"), help="default: csv for a .csv file, or else jsonl")
    export.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    export.add_argument("--case", metavar="NDA-1", help="only this case's entries")
    export.add_argument(
        "--with-text", action="store_true", help="add reasons, file names and reviews, which quote NDAs"
    )
    export.set_defaults(act=_export)
    labels = actions.add_parser("labels", help="save the NDAs that Legal judged, and its findings, for a backtest")
    labels.add_argument("folder", type=Path, metavar="DIR", help="the folder to write them in")
    labels.set_defaults(act=_labels)


@with_settings
def run(args: Namespace, settings: Settings) -> int:
    store = open_store(settings, create=False)
    try:
        with store.read() as db:
            return int(args.act(db, args))
    except BrokenPipeError:
        return 0
    except OSError as error:
        raise SetupError(f"{error.filename}: {error.strerror}.") from error
    finally:
        store.close()


def _verify(db: Session, args: Namespace) -> int:
    result = audit.verify(db, None if args.head is None else args.head.strip().lower())
    if result.problems:
        print("The audit log does NOT verify.", *result.problems[:50], sep="\n")
        return 1
    latest = f" Its latest hash is {result.head}" if result.entries else ""
    print(f"The audit log verifies: {result.entries:,} entries.{latest}")
    return 0


def _export(db: Session, args: Namespace) -> int:
    as_csv = args.format == "csv" or (args.format is None and args.output and args.output.suffix.lower() == ".csv")
    write = _write_csv if as_csv else _write_lines
    if args.output:
        with open(args.output, "w", encoding="utf-8-sig" if as_csv else "utf-8", newline="", opener=_private) as out:
            write(db, args, out)
    else:
        write(db, args, sys.stdout)
    return 0


def _rows(db: Session, args: Namespace) -> Iterator[dict[str, Any]]:
    for entry, text in audit.entries(db, args.case.upper() if args.case else None):
        row = {name: getattr(entry, name) for name in AuditEntry.model_fields}
        yield row | ({"salt": text.salt if text else "", "text": text.body if text else ""} if args.with_text else {})


def _write_lines(db: Session, args: Namespace, out: TextIO) -> None:
    for row in _rows(db, args):
        out.write(json.dumps(row | {"facts": json.loads(row["facts"])}) + "\n")


def _write_csv(db: Session, args: Namespace, out: TextIO) -> None:
    sheet = csv.writer(out)
    sheet.writerow([*AuditEntry.model_fields, *(["salt", "text"] if args.with_text else [])])
    for row in _rows(db, args):
        sheet.writerow(map(as_text, row.values()))


def _labels(db: Session, args: Namespace) -> int:
    args.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    labels = []
    for version_id, rules in feedback.labels(db).items():
        case, version = lookup.case_and_version(db, version_id)
        file, review = lookup.file_of(db, version.file_id), lookup.summary_of(db, version)
        if file and review and not review.unread:
            suffix = "".join(filter(str.isalnum, PurePath(file.name).suffix))[:8] or "file"
            name = f"{case.ref}-v{version.number}.{suffix}"
            write_private(args.folder / name, file.data)
            labels.append(Label(name, frozenset(rules), review.kind))
    write_private(args.folder / "labels.csv", label_sheet(labels))
    print(f"Wrote {len(labels)} labelled NDAs to {args.folder}, with labels.csv for firstread backtest.")
    return 0


def write_private(path: Path, data: bytes) -> None:
    with open(path, "wb", opener=_private) as out:
        out.write(data)


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
