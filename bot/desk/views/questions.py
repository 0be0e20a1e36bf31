"""Questions between the business and Legal, and their answers."""

from bot.desk.front import Request
from bot.desk.messages import APPROVERS, Field, Form, Line, Message, block, bold, clip, line, mention, message
from bot.desk.views import replies
from bot.desk.views.words import button
from governance.cases.questions import LEGAL, LONGEST
from governance.record.tables import Case, Question, Version


def form(request: Request, title: str, label: str, hint: str, initial: str = "") -> Form:
    field = Field(name="text", label=label, kind="paragraph", initial=initial, hint=hint)
    return Form(title=title, submit="Send", action=request.action, value=request.value, fields=[field])


def asked(case: Case, version: Version, question: Question, again: bool = False) -> Message:
    to_legal = question.to == LEGAL
    whom = mention((case.claimed_by or APPROVERS) if to_legal else case.submitter)
    verb = "is still waiting for an answer" if again else "asks"
    return message(
        block(
            line("❓ ", whom, ": ", mention(question.by), f" {verb} about {replies.named(case)}"),
            _said(question.text),
            None if to_legal else line("Reply in this thread, or use the button."),
            buttons=[button("Answer", "answer", case, version, question.id, style="primary")],
        )
    )


def passed_on(case: Case, question: Question) -> Message:
    whom = "Legal" if question.to == LEGAL else "the sender"
    return message(
        block(
            line(f"I have sent this question on {case.ref} to {whom}. I will post the answer here."),
            _said(question.text),
        )
    )


def answered(case: Case, question: Question) -> Message:
    assert question.answered_by
    heading = line(
        "💬 ", mention(question.answered_by), " ", bold("answers"), " ", mention(question.by), f" on {case.ref}"
    )
    return message(
        block(heading, _said(question.answer)), block(line(f"The question: {clip(question.text, 300)}"), small=True)
    )


def _said(text: str) -> Line:
    return line(clip(text, LONGEST), quoted=True)
