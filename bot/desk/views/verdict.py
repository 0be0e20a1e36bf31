"""The verdict in the submitter's thread. Its first line gives the answer and the next step."""

from bot.desk.messages import Button, Line, Message, block, bold, clip, line, message
from bot.desk.views import findings, words
from bot.desk.views.snapshot import Snapshot
from bot.desk.views.words import NOT_YET, button, dotted
from governance.cases.own_paper import stands_on_template
from governance.record.tables import State

SHOWN = 4
_ROUTES = {
    "escalate": ("🔴 ", "Sent to Legal", NOT_YET),
    "review": ("🟠 ", "With Legal for review", NOT_YET),
    "standard": ("🔵 ", "Looks standard", "wait for Legal to confirm before you sign"),
}
_MEANINGS = {
    "escalate": "It has serious issues, so I have alerted Legal. Expect changes.",
    "review": "It needs a lawyer's check, and is in Legal's queue. You don't need to do anything yet.",
}
NEXT_STEPS = {
    State.APPROVED: "OK to sign",
    State.CHANGES: "don't sign this version",
    State.REJECTED: "don't sign it",
}


def verdict(view: Snapshot) -> Message:
    case, version = view.case, view.version
    if case.purged:
        return message(block(headline(view)), block(line(words.PURGED), small=True))
    if version.route == "rejected" and (view.superseded or case.state == State.BOUNCED):
        return _bounced(view)
    waiting = case.state == State.OPEN and case.due_at and not (view.superseded or view.not_with_legal)
    due = f"Legal's answer is due {words.when(case.due_at, view.calendar)}" if waiting and case.due_at else None
    return message(
        block(
            headline(view),
            line(words.UNREACHED) if view.not_with_legal else _what_its_colour_means(view),
            *findings.about(view),
            _what_to_post(view),
        ),
        *findings.what_changed(view.comparison),
        *([] if stands_on_template(case, version) else findings.top_findings(view, SHOWN, for_legal=False)),
        block(buttons=[] if view.superseded else _buttons(view)),
        block(dotted(due, "A first read, not legal advice" if view.review else None), small=True)
        if due or view.review
        else None,
    )


def headline(view: Snapshot) -> Line:
    case, name = view.case, words.label(view.case, view.version)
    if view.superseded:
        return dotted(["⚪ ", bold("Replaced by a newer version")], name, "don't sign this one")
    if view.not_with_legal:
        return dotted(["⚠️ ", bold("Not with Legal yet")], name, NOT_YET)
    if view.self_served:
        return dotted(["✏️ ", bold("Send them the redline")], name, NEXT_STEPS[State.CHANGES])
    decision = view.last(*words.OUTCOMES.keys() - {"confirmed"})
    if decision and case.state not in (State.OPEN, State.READING):
        own_edit = view.version.role == "legal_edit" and case.state == State.CHANGES
        return dotted(
            words.decided(decision),
            name,
            "send them Legal's edit" if own_edit else NEXT_STEPS.get(case.state),
        )
    if view.review is None:
        return dotted(["📥 ", bold("Received")], name, f"Legal has it; {NOT_YET}")
    if view.review.unread or view.review.route == "rejected":
        return dotted(["🟠 ", bold("Sent to Legal unread")], name, NOT_YET)
    doubted = view.review.route == "standard" and (decision or case.needs_lawyer)
    mark, answer, next_step = _ROUTES["review" if doubted else view.review.route]
    if view.comparison and view.comparison.open_points:
        still_open = f"{words.count(len(view.comparison.open_points), 'point')} still open, and with Legal"
        return dotted([mark, bold("Don't sign this version")], name, still_open)
    if view.comparison and view.comparison.open_points is not None:
        return dotted([mark, bold("No issues are left")], name, "you can sign once Legal confirms")
    return dotted([mark, bold(answer)], name, next_step)


def _what_its_colour_means(view: Snapshot) -> Line | None:
    review = view.review
    if view.may_take_redline:
        return line(
            "You don't have to wait: Legal lets you ask for these fixes yourself. Click ",
            bold("Redline"),
            " for the file to send.",
        )
    is_first_read = view.case.state == State.OPEN and not (view.superseded or view.comparison or view.decisions)
    if review and is_first_read and review.route in _MEANINGS and not (review.unread or review.missing_terms):
        return line(_MEANINGS[review.route])
    return None


def _what_to_post(view: Snapshot) -> Line | None:
    if view.review and view.review.missing_terms and view.case.state == State.OPEN and not view.superseded:
        return line(bold("Post the terms in this thread"), ", and I will read them with this cover page.")
    if view.case.state == State.APPROVED and view.case.awaits and not view.superseded:
        return line(bold(f"Waiting for {words.awaited(view.case)}."), " Post the fully signed copy in this thread.")
    approval = view.last("approved", "cleared")
    may_sign = view.case.state == State.APPROVED and not view.superseded
    return words.who_signs(view.signer, approval) if approval and may_sign else None


def _bounced(view: Snapshot) -> Message:
    reason = view.review.reason if view.review else None
    return message(
        block(
            dotted(["⚠️ ", bold("Not reviewed")], clip(view.version.name, 80)),
            line(clip(reason or "Send it again.", 400)),
            buttons=[] if view.superseded else [button("Ask a lawyer anyway", "lawyer", view.case, view.version)],
        )
    )


def _buttons(view: Snapshot) -> list[Button]:
    case, review, version = view.case, view.review, view.version
    is_open = case.state == State.OPEN
    found = review.firm_findings() if review and not review.unread else []
    waved_through = (case.cleared and case.state == State.APPROVED) or (
        is_open and review and review.route == "standard"
    )
    offered = [
        (view.may_take_redline, button("Redline", "redline", case, version)),
        (len(found) > SHOWN, button("All findings", "findings", case, version)),
        (findings.has_more_changes(view.comparison), button("All changes", "differences", case, version)),
        (is_open, button("Add purpose or deadline", "details", case, version)),
        (waved_through and not case.needs_lawyer, button("Ask a lawyer anyway", "lawyer", case, version)),
        (
            case.state in (State.OPEN, State.CHANGES, State.APPROVED),
            button("Withdraw", "withdraw", case, version, confirm=f"Withdraw {case.ref}? Legal will stop work on it."),
        ),
    ]
    return [each for applies, each in offered if applies]
