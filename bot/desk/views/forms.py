"""The forms that buttons open. Each is sent back under its button's own action and value."""

from bot.desk.front import Request
from bot.desk.messages import Field, Form, clip
from governance.record.tables import Case, Flag
from schemas.playbook import Playbook
from schemas.redline import Ask

MOST_ASKS = 40
LONGEST_WORDING = 2900
_HOW_TO_DELETE = " To delete their words instead, empty this box and choose “Ask in my own words”."


def _form(request: Request, title: str, submit: str, fields: list[Field]) -> Form:
    return Form(title=title, submit=submit, action=request.action, value=request.value, fields=fields)


def _reason() -> Field:
    return Field(
        name="reason", label="Reason", kind="paragraph", hint="The sender sees this. The counterparty does not."
    )


def reason(request: Request, title: str) -> Form:
    return _form(request, title, title, [_reason()])


def wording_of(ask: Ask) -> str:
    """What a lawyer may reword: the new words, or the comment where there is no edit."""
    wording = ask.after if ask.edits else ask.request
    return wording if len(wording) <= LONGEST_WORDING else ""


def changes(request: Request, asks: list[Ask], wrong: set[str], left_out: list[str]) -> Form:
    """`left_out` tells of the findings that no ask covers."""
    fields = [_reason()]
    for ask in asks[:MOST_ASKS]:
        fields += [
            Field(
                name=f"ask:{ask.id}",
                label=clip(ask.title + (f" (§{ask.section})" if ask.section else ""), 150),
                kind="choice",
                options={"keep": "Ask for this change", "drop": "Don't ask for it", "reword": "Ask in my own words"},
                initial="drop" if set(ask.rules) <= wrong else "keep",
                hint=f"Their words: “{clip(ask.before, 400)}”" if ask.before.strip() else clip(ask.request, 400),
                optional=True,
            ),
            Field(
                name=f"wording:{ask.id}",
                label="Our wording" if ask.edits else "Our comment",
                kind="paragraph",
                initial=wording_of(ask),
                hint="The counterparty sees this." + _HOW_TO_DELETE * bool(ask.edits),
                optional=True,
            ),
        ]
    how = "To ask for something else, paste the words to change, or give the section to add to, such as §4."
    own = {
        "theirs": ("Another change: their words", " ".join([*(clip(each, 300) for each in left_out), how])),
        "ours": ("Another change: our wording", "Leave this and the comment empty to delete their words."),
        "comment": ("Another change: a comment", "The counterparty sees this."),
    }
    fields += [
        Field(name=f"own:{part}", label=label, kind="paragraph", hint=hint, optional=True)
        for part, (label, hint) in own.items()
    ]
    return _form(request, "Request changes", "Send", fields)


def details(request: Request, case: Case) -> Form:
    deadline = case.deadline.isoformat() if case.deadline else ""
    fields = [
        Field(name="purpose", label="What is the deal for?", kind="paragraph", initial=case.purpose, optional=True),
        Field(name="deadline", label="When do you need it?", kind="date", initial=deadline, optional=True),
    ]
    return _form(request, "Purpose and deadline", "Save", fields)


def feedback(request: Request, playbook: Playbook, flags: list[Flag]) -> Form:
    titles = {rule.id: rule.title for rule in playbook.rules + playbook.checks}
    found = {flag.rule: titles.get(flag.rule, flag.rule) for flag in flags if flag.feedback != "missed"}
    others = {rule: title for rule, title in titles.items() if rule not in found}
    fields = [
        Field(
            name=name,
            label=label,
            kind="choices",
            options=options,
            initial=",".join(flag.rule for flag in flags if flag.feedback == name),
            optional=True,
        )
        for name, label, options in (
            ("wrong", "Findings that are wrong", found),
            ("missed", "Findings I missed", others),
        )
        if options
    ]
    note = Field(name="note", label="Note, or the clause I missed", kind="paragraph", optional=True)
    return _form(request, "Correct the findings", "Save", [*fields, note])
