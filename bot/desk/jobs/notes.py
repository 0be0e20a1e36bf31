"""What was said with an upload: it goes on Legal's card, and a deadline in it moves the case up."""

from contextlib import suppress

from bot.desk import outbox
from bot.desk.conversation.details import deadline_in
from bot.desk.desk import Desk
from bot.desk.views import replies
from governance.cases import deadlines, intake
from governance.policy.kill_switch import is_paused
from governance.record.store import Transaction
from governance.record.tables import Case, Version
from pipeline.reading.intake.email_message import is_email, message_of
from pipeline.reading.isolated import Unreadable
from schemas.document import File, Rejected


def in_email(desk: Desk, file: File) -> str:
    with desk.store.read() as db:
        if is_paused(db) or not is_email(file):
            return ""
    with suppress(Rejected, Unreadable):
        return desk.parser.call(message_of, file)
    return ""


def keep(tx: Transaction, case: Case, version: Version, typed: str, emailed: str) -> None:
    """Store the message that came with a file. A deadline in it counts only if the case's own sender wrote it."""
    if typed.strip() or emailed:
        intake.add_note(tx, case, version, typed.strip(), emailed)
    deadline = deadline_in(typed, tx.today) or deadline_in(emailed, tx.today)
    if deadline and version.sender == case.submitter:
        deadlines.set_deadline(tx, case, deadline)


def warn_if_too_soon(tx: Transaction, case: Case) -> None:
    if deadlines.misses_deadline(case, tx.calendar):
        outbox.notify(tx, case, "thread", replies.deadline_noted(case, tx.calendar))
