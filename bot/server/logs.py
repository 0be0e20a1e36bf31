"""The server's log: a JSON object a line, with no document's words and no secret."""

import json
import logging
import os
import sys
import threading
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from bot.desk.failures import stack
from bot.server import metrics

# These never quote a document or a request. Of any other library's record, only its source is kept.
_TRUSTED = ("apscheduler", "dbos", "firstread", "pipeline", "uvicorn")
_SECRET_NAMES = ("_TOKEN", "_SECRET", "_KEY", "PASSWORD")
_SHORTEST_SECRET = 6


class JsonLines(logging.Formatter):
    def __init__(self) -> None:
        super().__init__()
        secrets = [value.strip() for name, value in os.environ.items() if name.endswith(_SECRET_NAMES)]
        secrets.append(urlsplit(os.environ.get("FIRSTREAD_DATABASE_URL", "")).password or "")
        self._secrets = [secret for secret in secrets if len(secret) >= _SHORTEST_SECRET]

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": self._message(record),
            **getattr(record, "facts", {}),
        }
        if error := _error_of(record):
            # The error's message is left out, since it may quote an NDA.
            entry |= {"error": type(error).__name__, "stack": stack(error)}
        return json.dumps(entry, default=str)

    def _message(self, record: logging.LogRecord) -> str:
        if record.name.partition(".")[0] not in _TRUSTED:
            return f"Withheld, from {record.filename}:{record.lineno}"
        # A database error goes on to quote its statement.
        message = record.getMessage().partition("\n")[0]
        for secret in self._secrets:
            message = message.replace(secret, "[secret]")
        return message


def _error_of(record: logging.LogRecord) -> BaseException | None:
    """The error behind a log record. The pipeline sets no `exc_info`, since other handlers would print its message."""
    if record.exc_info:
        return record.exc_info[1]
    return sys.exception() if record.name.startswith("pipeline") else None


def _count_fault(record: logging.LogRecord) -> bool:
    if error := _error_of(record):
        metrics.FAULTS.labels(type(error).__name__).inc()
    return True


def handler() -> logging.Handler:
    made = logging.StreamHandler()
    made.setFormatter(JsonLines())
    made.addFilter(_count_fault)
    return made


def configure(level: str) -> None:
    logging.basicConfig(handlers=[handler()], level=logging.WARNING, force=True)
    logging.getLogger("firstread").setLevel(level.upper())
    # APScheduler warns of each run that it skips on a busy machine. The readiness check shows when that matters.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    # With a handler of its own, DBOS does not add its plain one.
    logging.getLogger("dbos").addHandler(logging.NullHandler())
    logging.captureWarnings(True)
    # Python would print these failures with their messages, as it would a failure to write the log.
    logging.raiseExceptions = False
    sys.excepthook = lambda _kind, error, _trace: _uncaught(error)
    threading.excepthook = lambda failure: _uncaught(failure.exc_value)


def _uncaught(error: BaseException | None) -> None:
    logging.getLogger("firstread").critical("An error was not caught", exc_info=error)
