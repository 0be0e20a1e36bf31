"""Where a case stands, for someone who asks: who has it, when it is due, and whether it may be signed."""

from datetime import date

from bot.desk.desk import Desk
from bot.desk.messages import Block, Line, Message, block, bold, clip, line, mention, message
from bot.desk.views import replies, words
from bot.desk.views.snapshot import Snapshot, snapshot
from bot.desk.views.words import dotted
from governance.cases import questions
from governance.policy.kill_switch import is_paused
from governance.record.tables import Case, Question, State

_HEADLINES = {
    State.READING: ("📥", "I am reading it", words.NOT_YET),
    State.OPEN: ("⏳", "With Legal, and not approved", words.NOT_YET),
    State.BOUNCED: ("⚠️", "Not reviewed", "don't sign it"),
    State.CHANGES: ("✏️", "With the counterparty", "don't sign this version"),
    State.REJECTED: ("⛔", "Rejected", "don't sign it"),
    State.WITHDRAWN: ("⚪", "Withdrawn", "don't sign it"),
}


def of_cases(desk: Desk, cases: list[Case], question: str = "") -> Message:
    with desk.store.read() as db:
        views = [(snapshot(desk, db, case, None, "thread"), questions.unanswered(db, case)) for case in cases]
        paused = block(line("⏸️ I am paused, so I read nothing new. Legal can still decide.")) if is_paused(db) else None
    return message(*(_standing(desk, view, asked, question) for view, asked in views), paused)


def _standing(desk: Desk, view: Snapshot, asked: list[Question], question: str) -> Block:
    case = view.case
    return block(
        _headline(view, desk.store.today),
        *_what_next(desk, view),
        *(
            line("Legal has yet to answer ", mention(each.by), "'s question.")
            if each.to == questions.LEGAL
            else line(mention(each.by), " is waiting for an answer from ", mention(case.submitter), ".")
            for each in asked[:3]
        ),
        buttons=[] if case.purged else [replies.ask_legal(case, view.version, question)],
    )


def _headline(view: Snapshot, today: date) -> Line:
    case, name = view.case, words.label(view.case, view.version)
    if case.state == State.SIGNED:
        return words.register_entry(case, "📚 ", linked=False, today=today)
    if case.state == State.APPROVED and (approval := view.last("approved", "cleared")):
        return dotted(words.decided(approval), name, words.party(case), "OK to sign")
    mark, answer, next_step = (
        ("⚠️", "Not with Legal yet", words.NOT_YET) if view.not_with_legal else _HEADLINES[case.state]
    )
    return dotted([f"{mark} ", bold(answer)], name, words.party(case), next_step)


def _what_next(desk: Desk, view: Snapshot) -> list[Line | None]:
    case, decision = view.case, view.decisions[-1] if view.decisions else None
    if case.state == State.OPEN and view.not_with_legal:
        return [line(words.UNREACHED)]
    if case.state == State.OPEN and case.due_at:
        due, is_late = words.when(case.due_at, view.calendar), case.due_at <= desk.store.clock()
        who = [mention(case.claimed_by), " has it. "] if case.claimed_by else ["No lawyer has picked it up yet. "]
        return [line(*who, f"The answer was due {due}, and is late." if is_late else f"The answer is due {due}.")]
    if case.state == State.APPROVED and (approval := view.last("approved", "cleared")):
        return [
            line("The approval is for ", bold(clip(view.version.name, 80) or "that file"), " exactly as it is."),
            line(f"It is waiting for {words.awaited(case)}."),
            words.who_signs(view.signer, approval),
        ]
    if case.state == State.BOUNCED:
        return [line(clip(view.review.reason or "", 400)) if view.review else None]
    decided = [line(*words.decided(decision)[1:], "."), words.reason(decision)] if decision else []
    if case.state == State.CHANGES:
        return [*decided, line("Send the other side the changes in this NDA's thread, and post their answer there.")]
    return decided if case.state == State.REJECTED else []
