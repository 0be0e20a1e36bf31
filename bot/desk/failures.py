"""Log a fault without its message, which may quote an NDA."""

import logging
import secrets
import traceback

from bot.server import metrics
from governance.record.database import is_outage

log = logging.getLogger("firstread")


def report(doing: str, error: BaseException, **facts: str) -> str:
    """Log the error, and return a reference by which an admin can find it in the log."""
    reference, kind = secrets.token_hex(4), type(error).__name__
    metrics.FAULTS.labels(kind).inc()
    if is_outage(error):
        # An outage's message is about the database and quotes no NDA, so it can be logged.
        about = {"cause": str(getattr(error, "orig", error)).partition("\n")[0]}
    else:
        # A platform's own error code is safe, and is usually the whole story.
        about = {"cause": getattr(error, "platform_code", ""), "stack": stack(error)}
    log.error("%s failed with %s", doing, kind, extra={"facts": {"reference": reference, **facts, **about}})
    return reference


def stack(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    return " > ".join(f"{frame.filename}:{frame.lineno}" for frame in frames)
