"""Phrases and buttons that several views share."""

from datetime import date, datetime
from typing import Literal

from bot.desk.messages import Button, Line, Part, bold, clip, line, link, mention
from bot.settings import chat_people
from governance.cases.lookup import mark_of
from governance.policy.business_time import Calendar
from governance.record.tables import Case, Decision, State, Version

DOT = " · "
NOT_YET = "don't sign or share anything yet"
UNREACHED = "I have not been able to reach Legal, and I keep trying. If it is urgent, tell them yourself."
PURGED = "This case's files and text were purged."
OUTCOMES = {
    "approved": ("🟢", "Approved"),
    "cleared": ("🟢", "Cleared"),
    "confirmed": ("🟢", "Spot check passed"),
    "signed": ("🟢", "Signed copy filed"),
    "changes": ("✏️", "Changes requested"),
    "rejected": ("⛔", "Rejected"),
    "withdrawn": ("⚪", "Withdrawn"),
    "reopened": ("🟠", "Reopened"),
    "overturned": ("🔴", "Clearance overturned"),
}
STATES = {
    State.READING: "being read",
    State.OPEN: "with Legal",
    State.BOUNCED: "not reviewed",
    State.CHANGES: "with the counterparty",
    State.APPROVED: "approved, awaiting signature",
    State.SIGNED: "signed",
    State.REJECTED: "rejected",
    State.WITHDRAWN: "withdrawn",
}


def has_expired(case: Case, today: date | None) -> bool:
    return bool(case.state == State.SIGNED and today and case.expires_on and case.expires_on < today)


def status(case: Case, today: date | None = None) -> str:
    if has_expired(case, today):
        return "expired"
    return f"approved, awaiting {awaited(case)}" if case.state == State.APPROVED and case.awaits else STATES[case.state]


def awaited(case: Case) -> str:
    return {"us": "our signature", "them": "their signature", "": "both signatures"}.get(
        case.awaits or "", "another signature"
    )


def when(moment: datetime, calendar: Calendar) -> str:
    local = moment.astimezone(calendar.zone)
    return f"{local:%a} {local.day} {local:%b %H:%M %Z}"


def day(value: date) -> str:
    return f"{value.day} {value:%b %Y}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def dotted(*groups: Part | list[Part] | None) -> Line:
    """One line of the groups that are not empty, with a dot between each two."""
    parts = [part for group in groups if group for part in (DOT, *(group if isinstance(group, list) else [group]))]
    return line(*parts[1:])


def label(case: Case, version: Version) -> str:
    return case.ref if version.number == 1 else f"{case.ref}, version {version.number}"


def party(case: Case) -> str:
    return clip(case.counterparty, 80)


def decided(decision: Decision) -> list[Part]:
    mark, verb = OUTCOMES[decision.outcome]
    by: list[Part] = [] if decision.outcome == "cleared" else [" by ", mention(decision.by)]
    return [f"{mark} ", bold(verb), *by]


def reason(decision: Decision | None) -> Line | None:
    return line(clip(decision.reason, 1500), quoted=True) if decision and decision.reason else None


def who_signs(signer: str, decision: Decision) -> Line:
    who: list[Part] = [mention(decision.by), " or someone they name"]
    if people := chat_people(signer):
        who = [mention(min(people, key=lambda person: person.partition(":")[0] != decision.by.partition(":")[0]))]
    elif signer:
        who = [bold(clip(signer, 150))]
    elif decision.outcome == "cleared":
        who = ["someone who is authorised to sign for us"]
    return line("Who signs: ", *who, ". Post the signed copy in this thread.")


def register_entry(case: Case, lead: str = "", linked: bool = True, today: date | None = None) -> Line:
    return dotted(
        [lead, link(case.ref, case.link if linked else "")],
        party(case),
        "not an NDA" if case.kind == "other" else None,
        status(case, today),
        f"term {clip(case.term, 80)}" if case.term else None,
        f"expiry {day(case.expires_on)}" if case.expires_on else None,
        _duty(case) if case.state == State.SIGNED else None,
        "private" if case.private else None,
    )


def _duty(case: Case) -> str | None:
    if case.binds_for_ever:
        return "binds with no end date"
    return f"binds until {day(case.binds_until)}" if case.binds_until and case.binds_until != case.expires_on else None


def button(
    label: str,
    action: str,
    case: Case,
    version: Version,
    extra: str | int = "",
    style: Literal["plain", "primary", "danger"] = "plain",
    confirm: str | None = None,
) -> Button:
    """A button carries a reference to its version, and none of the NDA's words."""
    value = f"{case.ref} {version.position}:{mark_of(case, version)} {extra}".strip()
    return Button(label=label, action=action, value=value, style=style, confirm=confirm)
