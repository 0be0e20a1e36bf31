"""The steps from the first upload to the kill switch. A step is ticked by what the record shows, not by a click."""

import re

from pydantic import BaseModel

from bot.demo.chat import Chat
from bot.demo.people import LAWYER, SENDER, SIGNER
from bot.demo.samples.sending import SIGNED
from governance.record import audit
from governance.record.store import Session

_AUDIT_COMMAND = re.compile(r"(?i)/(?:nda)?\s*audit\s+(?:nda-?)?(\d+)")


class Step(BaseModel):
    title: str
    how: str
    done: bool
    # Who does it, and with which one of these: a sample to send, a button's action, or words to type.
    user: str
    sample: str = ""
    button: str = ""
    typed: str = ""


def checklist(db: Session, chat: Chat) -> list[Step]:
    entries = [entry for entry, _ in audit.entries(db)]
    logged, cases = {entry.action: entry.case_ref for entry in entries}, {entry.case_ref for entry in entries}
    audits = [_AUDIT_COMMAND.match(post.command) for post in chat.posts() if post.only_for == LAWYER]
    case = logged.get("case.approved") or logged.get("case.opened") or "NDA-1"
    return [
        Step(
            title="Send an NDA",
            how="As Dana, post the risky sample. The verdict comes in its thread, and Legal gets a card.",
            done="review.recorded" in logged,
            user=SENDER,
            sample="risky",
        ),
        Step(
            title="Request changes",
            how="As Lee, choose what to ask for. Dana gets a redline in Word to send back.",
            done="case.changes" in logged,
            user=LAWYER,
            button="changes",
        ),
        Step(
            title="Post their reply",
            how="As Dana, post the returned version. The bot says which of our changes they accepted.",
            done="version.compared" in logged,
            user=SENDER,
            sample="returned",
        ),
        Step(
            title="Approve it",
            how="As Lee, approve the new version. Only now does Dana's verdict turn green.",
            done="case.approved" in logged,
            user=LAWYER,
            button="approve",
        ),
        Step(
            title="Get it signed",
            how="As Morgan, reply with the signed copy. The bot checks it against the approved wording.",
            done="case.signed" in logged,
            user=SIGNER,
            sample=SIGNED,
        ),
        Step(
            title="Read the audit trail",
            how="As Lee, ask who did what and when.",
            # Reading the log leaves no entry in it.
            done=any(asked and f"NDA-{asked[1]}" in cases for asked in audits),
            user=LAWYER,
            typed=f"/nda audit {case}",
        ),
        Step(
            title="Use the kill switch",
            how="As Lee, stop the bot. New NDAs then go to Legal unread, until /nda resume.",
            done="bot.paused" in logged,
            user=LAWYER,
            typed="/nda pause",
        ),
    ]
