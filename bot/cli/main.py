"""The `firstread` command. A command's module is imported only when it runs, which keeps `--help` instant."""

import argparse
import io
import os
import sys
from importlib import import_module
from pathlib import Path

# Each names a module beside this one with `add_arguments(parser)` and `run(args) -> int`.
COMMANDS = {
    "demo": ("demo", "Try the whole bot on a local web page, with no account or setting"),
    "review": ("review", "Read NDAs and say what needs a lawyer"),
    "redline": ("redline", "Write the fixes into a Word file as tracked changes"),
    "compare": ("compare", "Show what changed between two versions"),
    "backtest": ("backtest", "Measure its accuracy on your own past NDAs"),
    "playbook": ("playbook", "Show or check a playbook"),
    "serve": ("serve", "Run the bot in Slack, Teams or both"),
    "doctor": ("doctor", "Check the set-up and say how to fix it"),
    "teams-package": ("teams_package", "Write the app package to upload to Teams"),
    "import": ("import_signed", "Load NDAs that are already signed into the register"),
    "register": ("register", "Export the register as a spreadsheet"),
    "audit": ("audit", "Verify or export the audit log"),
    "record": ("record", "Back up or restore the record, or move it to PostgreSQL"),
}


class UsageError(Exception):
    """The command line or a setting is wrong. The message says how to fix it."""


def main(argv: list[str] | None = None) -> int:
    # The matrices here are small, so a pool of maths threads only costs start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A quote may hold a letter that this terminal's encoding lacks.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    words = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(
        prog="firstread",
        description="A first read of an NDA, in seconds.",
        epilog="New here? Start with: firstread demo",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (module_name, summary) in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            module = import_module(f"bot.cli.{module_name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    args = parser.parse_args(words or ["--help"])

    try:
        if getattr(args, "reads_env_file", True):
            _load_env_file()
        return int(args.run(args))
    except UsageError as error:
        print(f"firstread: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has left. Python would complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _load_env_file() -> None:
    from dotenv import load_dotenv

    path = Path(".env")
    try:
        # UTF-16 with no byte-order mark may decode as UTF-8, and is known only by its zero bytes.
        if path.is_file() and b"\0" in path.read_bytes():
            raise UnicodeError
        load_dotenv(path, encoding="utf-8-sig")
    except OSError as error:
        raise UsageError(f"I can't read the .env file in this folder: {error.strerror}.") from None
    except UnicodeError:
        raise UsageError("The .env file in this folder is not UTF-8 text. Save it again as UTF-8.") from None
