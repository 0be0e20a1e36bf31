"""Fill in a template, give its sender the file, and open its case."""

import json
import re

from pydantic import BaseModel

from bot.desk import outbox
from bot.desk.desk import Desk
from bot.desk.front import Audience, Place
from bot.desk.jobs import uploads
from bot.desk.messages import say
from bot.desk.views import own_paper as views
from governance.cases import lookup, own_paper
from governance.policy import templates
from governance.policy.kill_switch import is_paused
from governance.record import inbound
from governance.record.tables import Upload
from pipeline.forms.filling import fill
from pipeline.forms.slots import filled_in
from pipeline.outputs.compare.words import split_words


class Order(BaseModel):
    template: str
    # The start of the template's `approval_mark` when the form was sent in.
    mark: str
    values: dict[str, str]
    # Why Legal has to look at this copy, if it has to.
    doubt: str
    company: str


def issue(desk: Desk, message: str) -> None:
    with desk.store.read() as db:
        if not (waiting := inbound.waiting(db, message)):
            return
        upload = waiting[0]
        order = Order.model_validate_json(json.loads(upload.handle)["handle"]["order"])
        template, paused = templates.named(db, order.template), is_paused(db)
        blank = lookup.file_of(db, template.file_id) if template else None
        too_many = inbound.count_in_hour_before(db, upload) >= desk.settings.uploads_per_hour
    if paused or too_many or not (template and blank and templates.approval_mark(template).startswith(order.mark)):
        why = (
            "I am paused" if paused else "you have asked for too many this hour" if too_many else "its template changed"
        )
        give_up(desk, message, why)
        return
    document = templates.as_read(template)
    name = "_".join(["NDA", *re.findall(r"[^\W_]+", order.company)[:6]]) + ".docx"
    file = desk.parser.call(fill, blank, document, order.values, name)
    # The approval is of exact words, so the file is read back.
    is_exact = _words(desk.parser.read(file).body) == _words(filled_in(document.body, order.values))
    doubt = order.doubt or ("" if is_exact else "I could not fill in every blank")
    place = _thread(desk, upload, order)
    with desk.write(upload.sender) as tx:
        if inbound.mark_taken(tx, [upload]):
            case, version = uploads.open_case(desk, tx, file, upload.sender, place, upload.private)
            own_paper.note_issued(tx, case, template, within_limits=not doubt)
            outbox.notify(tx, case, "thread", views.issued(case, template, doubt))
            assert version.file_id
            outbox.attach(tx, case, "thread", version.file_id, f"{case.ref}, on our template")


def give_up(desk: Desk, message: str, why: str = "I kept running into an error") -> None:
    with desk.write() as tx:
        waiting = inbound.waiting(tx.db, message)
        for upload in waiting if inbound.mark_taken(tx, waiting) else []:
            news = say(f"⚠️ I did not make your NDA, since {why}. Ask me again later, or ask Legal.")
            outbox.reply(tx, upload.platform, Place(upload.conversation, upload.thread), news)


def _words(text: str) -> list[str]:
    return [word.key for word in split_words(text)]


def _thread(desk: Desk, upload: Upload, order: Order) -> Place:
    """The thread for the new case. One is started if the request had none, so the signed copy has a place to go."""
    front, place = desk.fronts[upload.platform], Place(upload.conversation, upload.thread)
    if place.thread or front.audience(place) is not Audience.ONE_PERSON:
        return place
    return Place(place.conversation, front.post(place, views.thread_start(order.company), upload.message_id, True))
