"""A case's audit trail, in words."""

import json
from datetime import date, datetime
from itertools import groupby
from typing import Any, NamedTuple

from bot.desk.messages import Message, Part, block, bold, clip, line, mention, message
from bot.desk.views import words
from governance.policy.business_time import Calendar
from governance.record.tables import AuditEntry, AuditText, Case, Version
from schemas.playbook import Playbook

PAGE = 30
_ACTS = {
    "case.opened": "opened the case",
    "file.received": "sent file {position} (SHA-256 {sha256:.12})",
    "file.sorted": "took file {position} for {role}",
    "file.named": "said that file {position} is {kind}",
    "version.added": "numbered file {position} as version {number}",
    "version.compared": "compared file {position} with the last version (changes: {changes}; untracked: {untracked})",
    "review.held": "left file {position} unread, since the bot was paused",
    "model.asked": "asked {model} at {provider} to be the {role} for file {position}",
    "review.recorded": "{outcome}, under playbook {playbook_version} and engine {engine_version}",
    "case.routed": "set the status to “{state}”",
    "case.changes": "requested changes",
    "case.withdrawn": "withdrew it",
    "case.released": "released their claim on it",
    "upload.deleted": "saw that file {position} was deleted from the channel",
    "case.confirmed": "agreed with the bot's approval, in a spot check",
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
    "paper.issued": "had our template filled in",
    "signing.begun": "asked for the signatures on file {position}",
    "signing.handed_on": "gave the signer file {position}, which the other side has signed",
    "signing.reminded": "reminded the signer",
    "signing.reported": "said that they had signed it",
    "signing.ended": "stopped waiting for the signatures",
    "envelope.ordered": "had file {position} sent for signature",
    "note.added": "wrote a note with file {position}",
    "deadline.set": "gave the deadline {deadline}",
    "message.answered": "wrote to the bot, and got an answer ({asked})",
    "question.asked": "asked {to} question {question}",
    "question.answered": "answered question {question}",
    "question.repeated": "asked question {question} again",
    "asks.chosen": "chose the changes for the redline",
    "redline.taken": "took the redline, as the playbook allows",
    "redline.requested": "asked for a redline",
    "feedback.given": "corrected the findings (wrong: {wrong}; missed: {missed})",
    "post.withheld": "could not post in the thread",
    "expiry.announced": "warned of its expiry",
}
_OUTCOMES = {
    "escalate": "read file {position} and escalated it",
    "review": "read file {position} and sent it for review",
    "standard": "read file {position} and found it standard",
    "rejected": "could not review file {position}",
}
_KINDS_OF_FILE = {
    "revision": "the other side's revision",
    "legal_edit": "Legal's edit",
    "signed": "the signed copy",
    "signed_copy": "the signed copy",
    "half_signed": "a copy that not everyone has signed",
    "terms": "the terms that the cover page points to",
    "with_terms": "the cover page with its terms",
    "separate": "a different NDA",
    "unsorted": "a file whose purpose is not yet known",
}
_ASKED = {"legal": "Legal", "sender": "the sender"}
# The text of these entries is JSON, which is no use to a reader.
_MACHINE_TEXT = ("review.recorded", "asks.chosen")

Entry = tuple[AuditEntry, AuditText | None]


class Event(NamedTuple):
    at: datetime
    what: list[Part]


def story(
    case: Case, version: Version, entries: list[Entry], page: int, calendar: Calendar, today: date, playbook: Playbook
) -> Message:
    events = _events(entries, calendar, {rule.id: rule.title for rule in playbook.rules + playbook.checks})
    more = len(events) > (page + 1) * PAGE
    days = groupby(
        events[page * PAGE : (page + 1) * PAGE], lambda each: f"{each.at:%a} {words.day(each.at)} ({each.at:%Z})"
    )
    return message(
        block(
            line(bold(f"Audit trail of {case.ref}")), words.register_entry(case, linked=not case.private, today=today)
        ),
        *(
            block(line(bold(day)), *(words.dotted(f"{each.at:%H:%M}", each.what) for each in of_the_day))
            for day, of_the_day in days
        ),
        block(buttons=[words.button("Later entries", "story", case, version, page + 1)] * more),
    )


def _events(entries: list[Entry], calendar: Calendar, titles: dict[str, str]) -> list[Event]:
    """An event for each entry. Roles that ran one after another on this server share one."""

    def at(entry: AuditEntry) -> datetime:
        return datetime.fromisoformat(entry.at).astimezone(calendar.zone)

    events = []
    for ran_here, group in groupby(entries, lambda each: _is_a_local_stage(each[0])):
        run = list(group)
        if ran_here:
            *first, last = (entry.action.removeprefix("stage.") for entry, _ in run)
            roles = f"{', '.join(first)} and {last}" if first else last
            events.append(Event(at(run[0][0]), [f"the {roles} ran on this server"]))
        else:
            events += [Event(at(entry), _what_happened(entry, text, titles)) for entry, text in run]
    return events


def _is_a_local_stage(entry: AuditEntry) -> bool:
    return entry.action.startswith("stage.") and not json.loads(entry.facts)["calls"]


def _what_happened(entry: AuditEntry, text: AuditText | None, titles: dict[str, str]) -> list[Part]:
    facts: dict[str, Any] = json.loads(entry.facts)
    subject, _, verb = entry.action.partition(".")
    if subject == "stage":
        sent_to = ", ".join(dict.fromkeys(f"{call['provider']} {call['model']}" for call in facts["calls"]))
        return [f"the {verb} ran on {sent_to}"]
    said = f": “{clip(text.body, 200)}”" if text and entry.action not in _MACHINE_TEXT else ""
    if subject == "envelope" and verb != "ordered":
        return [f"the envelope was {verb}{said}"]
    plain = {name: _in_words(entry.action, name, fact, titles) for name, fact in facts.items()}
    if entry.action == "review.recorded":
        plain["outcome"] = _OUTCOMES[facts["route"]].format_map(facts)
        said = f". Findings: {clip(plain['rules'], 300)}" * (facts["route"] != "rejected")
    return [mention(facts.get("by", entry.actor)), f" {_ACTS.get(entry.action, f'{verb} it').format_map(plain)}{said}"]


def _in_words(action: str, name: str, fact: Any, titles: dict[str, str]) -> Any:
    if isinstance(fact, list):
        named = (
            titles.get(each, each.replace("_", " ")) if name in ("rules", "wrong", "missed") else each for each in fact
        )
        return ", ".join(dict.fromkeys(named)) or "none"
    if name == "state":
        return words.STATES[fact]
    if action in ("file.sorted", "file.named") and name in ("role", "kind"):
        return _KINDS_OF_FILE.get(fact, fact)
    return _ASKED.get(fact, fact) if name == "to" else fact
