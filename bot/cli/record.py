"""`firstread record`: back the record up, restore it, or move it to PostgreSQL."""

import shutil
import sqlite3
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy.exc import DBAPIError

from bot.cli.setup import with_settings
from bot.server import transfer
from bot.server.storage import MOVED, open_store, require_not_moved
from bot.settings import Settings, SetupError
from governance.record.copying import is_empty
from governance.record.store import Store


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    backup = actions.add_parser("backup", help="write everything to one new file, while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="the backup to write, which must not exist yet")
    backup.set_defaults(act=_back_up)
    restore = actions.add_parser("restore", help="load a backup into the empty database that the settings name")
    restore.add_argument("file", type=Path, metavar="FILE", help="the backup to load")
    restore.set_defaults(act=_restore)
    move = actions.add_parser("move", help="move the SQLite record in FIRSTREAD_DATA_DIR to PostgreSQL")
    move.add_argument("url", nargs="?", metavar="URL", help="postgresql://…; default: FIRSTREAD_DATABASE_URL")
    move.set_defaults(act=_move)


@with_settings
def run(args: Namespace, settings: Settings) -> int:
    try:
        return int(args.act(args, settings))
    except OSError as error:
        raise SetupError(f"{error.filename or 'The copy failed'}: {error.strerror}.") from error
    except DBAPIError as error:
        raise SetupError(f"The copy failed: {str(error.orig).splitlines()[0]}") from error


def _back_up(args: Namespace, settings: Settings) -> int:
    """Write to a temporary file first, so that a failed backup leaves nothing under the given name."""
    if args.file.exists() or not args.file.parent.is_dir():
        raise SetupError(f"{args.file} must be a new file, in a folder that exists.")
    with closing(open_store(settings, create=False)) as store, TemporaryDirectory(dir=args.file.parent) as folder:
        draft = Path(folder, "backup")
        with closing(_open(settings, f"sqlite:///{draft}")) as backup:
            transfer.copy(store, backup)
            status = _report(backup, f"Backed up to {args.file}")
        with closing(sqlite3.connect(draft)) as file:
            # This merges SQLite's write-ahead log into the file, so that the backup is one file.
            file.execute("PRAGMA journal_mode=DELETE")
        draft.rename(args.file)
    return status


def _restore(args: Namespace, settings: Settings) -> int:
    """Restore from a copy of the backup, since opening a backup upgrades its tables."""
    with TemporaryDirectory() as folder:
        copy = shutil.copyfile(args.file, Path(folder, "backup"))
        with closing(_open(settings, f"sqlite:///{copy}")) as backup:
            with backup.read() as db:
                if is_empty(db):
                    raise SetupError(f"{args.file} holds no record.")
            with closing(open_store(settings)) as store:
                transfer.copy(backup, store)
                with store.write() as tx:
                    tx.log("record.restored")
                return _report(store, f"Restored to {store.place}")


def _move(args: Namespace, settings: Settings) -> int:
    url = args.url or settings.database_url
    if not url.startswith(("postgresql://", "postgres://", "postgresql+psycopg://")):
        raise SetupError("Give the new database's address, such as postgresql://firstread@db.example.com/firstread.")
    old_url = "" if settings.database_url.startswith("postgres") else settings.database_url
    with closing(_open(settings, old_url, create=False)) as old, closing(_open(settings, url)) as new:
        require_not_moved(old)
        transfer.require_stopped(old)
        transfer.copy(old, new)
        with old.write() as tx:
            tx.log(MOVED)
        status = _report(new, f"Moved to {new.place}")
        print(f"Start the bot with FIRSTREAD_DATABASE_URL set to it. Then delete {old.place}: a purge won't reach it.")
    return status


def _open(settings: Settings, url: str, create: bool = True) -> Store:
    return open_store(settings.model_copy(update={"database_url": url}), create=create)


def _report(store: Store, done: str) -> int:
    result = transfer.verified(store)
    if result.problems:
        print(f"{done}, but its audit log does NOT verify.", *result.problems[:50], sep="\n")
        return 1
    print(f"{done}. Its audit log verifies: {result.entries:,} entries, ending in {result.head}")
    return 0
