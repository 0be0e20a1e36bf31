"""Answers to what people type."""

from datetime import date

from bot.desk.conversation.intents import LINK, Intent
from bot.desk.messages import Block, Button, Line, Message, block, bold, clip, line, message, say
from bot.desk.views import words
from bot.desk.views.confirmation import place
from bot.desk.views.words import button, dotted
from governance.cases.deadlines import misses_deadline
from governance.policy.business_time import Calendar
from governance.record.tables import Case, State, Version
from schemas.handoffs import Clause
from schemas.review import Review

# A button carries up to this many characters of the message that it answers.
_CARRIED = 400
_LABELS = {
    Intent.STATUS: "Where does it stand?",
    Intent.SIGN: "May it be signed?",
    Intent.ALLOWS: "What does it say?",
    Intent.LOOKUP: "Do we have an NDA?",
    Intent.LIST: "List NDAs",
    Intent.WITHDRAW: "Withdraw it",
    Intent.PAPER: "Get our own NDA",
    Intent.LAWYER: "Ask Legal",
    Intent.DEADLINE: "Give a deadline",
    Intent.FILE: "Send in an NDA",
    Intent.HELP: "What can you do?",
}


def named(case: Case) -> str:
    return f"{case.ref} ({words.party(case)})" if case.counterparty else case.ref


def did_you_mean(meanings: list[Intent], text: str) -> Message:
    buttons = [Button(label=_LABELS[each], action="meant", value=f"{each} {clip(text, _CARRIED)}") for each in meanings]
    return say("I am not sure what you need. Is it one of these?", buttons=buttons)


def ask_legal(case: Case, version: Version, question: str = "") -> Button:
    return button("Ask Legal", "ask", case, version, clip(question, _CARRIED))


def quotes(
    case: Case, version: Version, review: Review | None, found: list[Clause], question: str, today: date, paused: bool
) -> Message:
    if found:
        lead = f"These clauses of {named(case)} seem relevant, and there may be others."
    elif review:
        lead = f"I found no clause on that in {named(case)}, and I may have missed one."
    else:
        lead = "I am paused, so I quote nothing." if paused else f"I can't quote from {named(case)}."
    return message(
        block(line(bold("Only Legal can say what it allows."), f" {lead}")),
        *(block(*_quoted(clause, review)) for clause in found if review),
        block(_whether_it_binds(case, today), buttons=[] if case.purged else [ask_legal(case, version, question)]),
    )


def _quoted(clause: Clause, review: Review) -> list[Line | None]:
    """Quote a clause. A list item is shown after its lead-in, which may reverse its meaning."""
    clauses = review.handoffs.clause_map.clauses if review.handoffs.clause_map else []
    lead_in = [each for each in clauses if each.id == clause.lead_in]
    page = review.document.page_at(clause.start) if review.document else None
    where = place(clause.section, page)
    passages = (line(f"“{clip(each.text, 1000)}”", quoted=True) for each in [*lead_in, clause])
    return [line(bold(where)) if where else None, *passages]


def _whether_it_binds(case: Case, today: date) -> Line:
    status = words.status(case, today)
    if case.state != State.SIGNED:
        return line(f"{case.ref} is {status}. ", bold("It is not signed, so don't share anything yet."))
    if words.has_expired(case, today):
        return line(f"{case.ref} has expired. ", bold("It covers nothing new that you share."))
    return line(f"{case.ref} is {status}.")


def offer_to_withdraw(case: Case, version: Version) -> Block:
    withdraw = button("Withdraw", "withdraw", case, version, style="danger")
    return block(line(f"Shall I withdraw {named(case)}? Legal would stop work on it."), buttons=[withdraw])


def offer_a_deadline(case: Case, version: Version, calendar: Calendar) -> Block:
    due = f"Legal's answer is due {words.when(case.due_at, calendar)}" if case.due_at else None
    return block(
        dotted(named(case), due, "tell me your deadline, and I will ask Legal to answer sooner"),
        buttons=[button("Add purpose or deadline", "details", case, version)],
    )


def deadline_noted(case: Case, calendar: Calendar) -> Message:
    assert case.deadline
    needed, due = words.day(case.deadline), words.when(case.due_at, calendar) if case.due_at else ""
    if misses_deadline(case, calendar):
        return say(
            "⚠️ ",
            bold(f"Your deadline of {needed} can't be met."),
            f" Legal's answer on {case.ref} can't be due before {due}. If that is too late, talk to them yourself.",
        )
    return say(
        f"I have told Legal that you need {case.ref} by {needed}.", f" Their answer is due {due}." if due else ""
    )


def deadline_passed(case: Case) -> Message:
    assert case.deadline
    return say(
        "⚠️ ",
        bold(f"Legal's answer on {case.ref} is late"),
        f", and you need it by {words.day(case.deadline)}. I have reminded them. Don't sign it meanwhile.",
    )


def send_the_file(text: str, in_thread: bool) -> Message:
    where = "in this thread" if in_thread else "in the intake channel, or send it to me directly"
    lead = "I don't open links. Download it, and upload" if LINK.search(text) else "To have it read, upload"
    return say(f"{lead} the file itself {where}. Word, PDF, a scan or the email that it came in will do.")
