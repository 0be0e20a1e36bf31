"""`firstread compare`: show what changed between two versions, whatever their formats."""

import argparse
import json
import sys

from rich.text import Text

from bot.cli.batch import open_document, reviewer_from_env
from bot.cli.terminal import Terminal, printable
from bot.desk.views.confirmation import place
from pipeline.outputs.compare import compare_versions, with_playbook_view
from schemas.comparison import Change, Comparison
from schemas.document import Document, File, Rejected


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="the earlier version, in any format")
    parser.add_argument("new", metavar="NEW", help="the later version")
    parser.add_argument(
        "--asks", action="store_true", help="redline OLD again, and say which of those changes NEW accepts"
    )
    parser.add_argument("--playbook", metavar="NAME|PATH", help="nda, contract or a file; by default, the bot's own")
    parser.add_argument("--json", action="store_true", help="print the comparison as JSON")


def run(args: argparse.Namespace) -> int:
    opened = []
    for path in (args.old, args.new):
        try:
            opened.append(open_document(path))
        except Rejected as rejection:
            print(printable(f"{path}: {rejection}"), file=sys.stderr)
            return 1
    (old_file, old), (new_file, new) = opened
    comparison = _compare(old_file, old, new_file, new, args)
    if args.json:
        print(
            json.dumps(
                {"old": args.old, "new": args.new, "same_words": comparison.same_words} | comparison.model_dump()
            )
        )
    else:
        _print(comparison)
    return 0


def _compare(old_file: File, old: Document, new_file: File, new: Document, args: argparse.Namespace) -> Comparison:
    """Compare the versions, and add what the playbook says of each change, as the bot does."""
    if not args.asks:
        comparison = compare_versions(old, new, new_file)
        if not comparison.substantive or comparison.relation == "background":
            return comparison
    reviewer = reviewer_from_env(args.playbook)
    earlier = reviewer.review_document(old)
    if args.asks:
        from bot.cli.redline import drafted

        comparison = compare_versions(old, new, new_file, drafted(reviewer, old_file, old, earlier).asks)
    return with_playbook_view(comparison, reviewer.review_document(new), earlier)


def _print(comparison: Comparison) -> None:
    terminal = Terminal()
    if comparison.open_points:
        still = f"Don't sign this version. Still open: {', '.join(comparison.open_points)}"
        terminal.print(still, style="bold red")
    elif comparison.open_points is not None and not comparison.same_words:
        terminal.print("No issues are left. This version can be signed once it is approved", style="bold green")
    terminal.print(_headline(comparison), style="bold green" if comparison.same_words else "bold yellow")
    for doubt in comparison.doubts:
        terminal.print(doubt, 2, "yellow")
    if comparison.awaiting:
        terminal.print(f"I see no signature for {' or for '.join(comparison.awaiting)}", 2, "yellow")
    for ask in comparison.asks:
        terminal.print(ask.in_words(), 2)
    worst_first = sorted(comparison.changes, key=lambda change: (change.kind == "signing", change.tracked is not False))
    for number, change in enumerate(worst_first, 1):
        _print_change(terminal, number, change)
    for comment in comparison.comments:
        terminal.print(f"New comment: {comment}", 2)


def _headline(comparison: Comparison) -> str:
    if comparison.same_words:
        return "Only signatures and their dates changed" if comparison.changes else "No change in the words"
    count, untracked = len(comparison.substantive), len(comparison.untracked)
    changes = f"{count or 'No'} {'other ' * bool(comparison.asks)}change{'s' * (count != 1)}"
    opening = {"signed_copy": "Signed. ", "background": "These look like two different documents. "}
    return opening.get(comparison.relation, "") + changes + (f", {untracked} not tracked" if untracked else "")


def _print_change(terminal: Terminal, number: int, change: Change) -> None:
    tracking = {True: "Tracked", False: "Not tracked", None: "Changed; this file doesn't show whether it was tracked"}[
        change.tracked
    ]
    label = {"signing": "Signature or date", "blank": f"Blank filled in, {tracking.lower()}"}.get(change.kind, tracking)
    where = place(change.section, change.page)
    alarming = change.tracked is False and change.kind != "signing"
    terminal.print(f"{number}. {label}{f' ({where})' if where else ''}", 2, "bold red" if alarming else "bold")
    # The brackets keep it readable where there is no colour.
    words = Text.assemble(
        printable(f"…{change.leading}{' ' * (not change.after)}"),
        (printable(f"[-{change.before}-]") if change.before else "", "red"),
        (printable(f"{{+{change.after}+}}") if change.after else "", "green"),
        printable(f"{change.trailing}…"),
    )
    terminal.print(words, 5)
    if change.view:
        terminal.print(change.view, 5, "red" if change.rules else "")
