"""A case's audit entries, in words."""

import json
from datetime import date, datetime
from typing import Any

from bot.desk.messages import Line, Message, block, bold, clip, line, mention, message
from bot.desk.views import words
from governance.policy.business_time import Calendar
from governance.record.tables import AuditEntry, AuditText, Case, Version

PAGE = 30
_ACTS = {
    "case.opened": "opened the case",
    "file.received": "sent file {position} (SHA-256 {sha256:.12})",
    "file.sorted": "filed file {position} as {role}",
    "file.named": "said that file {position} is: {kind}",
    "version.added": "made file {position} version {number}",
    "version.compared": "compared file {position} with the last version (changes: {changes}; untracked: {untracked})",
    "review.held": "left file {position} unread, since the bot was paused",
    "model.asked": "asked {model} at {provider} to be the {role} for file {position}",
    "review.recorded": "read file {position} as {route}, under playbook {playbook_version} and engine {engine_version}",
    "case.routed": "moved the case on, so it is now {state}",
    "case.changes": "requested changes",
    "case.withdrawn": "withdrew it",
    "case.released": "released their claim on it",
    "upload.deleted": "saw that file {position} was deleted from the channel",
    "case.confirmed": "agreed with the clearance",
    "case.signed": "filed the signed copy",
    "case.imported": "imported it as signed",
    "case.reminded": "reminded Legal",
    "case.rescheduled": "reset its due time, since the clock went back",
    "file.made": "made a file to send (SHA-256 {sha256:.12})",
    "case.purged": "purged its files and text",
    "wording.recognised": "found every sentence in approved wording (cases: {cases}; templates: {templates})",
    "spot_check.opened": "sent it for a spot check",
    "lawyer.requested": "asked for a lawyer",
    "details.added": "added the deal's details",
    "file.fetched": "asked for a copy of file {position}",
    "case.completed": "read it again for the register",
    "paper.issued": "had it made on our template",
    "signing.begun": "asked for the signatures on file {position}",
    "signing.handed_on": "gave the signer file {position}, which the other side has signed",
    "signing.reminded": "reminded the signer",
    "signing.reported": "said that they had signed it",
    "signing.ended": "stopped waiting for the signatures",
    "envelope.ordered": "had file {position} sent for signature",
    "note.added": "wrote with file {position}",
    "deadline.set": "gave the deadline {deadline}",
    "message.answered": "wrote to me, and I answered ({asked})",
    "question.asked": "put question {question} to {to}",
    "question.answered": "answered question {question}",
    "question.repeated": "asked question {question} again",
    "asks.chosen": "chose the changes for the redline",
    "redline.taken": "took the redline, as the playbook allows",
    "redline.requested": "asked for a redline",
    "feedback.given": "corrected the findings (wrong: {wrong}; missed: {missed})",
    "post.withheld": "could not post in the thread",
    "expiry.announced": "warned of its expiry",
}
_MACHINE_TEXT = ("review.recorded", "asks.chosen")


def story(
    case: Case,
    version: Version,
    entries: list[tuple[AuditEntry, AuditText | None]],
    page: int,
    calendar: Calendar,
    today: date,
) -> Message:
    more = len(entries) > (page + 1) * PAGE
    shown = entries[page * PAGE : (page + 1) * PAGE]
    return message(
        block(line(bold(f"The story of {case.ref}")), words.register_entry(case, linked=not case.private, today=today)),
        block(*(_entry(entry, text, calendar) for entry, text in shown)),
        block(buttons=[words.button("Later entries", "story", case, version, page + 1)] * more),
    )


def _entry(entry: AuditEntry, text: AuditText | None, calendar: Calendar) -> Line:
    facts: dict[str, Any] = json.loads(entry.facts)
    at = words.when(datetime.fromisoformat(entry.at), calendar)
    subject, _, verb = entry.action.partition(".")
    if subject == "stage":
        sent_to = ", ".join(dict.fromkeys(f"{call['provider']} {call['model']}" for call in facts["calls"]))
        return words.dotted(at, f"the {verb} ran " + (f"on {sent_to}" if sent_to else "on this server"))
    if subject == "envelope" and verb != "ordered":
        return words.dotted(at, f"the envelope was {verb}", f"“{clip(text.body, 200)}”" if text else None)
    plain = {name: (", ".join(fact) or "none") if isinstance(fact, list) else fact for name, fact in facts.items()}
    if "state" in facts:
        plain["state"] = words.STATES[facts["state"]]
    if entry.action in ("file.sorted", "file.named"):
        plain |= {name: facts[name].replace("_", " ") for name in ("role", "kind") if name in facts}
    act = _ACTS.get(entry.action, f"{verb} it").format_map(plain)
    if entry.action == "review.recorded":
        act += f"; findings: {clip(', '.join(dict.fromkeys(facts['rules'])), 300) or 'none'}"
    said = f": “{clip(text.body, 200)}”" if text and entry.action not in _MACHINE_TEXT else ""
    return words.dotted(at, [mention(facts.get("by", entry.actor)), f" {act}{said}"])
