"""`firstread serve`: run the bot in Slack, Teams or both."""

import logging
import os
from argparse import ArgumentParser, Namespace

from bot.cli.setup import with_settings
from bot.settings import Settings, SetupError


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment or a .env file. `firstread doctor` checks them."


@with_settings
def run(_args: Namespace, settings: Settings) -> int:
    from bot.server import logs
    from bot.server.app import serve

    os.umask(0o077)
    logs.configure(settings.log_level)
    status = 0
    try:
        serve(settings)
    except SetupError:
        raise
    except Exception:
        logging.getLogger("firstread").critical("The server failed", exc_info=True)
        status = 1
    # An ordinary exit would wait for the threads of unfinished jobs, which are on record for the next server.
    os._exit(status)
