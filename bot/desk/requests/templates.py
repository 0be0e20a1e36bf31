"""Hand out templates, and let Legal approve, revoke and remove them."""

from rapidfuzz import process, utils

from bot.desk import outbox
from bot.desk.messages import Block, Button, Form, Message, block, bold, clip, code, line, message, say
from bot.desk.requests import own_paper
from bot.desk.requests.asker import Asker
from bot.desk.views import own_paper as views
from governance.policy import templates
from governance.policy.permissions import Refusal, require_approver
from governance.record.replay import digest
from governance.record.store import Transaction
from governance.record.tables import Template
from pipeline.forms.filling import as_word
from pipeline.forms.slots import Slot, distinct, find_slots

_STARTER = "starter"
_MOST_VALUES, _LONGEST_VALUE = 50, 300


def template(asker: Asker) -> Message:
    verb, _, name = asker.request.value.partition(" ")
    if asker.request.typed and (act := _FOR_LEGAL.get(verb.lower())):
        require_approver(asker.actor, "change the templates")
        return act(asker, name.strip())
    ours = own_paper.ours(asker)
    if asker.request.value or len(ours) == 1:
        return _hand_out(asker, _closest(asker.request.value or ours[0].name, ours))
    return message(
        block(line(bold("Our templates")) if ours else line("Legal has not registered a template yet.")),
        *(
            views.on_offer(
                each, [Button(label="Send it to me", action="template", value=each.name), *_buttons(asker, each)]
            )
            for each in ours[:15]
        ),
        _how_to_add(asker) if asker.actor.approver else None,
    )


def _closest(wanted: str, among: list[Template]) -> Template:
    names = [each.name for each in among]
    if (match := process.extractOne(wanted, names, processor=utils.default_process, score_cutoff=70)) is None:
        raise Refusal("There is no template of that name.")
    return next((each for each in among if each.name.casefold() == wanted.casefold()), among[match[2]])


def _buttons(asker: Asker, template: Template) -> list[Button]:
    approve = [views.approve_button(template.name)] * asker.actor.approver
    return [views.fill_button(template), *approve] if own_paper.slots_of(template) else []


def _hand_out(asker: Asker, seen: Template) -> Message:
    with asker.desk.write(asker.actor.person) as tx:
        chosen = templates.existing(tx, seen.name)
        tx.log("template.sent", text=chosen.name)
        _send(tx, asker, chosen.file_id, f"Our template: {chosen.name}")
    buttons = _buttons(asker, chosen)
    next_step = "I can fill in its blanks for you." if buttons else "Fill in its blanks, and change nothing else."
    return say("I am sending you ", bold(chosen.name), f" in a direct message. {next_step}", buttons=buttons)


def _send(tx: Transaction, asker: Asker, file_id: int, caption: str) -> None:
    outbox.add(
        tx, tx.by, asker.request.platform, "person", "file", user=asker.request.user, file_id=file_id, body=caption
    )


def _how_to_add(asker: Asker) -> Block:
    return block(
        line("To register one, send me the Word file directly with the words ", code("template add NAME"), "."),
        line("To start from a plain mutual NDA: ", code(f"{asker.front.command_prefix}template starter")),
    )


def _remove(asker: Asker, name: str) -> Message:
    with asker.desk.write(asker.actor.person) as tx:
        templates.remove(tx, asker.actor, name)
    return say("Removed the template ", bold(clip(name, 60)), ".")


def _revoke(asker: Asker, name: str) -> Message:
    with asker.desk.write(asker.actor.person) as tx:
        revoked = templates.revoke(tx, asker.actor, name)
        outbox.announce(tx, list(asker.desk.fronts), "legal", views.template_revoked(tx.by, revoked.name))
    return say("Each new copy of ", bold(revoked.name), " now goes to Legal.")


