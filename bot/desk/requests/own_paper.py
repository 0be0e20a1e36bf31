"""A sender's request for an NDA on our own template."""

import json
from datetime import date, timedelta
from typing import Any

from bot.desk import arrivals
from bot.desk.front import Arrival, Attachment, Place
from bot.desk.jobs.own_paper import Order
from bot.desk.messages import Block, Button, Form, Message
from bot.desk.requests.asker import Asker, number
from bot.desk.views import own_paper as views
from governance.policy import templates
from governance.policy.kill_switch import is_paused
from governance.policy.permissions import Refusal
from governance.record.replay import digest
from governance.record.tables import Template
from pipeline.forms.filling import FILLABLE
from pipeline.forms.slots import Slot, distinct, find_slots, is_standard_terms, only_describes

_MOST_BLANKS, _LONGEST_VALUE = 25, 300
_EARLIEST, _LATEST = timedelta(days=-30), timedelta(days=90)


def ours(asker: Asker) -> list[Template]:
    """The templates that can be handed out, the approved ones first."""
    with asker.desk.store.read() as db:
        found = [each for each in templates.registered(db) if not is_standard_terms(templates.as_read(each).body)]
    return sorted(found, key=lambda template: not template.approved_by)


def slots_of(template: Template) -> list[Slot]:
    """The template's blanks. Empty if the bot can't fill it in."""
    document = templates.as_read(template)
    slots = distinct(find_slots(document.body)) if document.format in FILLABLE else []
    return slots if len(slots) <= _MOST_BLANKS else []


def offer(asker: Asker, company: str, purpose: str, known: list[Block]) -> Message:
    def button(template: Template) -> Button:
        blank = Button(label="Send it to me", action="template", value=template.name)
        return views.fill_button(template, company, purpose) if slots_of(template) else blank

    on_offer = [(template, button(template)) for template in ours(asker)]
    return views.offer(on_offer, company, known) if on_offer else views.none_yet(asker.front.command_prefix)


def form(asker: Asker) -> Form:
    asked, template = _asked(asker)
    settings, slots = asker.desk.settings, slots_of(template)
    by_kind = {
        "us": next(iter(settings.company_names), ""),
        "our address": settings.company_address,
        "date": asker.desk.store.today.isoformat(),
        "purpose": asked.get("purpose", ""),
    }
    initial = {slot.key: by_kind.get(slot.kind, "") for slot in slots}
    if parties := [slot for slot in slots if slot.kind == "party"]:
        initial[parties[-1].key] = asked.get("company", "")
        # Where a template leaves both parties blank, we come first.
        initial |= {slot.key: by_kind["us"] for slot in parties[:-1][:1]}
    kept = {"template": template.name, "mark": _mark(template), "place": asked.get("place", asker.request.place)}
    return views.senders_form(template, slots, json.dumps(kept), initial)


def order(asker: Asker) -> None:
    asked, template = _asked(asker)
    if asked.get("mark") != _mark(template):
        raise Refusal("Legal has just changed this template. Close the form, and open it again.")
    slots, limits = slots_of(template), templates.limits_of(template)
    values = {slot.key: _value(asker, slot, f"blank:{at}", limits) for at, slot in enumerate(slots)}
    doubts = (_doubt(asker, slot, f"blank:{at}", values[slot.key], limits) for at, slot in enumerate(slots))
    doubt = next(filter(None, doubts), "") if template.approved_by else "this template is not approved"
    us = asker.desk.settings.company_names
    them = [values[slot.key] for slot in slots if slot.kind == "party" and values[slot.key] not in us]
    wanted = Order(
        template=template.name, mark=_mark(template), values=values, doubt=doubt, company=" ".join(them[-1:])
    )
    place, as_json = _place(asker, asked), wanted.model_dump_json()
    # The same form, sent twice in a minute, is one request.
    key = f"paper-{digest(f'{asker.actor.person}{as_json}{asker.desk.store.clock():%F %R}')[:20]}"
    attachment = Attachment(arrivals.OWN_PAPER, template.name, {"order": as_json})
    direct = place.conversation != asker.front.intake.conversation
    arrivals.store(asker.desk, [Arrival(asker.request.platform, asker.request.user, place, key, [attachment], direct)])


def _asked(asker: Asker) -> tuple[dict[str, Any], Template]:
    asker.require_no_guest()
    asked = json.loads(asker.request.value)
    with asker.desk.store.read() as db:
        if is_paused(db):
            raise Refusal("I am paused, so I can't make an NDA now. Ask Legal directly.")
        template = templates.named(db, asked["template"])
    if template is None or not slots_of(template):
        raise Refusal("That template is no longer available. Ask me again for our NDA.")
    return asked, template


def _mark(template: Template) -> str:
    return templates.approval_mark(template)[:16]


def _value(asker: Asker, slot: Slot, field: str, limits: templates.Limits) -> str:
    answer = " ".join("".join(c if c.isprintable() else " " for c in asker.answer(field)).split())
    if allowed := limits.get(slot.key) or slot.offered:
        if (chosen := number(answer)) is None or chosen >= len(allowed):
            raise Refusal(f"Choose one of the values for “{slot.label}”.")
        return allowed[chosen]
    if not 0 < len(answer) <= _LONGEST_VALUE:
        raise Refusal(f"Fill in “{slot.label}”, in up to {_LONGEST_VALUE} characters.")
    try:
        return views.written(date.fromisoformat(answer)) if slot.kind == "date" else answer
    except ValueError:
        raise Refusal(f"Give “{slot.label}” as a date, such as 2030-06-30.") from None


def _doubt(asker: Asker, slot: Slot, field: str, value: str, limits: templates.Limits) -> str:
    """Why Legal's approval of the template does not cover this value, or "" if it does."""
    settings, today = asker.desk.settings, asker.desk.store.today
    if limits.get(slot.key):
        fits = True
    elif slot.kind == "date":
        fits = today + _EARLIEST <= date.fromisoformat(asker.answer(field)) <= today + _LATEST
    elif slot.kind == "us" and settings.company_names:
        fits = value in settings.company_names
    else:
        fits = only_describes(slot, value)
    return "" if fits else f"“{slot.label}” has a value that it has not approved"


def _place(asker: Asker, asked: dict[str, Any]) -> Place:
    """The thread in the intake channel where they asked, or else a new one in their direct conversation."""
    place = Place(*asked["place"]) if asked.get("place") else None
    if place and place.thread and place.conversation == asker.front.intake.conversation:
        return place
    return asker.front.direct(asker.request.user)
