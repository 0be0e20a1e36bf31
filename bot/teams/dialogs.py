"""Forms and long private replies, in a dialog that only the clicker sees."""

from bot.desk.messages import Field, Form, Message
from bot.teams import cards
from bot.teams.api import Json
from bot.teams.text import Writer, paragraph

_CHOICES = ("choice", "choices")


def page(content: Message, writer: Writer) -> Json:
    elements = cards.body(content, writer, in_dialog=True)
    return _dialog("firstread", cards.attachment(elements), "small" if len(elements) == 1 else "large")


def form(content: Form, refusal: list[Json] | None = None) -> Json:
    """A form as a dialog. Fields that don't fit are left out from the end, and their menus keep their defaults."""
    top = [{"type": "Container", "style": "attention", "items": refusal}] if refusal else []
    shown = list(content.fields)
    while not cards.fits(top + _inputs(shown)):
        shown.pop()
        # A menu may be about the box that follows it.
        if shown and shown[-1].kind in _CHOICES:
            shown.pop()
    left_out = content.fields[len(shown) :]
    data = {field.name: field.initial for field in left_out if field.kind in _CHOICES}
    ours = {cards.OURS: {"action": content.action, "value": content.value, "form": True}}
    send = {"type": "Action.Submit", "title": content.submit, "style": "positive", "data": data | ours}
    elements = top + _inputs(shown) + ([cards.SHORTENED] if left_out else [])
    return _dialog(content.title, cards.attachment(elements, actions=[send]), "medium" if len(shown) < 4 else "large")


def _dialog(title: str, card: Json, height: str) -> Json:
    return {"task": {"type": "continue", "value": {"title": title, "card": card, "width": "medium", "height": height}}}


def _inputs(fields: list[Field]) -> list[Json]:
    elements = []
    for field in fields:
        elements.append({"id": field.name, "label": field.label, "spacing": "Medium", **_input(field)})
        if field.hint:
            elements.append(paragraph(field.hint, size="Small", isSubtle=True) | {"spacing": "Small"})
    return elements


def _input(field: Field) -> Json:
    common: Json = {"value": field.initial} if field.initial else {}
    if not field.optional:
        common |= {"isRequired": True, "errorMessage": "Fill in this field."}
    if field.kind in _CHOICES:
        choices = [{"title": label, "value": value} for value, label in field.options.items()]
        return {"type": "Input.ChoiceSet", "choices": choices, "isMultiSelect": field.kind == "choices", **common}
    if field.kind == "date":
        return {"type": "Input.Date", **common}
    return {"type": "Input.Text", "isMultiline": field.kind == "paragraph", **common}
