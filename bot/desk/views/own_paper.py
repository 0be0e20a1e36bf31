"""Our own NDA: the offer, the sender's form, and Legal's approval of a template."""

import json
from datetime import date

from bot.desk.messages import (
    Block,
    Button,
    Field,
    Form,
    Message,
    Part,
    block,
    bold,
    clip,
    line,
    mention,
    message,
    say,
)
from bot.desk.views.words import dotted
from governance.policy.templates import Limits, limits_of
from governance.record.tables import Case, Template
from pipeline.forms.slots import Slot

ANY = "any"
NEEDS_COUNSEL = "This is a starting template. It needs your counsel's approval before it is used."
_BUILT_IN = {"party": "a company's name", "us": "our name", "our address": "our address", "date": "a date near today"}


def fill_button(template: Template, company: str = "", purpose: str = "") -> Button:
    value = json.dumps(
        {"template": template.name, "company": clip(company, 100), "purpose": clip(purpose, 150)}, ensure_ascii=False
    )
    return Button(label="Fill it in", action="paper", value=value, style="primary")


def approve_button(name: str) -> Button:
    return Button(label="Approve the template", action="approve_template", value=name)


def on_offer(template: Template, buttons: list[Button]) -> Block:
    how = "approved by Legal, so there is no wait" if template.approved_by else "Legal has to approve each copy"
    return block(dotted(bold(template.name), how), buttons=buttons)


def offer(templates: list[tuple[Template, Button]], company: str, known: list[Block]) -> Message:
    heading = line("📄 ", bold(f"Our own NDA for {clip(company, 80)}" if company else "Our own NDA"))
    return message(block(heading), *known, *(on_offer(template, [button]) for template, button in templates[:10]))


def none_yet(prefix: str) -> Message:
    return message(
        block(
            line("Legal has not registered a template yet. Until then, post the other side's NDA, and I will read it."),
            line(f"An approver can start with {prefix}template starter."),
        )
    )


def senders_form(template: Template, slots: list[Slot], value: str, initial: dict[str, str]) -> Form:
    limits, fields = limits_of(template), []
    for at, slot in enumerate(slots):
        allowed = limits.get(slot.key) or list(slot.offered)
        field = Field(name=f"blank:{at}", label=clip(slot.label, 150), initial=initial.get(slot.key, ""))
        if allowed:
            chosen = next((n for n, each in enumerate(allowed) if each.lower() == field.initial.lower()), 0)
            field.kind, field.options, field.initial = (
                "choice",
                {str(n): each for n, each in enumerate(allowed)},
                str(chosen),
            )
        elif slot.kind == "date":
            field.kind = "date"
        elif slot.kind == "party":
            field.hint = "The full legal name, with its Inc., LLC or Ltd."
        elif slot.kind == "purpose":
            field.hint = "A few words, such as: a possible reseller partnership"
        fields.append(field)
    return Form(title="Our own NDA", submit="Make it", action="paper", value=value, fields=fields)


def approval_form(name: str, slots: list[Slot], limits: Limits, value: str) -> Form:
    fixed = ", ".join(f"{slot.label} ({_BUILT_IN[slot.kind]})" for slot in slots if slot.kind in _BUILT_IN)
    confirm = Field(
        name="approved",
        label=clip(f"Once its blanks are filled in, a copy of {name} may be signed without coming back to Legal", 200),
        kind="choice",
        options={"yes": "I have read it, and I approve it"},
        hint=clip(f"These blanks have fixed limits: {fixed}.", 1000) if fixed else "",
    )
    fields = [
        Field(
            name=f"blank:{at}",
            label=clip(slot.label, 150),
            kind="paragraph",
            initial="\n".join(limits.get(slot.key) or slot.offered)
            or ANY * (slot.kind == "purpose" or slot.key in limits),
            hint=f"List the values that a sender may choose, one on each line. Write “{ANY}” to let them describe it.",
        )
        for at, slot in enumerate(slots)
        if slot.kind not in _BUILT_IN
    ]
    return Form(
        title="Approve a template", submit="Approve", action="approve_template", value=value, fields=[confirm, *fields]
    )


def is_free(slot: Slot) -> bool:
    """Whether Legal lists the values that this blank may take."""
    return slot.kind not in _BUILT_IN


def template_approved(by: str, name: str) -> Message:
    return say(
        mention(by), " approved the template ", bold(name), ". Copies filled in as allowed need no further approval."
    )


def template_revoked(by: str, name: str) -> Message:
    return say(
        mention(by), " withdrew the approval of ", bold(name), ". Copies already issued stay approved unless reopened."
    )


def thread_start(company: str) -> Message:
    heading: list[Part] = ["📄 ", bold(f"Our own NDA for {clip(company, 80) or 'you'}")]
    return message(block(dotted(heading, "reply here with the copy that they send back")))


def issued(case: Case, template: Template, doubt: str) -> Message:
    what = dotted(["📄 ", bold("Our own NDA")], case.ref, template.name)
    if doubt:
        return message(block(what, line(bold("Don't send it yet."), f" Legal has to look first, since {doubt}.")))
    next_step = "When it shows as approved below, send the file to the other side. Post their reply in this thread."
    return message(block(what, line(next_step)))


def written(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"
