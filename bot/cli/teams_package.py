"""`firstread teams-package`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from urllib.parse import urlsplit

from bot.cli.main import UsageError
from bot.cli.setup import with_settings
from bot.settings import Settings, load


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "website", type=_https, help="a page of yours about the bot, which Teams links to for its terms and privacy"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("firstread-teams.zip"),
        metavar="FILE",
        help="where to write it (default: %(default)s)",
    )
    parser.epilog = "Needs TEAMS_CLIENT_ID. The package holds no secret."


def _https(given: str) -> str:
    if not (given.startswith("https://") and urlsplit(given).hostname):
        raise ArgumentTypeError("give an address that starts with https://")
    return given


@with_settings
def run(args: Namespace, _settings: Settings) -> int:
    from bot.teams.package import package
    from bot.teams.settings import Registration

    try:
        args.output.write_bytes(package(str(load(Registration).client_id), args.website))
    except OSError as error:
        raise UsageError(f"I can't write {args.output}: {error.strerror}.") from error
    print(f"Wrote {args.output}. Upload it in the Teams admin center, under Teams apps > Manage apps.")
    return 0
