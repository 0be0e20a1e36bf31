"""Legal's card. Its state decides which buttons it has."""

from bot.desk.messages import APPROVERS, Button, Line, Message, Part, block, bold, clip, line, link, mention, message
from bot.desk.views import findings, words
from bot.desk.views.confirmation import confirmation, has_confirmation
from bot.desk.views.snapshot import Snapshot
from bot.desk.views.words import button, dotted
from governance.cases.decisions import is_self_served
from governance.policy.business_time import Calendar
from governance.record.tables import Case, State, Version
from schemas.review import Review

SHOWN = 6
_ROUTES = {"escalate": ("🔴", "escalated"), "review": ("🟠", "for review"), "standard": ("🔵", "looks standard")}


def card(view: Snapshot) -> Message:
    case, version = view.case, view.version
    if case.purged:
        return message(block(*_heading(view)), block(line(words.PURGED), small=True))
    notify = view.review and view.review.route == "escalate" and case.state == State.OPEN and not view.superseded
    ask = button("Ask the sender", "ask_sender", case, version)
    missed = [flag.rule.replace("_", " ") for flag in view.flags if flag.feedback == "missed"]
    return message(
        block(*_heading(view), *findings.about(view)),
        block(*_situation(view), line(mention(APPROVERS), ", this one has serious issues.") if notify else None),
        *findings.what_changed(view.comparison),
        *findings.top_findings(view, SHOWN, for_legal=True),
        *(confirmation(view.review) if view.review and _awaits_confirmation(view) else []),
        block(line(bold("Added by Legal:"), " " + ", ".join(missed))) if missed else None,
        block(buttons=[] if view.superseded else decision_buttons(case, version, view.review)),
        block(buttons=[] if view.superseded else [*_other_buttons(view), ask]),
        block(
            dotted(
                link("Open the thread", case.link) if case.link and not case.private else None,
                "private: only the approvers and its sender know of it" if case.private else None,
                f"playbook version {view.review.playbook_version}" if view.review else "not read",
            ),
            small=True,
        ),
    )


def key_terms(view: Snapshot) -> Message:
    heading = block(dotted(bold(words.label(view.case, view.version)), words.party(view.case)))
    return message(heading, *(confirmation(view.review, in_full=True) if view.review else []))


def _awaits_confirmation(view: Snapshot) -> bool:
    is_waiting = (view.case.state == State.OPEN or view.case.spot_check) and not view.superseded
    return is_waiting and view.review is not None and not view.review.findings


def summary(case: Case, version: Version, review: Review | None, calendar: Calendar) -> Line:
    """One line on a case that is waiting for Legal."""
    mark, route = ("🟠", "unread") if review is None or review.unread else _ROUTES.get(review.route, ("🟠", "unread"))
    if case.spot_check:
        mark, route = "🔍", "spot check"
    return dotted(
        [f"{mark} ", bold(words.label(case, version))],
        words.party(case),
        route,
        ["from ", mention(case.submitter)],
        f"due {words.when(case.due_at, calendar)}" if case.due_at else None,
        ["claimed by ", mention(case.claimed_by)] if case.claimed_by else None,
    )


def _heading(view: Snapshot) -> list[Line | None]:
    case = view.case
    about: list[Part | list[Part]] = [
        words.label(case, view.version),
        words.party(case),
        ["from ", mention(case.submitter)],
    ]
    if view.superseded:
        own = [each for each in view.decisions if each.position == view.version.position]
        earlier = line("Before that: ", *words.decided(own[-1])[1:]) if own else None
        return [dotted(["⚪ ", bold("Replaced by a newer version")], *about), earlier]
    if view.self_served:
        return [dotted(["✏️ ", bold("With the counterparty")], *about)]
    decision = view.decisions[-1] if view.decisions else None
    if decision is None or case.state == State.OPEN or case.spot_check:
        history = line(*words.decided(decision)[1:]) if decision and not case.spot_check else None
        return [summary(case, view.version, view.review, view.calendar), history, words.reason(decision)]
    return [dotted(words.decided(decision), *about, words.when(decision.at, view.calendar)), words.reason(decision)]


def _situation(view: Snapshot) -> list[Line | None]:
    case, version = view.case, view.version
    return [
        line("⏸️ Not read: the bot was paused. The file is under this card.") if version.held else None,
        line("I approved this NDA myself. Please check the clauses under this card.") if case.spot_check else None,
        line("⚠️ The sender's thread is closed to me or shared with outsiders. Tell the sender yourself.")
        if view.cut_off
        else None,
        line("⚠️ This NDA has already been signed.") if case.due_at and view.last("signed") else None,
        line("This version is ", mention(version.sender), "'s own edit.") if version.role == "legal_edit" else None,
        line("The sender has taken the redline, as the playbook allows. No answer is due.")
        if view.self_served
        else None,
        line(mention(version.sender), f" wrote: “{clip(version.note, 600)}”") if version.note else None,
        line(f"✍️ Waiting for {words.awaited(case)}.") if case.state == State.APPROVED and not view.superseded else None,
        line(bold("The email says:"), f" “{clip(version.email, 600)}”") if version.email else None,
        line(bold("Purpose:"), " " + clip(case.purpose, 500)) if case.purpose else None,
        line(bold("Needed by:"), " " + words.day(case.deadline)) if case.deadline else None,
    ]


def decision_buttons(case: Case, version: Version, review: Review | None) -> list[Button]:
    claim = button("Release", "release", case, version) if case.claimed_by else button("Claim", "claim", case, version)
    if case.spot_check:
        agree = button("Agree", "confirm", case, version, style="primary")
        return [agree, button("Overturn", "reopen", case, version, style="danger"), claim]
    if case.state == State.OPEN or is_self_served(case, version):
        return [
            button("Approve as is", "approve", case, version, style="primary", confirm=_warning(review)),
            button("Request changes", "changes", case, version),
            button("Reject", "reject", case, version, style="danger"),
            *([claim] if case.due_at else []),
        ]
    return [] if case.state in (State.READING, State.BOUNCED) else [button("Reopen", "reopen", case, version)]


def _warning(review: Review | None) -> str | None:
    if review is None or review.unread or review.route == "rejected":
        return "I did not read this file. Approve it on your own reading?"
    serious = [each.title for each in review.findings if each.severity == "hard" or each.rule == "unread_content"]
    return f"Approve it despite: {clip(', '.join(dict.fromkeys(serious)), 200)}?" if serious else None


def _other_buttons(view: Snapshot) -> list[Button]:
    case, review, version = view.case, view.review, view.version
    if review is None or review.unread or review.route == "rejected":
        return []
    offered = [
        (len(review.firm_findings()) > SHOWN, button("All findings", "findings", case, version)),
        (findings.has_more_changes(view.comparison), button("All changes", "differences", case, version)),
        (review.findings and case.state == State.OPEN, button("Draft redline", "draft", case, version)),
        (has_confirmation(review), button("Key terms", "key_terms", case, version)),
        (True, button("Correct the findings", "feedback", case, version)),
    ]
    return [each for applies, each in offered if applies]
