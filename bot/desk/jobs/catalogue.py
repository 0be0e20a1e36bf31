"""Every job, with its queue and what happens when it keeps failing. Arguments are ids, never text."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.desk import names
from bot.desk.jobs import (
    attachments,
    catch_up,
    delivery,
    envelopes,
    exports,
    learning,
    own_paper,
    playbook_trial,
    reading,
    signatures,
    timers,
    uploads,
)


class Job(NamedTuple):
    queue: str
    run: Callable[..., None]
    attempts: int
    give_up: Callable[..., None] | None = None


# How many jobs of each queue one process runs at once. Reading is bound by the processor, the rest by waiting.
QUEUES = {
    "fetch": 8,
    "read": 2,
    "long": 1,
    "attach": 1,
    "redline": 1,
    "deliver": 12,
    "redraw": 4,
    "refresh": 1,
    "files": 4,
    "signing": 2,
    "timers": 1,
    "history": 1,
    "study": 2,
}
# The queues that an upload passes through on its way to a verdict.
TO_A_VERDICT = ("fetch", "read", "deliver")
# The queues that wait while verdicts are behind, each with the queues that must be empty too.
YIELDING = {"attach": (), "refresh": ("redraw",)}

JOBS = {
    "take_uploads": Job("fetch", uploads.take_uploads, 10, uploads.give_up_on_uploads),
    "issue_paper": Job("fetch", own_paper.issue, 3, own_paper.give_up),
    "look_again": Job("fetch", catch_up.look_again, 8, catch_up.give_up_looking),
    "read": Job("read", reading.read_version, 3, reading.give_up_on_version),
    "mark_up": Job("attach", attachments.mark_up, 2),
    # Long files take turns in a queue of their own, so that no ordinary NDA waits behind them.
    "read_long": Job("long", partial(reading.read_version, may_be_long=True), 3, reading.give_up_on_version),
    "mark_up_long": Job("long", attachments.mark_up, 2),
    # Someone is waiting for a redline, so it does not queue behind the copies that nobody has asked for yet.
    "redline": Job("redline", attachments.redline, 2, attachments.give_up_on_redline),
    # A post that is still unsent after the last attempt is queued again by a later tick.
    "deliver": Job("deliver", delivery.deliver, 8, delivery.give_up),
    "redraw": Job("redraw", delivery.redraw, 8, delivery.give_up),
    "refresh": Job("refresh", delivery.refresh, 3),
    "send_files": Job("files", delivery.send_files, 8, delivery.give_up),
    "learn_wording": Job("study", learning.learn_wording, 3),
    "try_playbook": Job("study", playbook_trial.try_playbook, 2, playbook_trial.give_up_on_trial),
    "export": Job("files", exports.export, 2, exports.give_up),
    "learn_name": Job("history", names.learn, 1),
    "follow_signing": Job("signing", signatures.follow, 5),
    # One attempt only: a later tick tries again, no more often than the signing service allows.
    "advance_envelope": Job("signing", envelopes.advance, 1),
    "void_envelope": Job("signing", envelopes.void, 3),
    "tick": Job("timers", timers.tick, 1),
    "catch_up": Job("history", catch_up.catch_up, 6),
}
