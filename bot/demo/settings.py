"""The demo's own settings and folder. Nothing here comes from a real installation."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tzlocal import get_localzone

from bot.demo.people import PLATFORM, SIGNER
from bot.settings import Settings, SetupError

COMPANY = "Initech, Inc."
_COMPANY_FILE = "demo-company.txt"


@contextmanager
def demo_folder(named: Path | None) -> Iterator[Path]:
    """The folder for the demo's record: the named one, or a temporary one that is removed afterwards."""
    with ExitStack() as stack:
        folder = named or stack.enter_context(TemporaryDirectory(prefix="firstread-demo-", ignore_cleanup_errors=True))
        folder = Path(folder).expanduser().resolve()
        try:
            if (folder / "firstread.db").exists():
                raise SetupError(f"{folder} holds a real installation's record. Name another folder for the demo.")
            folder.mkdir(parents=True, exist_ok=True)
            fcntl.flock(stack.enter_context((folder / "demo.lock").open("w")), fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SetupError(f"Another demo is using {folder}. Stop it, or name another folder.") from None
        except OSError as error:
            raise SetupError(f"I can't keep the demo's record in {folder}: {error.strerror}.") from None
        yield folder


def demo_settings(folder: Path, port: int) -> Settings:
    """The demo's settings. This also clears the environment's, which could name a model provider or DocuSign."""
    for name in [name for name in os.environ if name.upper().startswith(("FIRSTREAD_", "DBOS_"))]:
        del os.environ[name]
    chosen = folder / _COMPANY_FILE
    return Settings(
        company=chosen.read_text(encoding="utf-8") if chosen.exists() else COMPANY,
        data_dir=folder,
        database_url=f"sqlite:///{folder / 'demo.db'}",
        port=port,
        time_zone=get_localzone(),
        signer=f"{PLATFORM}:{SIGNER}",
    )


def set_company(settings: Settings, company: str) -> None:
    settings.company = " ".join("".join(filter(str.isprintable, company)).split())
    (settings.data_dir / _COMPANY_FILE).write_text(settings.company, encoding="utf-8")
