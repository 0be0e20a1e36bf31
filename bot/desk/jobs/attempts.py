"""Try a job until it succeeds or its attempts run out. Failures during a database outage are not counted."""

import logging
import time
from collections.abc import Callable

from bot.desk.desk import Desk
from bot.desk.failures import report
from bot.desk.jobs.backlog import Order
from bot.desk.jobs.catalogue import JOBS
from bot.server import metrics
from governance.record.database import is_outage

log = logging.getLogger("firstread")

_LONGEST_PAUSE, _OUTAGE_PAUSE = 60, 2
_ATTEMPTS_TO_GIVE_UP = 10


def carry_out(desk: Desk, order: Order, pause: Callable[[float], None]) -> None:
    """Run one job. It raises nothing, since DBOS would store and log the error's message, which may quote an NDA."""
    job, started = JOBS[order.name], time.monotonic()
    done = not order.giving_up and _succeeds(desk, order, job.run, job.attempts, pause)
    if not done and job.give_up:
        _succeeds(desk, order, job.give_up, _ATTEMPTS_TO_GIVE_UP, pause)
    seconds, outcome = time.monotonic() - started, "done" if done else "given_up"
    metrics.JOB_SECONDS.labels(order.name, outcome).observe(seconds)
    level = logging.ERROR if not done else logging.DEBUG if job.queue == "timers" else logging.INFO
    facts = {"job": order.name, "line": order.line, "outcome": outcome, "seconds": round(seconds, 3)}
    log.log(level, "A job ended", extra={"facts": facts})


def _succeeds(
    desk: Desk, order: Order, run: Callable[..., None], attempts: int, pause: Callable[[float], None]
) -> bool:
    failures, in_outage = 0, False
    while True:
        try:
            run(desk, *order.args)
            return True
        except Exception as error:
            if not (in_outage and is_outage(error)):
                report(f"The job {order.name}", error, line=order.line)
            in_outage = is_outage(error)
        failures += not in_outage
        if failures >= attempts:
            return False
        pause(_OUTAGE_PAUSE if in_outage else min(2 ** (failures - 1), _LONGEST_PAUSE))