def _offer_to_approve(asker: Asker, name: str) -> Message:
    ours = own_paper.ours(asker)
    chosen = ours[0] if len(ours) == 1 and not name else _closest(name, ours)
    return say(
        "To approve ",
        bold(chosen.name),
        ", choose what senders may put in its blanks.",
        buttons=[views.approve_button(chosen.name)],
    )


def _starter(asker: Asker, _name: str) -> Message:
    """Send an approver the starter NDA. Nobody else is offered it until it is approved."""
    file = as_word(templates.starter(), "Starting_mutual_NDA.docx", views.NEEDS_COUNSEL)
    with asker.desk.write(asker.actor.person) as tx:
        tx.log("template.sent", text=templates.STARTER)
        _send(tx, asker, outbox.keep(tx, file), views.NEEDS_COUNSEL)
    return message(
        block(
            line("I am sending you a plain mutual NDA. ", bold(views.NEEDS_COUNSEL)),
            line("Approve it as it is, or edit it and send it to me with the words ", code("template add NAME"), "."),
            buttons=[views.approve_button(_STARTER)],
        )
    )


_FOR_LEGAL = {
    "add": lambda asker, _name: message(_how_to_add(asker)),
    "remove": _remove,
    "revoke": _revoke,
    "approve": _offer_to_approve,
    _STARTER: _starter,
}


def approval_form(asker: Asker) -> Form:
    name, slots, chosen = _to_approve(asker)
    limits = templates.limits_of(chosen) if chosen else {}
    return views.approval_form(name, slots, limits, f"{name if chosen else _STARTER}\n{_words_mark(chosen)}")


def approve(asker: Asker) -> None:
    name, slots, seen = _to_approve(asker)
    if asker.answer("approved") != "yes":
        raise Refusal("To approve the template, choose “I have read it, and I approve it”.")
    limits = {
        slot.key: _allowed(slot, asker.answer(f"blank:{at}")) for at, slot in enumerate(slots) if views.is_free(slot)
    }
    file = None if seen else as_word(templates.starter(), "Mutual_NDA.docx")
    document = asker.desk.parser.read(file).model_copy(update={"name": name}) if file else None
    with asker.desk.write(asker.actor.person) as tx:
        if _words_mark(templates.named(tx.db, name)) != asker.request.value.partition("\n")[2]:
            raise Refusal(f"Another template now has the name {name}. Read that one first, or remove it.")
        if file and document:
            templates.add(tx, asker.actor, name, file, document)
        templates.approve(tx, asker.actor, name, limits)
        outbox.announce(tx, list(asker.desk.fronts), "legal", views.template_approved(tx.by, name))


def _to_approve(asker: Asker) -> tuple[str, list[Slot], Template | None]:
    """The template's name, blanks and row. The starter has no row until it is approved."""
    require_approver(asker.actor, "approve a template")
    name = asker.request.value.partition("\n")[0]
    chosen = next((each for each in own_paper.ours(asker) if each.name == name), None)
    if chosen is None and name == _STARTER:
        return templates.STARTER, distinct(find_slots(templates.starter().text)), None
    if chosen is None:
        raise Refusal("There is no template of that name.")
    if not (slots := own_paper.slots_of(chosen)):
        raise Refusal("I can fill in only a Word or text file with up to 25 blanks, such as [Counterparty].")
    return name, slots, chosen


def _words_mark(template: Template | None) -> str:
    return digest(template.document)[:16] if template else ""


def _allowed(slot: Slot, answer: str) -> list[str]:
    values = list(dict.fromkeys(filter(None, (" ".join(each.split()) for each in answer.splitlines()))))
    if [value.lower().strip('“”"') for value in values] == [views.ANY]:
        return []
    if not 0 < len(values) <= _MOST_VALUES or max(map(len, values)) > _LONGEST_VALUE:
        raise Refusal(f"Give up to {_MOST_VALUES} short values for “{slot.label}”, or write “{views.ANY}”.")
    return values
