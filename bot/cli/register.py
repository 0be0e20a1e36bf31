"""`firstread register`."""

from argparse import ArgumentParser, Namespace
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from bot import platforms
from bot.cli.audit import write_private
from bot.cli.setup import with_settings
from bot.desk import names
from bot.desk.front import Front
from bot.desk.views import sheet
from bot.server.storage import open_store
from bot.settings import Settings, SetupError
from pipeline.outputs.sheets import WRITERS


def add_arguments(parser: ArgumentParser) -> None:
    export = parser.add_subparsers(metavar="ACTION", required=True).add_parser(
        "export", help="write a row for each NDA"
    )
    export.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="a .csv or .xlsx file")
    export.add_argument("--private", action="store_true", help="show private cases in full, not just their numbers")


@with_settings
def run(args: Namespace, settings: Settings) -> int:
    if (write := WRITERS.get(args.output.suffix.lower().removeprefix("."))) is None:
        raise SetupError("Give a file name that ends in .csv or .xlsx.")
    unnamed = set()

    def ask_name(person: str) -> str:
        if not (name := names.ask(_fronts(), person)):
            unnamed.add(person)
        return name

    with closing(open_store(settings, create=False)) as store:
        rows = list(sheet.rows(store, ask_name, args.private))
        try:
            write_private(args.output, write(rows))
        except OSError as error:
            raise SetupError(f"{args.output}: {error.strerror}.") from error
        with store.write("export") as tx:
            tx.log("register.exported", private=args.private)
    print(f"Wrote {len(rows) - 1:,} NDAs to {args.output}.")
    if not args.private and (private := sum(row[sheet.HEADING.index("Private")] == "yes" for row in rows)):
        print(f"Private cases, shown by number alone: {private:,}. Add --private to give them in full.")
    if unnamed:
        print(f"People shown by id, since Slack or Teams did not give a name: {len(unnamed):,}.")
    return 0


@cache
def _fronts() -> dict[str, Front]:
    """Connect to the chat platforms. This is needed only to look up a name that is not in the record."""
    with suppress(SetupError, OSError):
        return {front.name: front for front in (platform.connect().front for platform in platforms.in_use())}
    return {}
