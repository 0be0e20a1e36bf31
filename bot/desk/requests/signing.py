"""The signer's button, and sending the approved file to a signing service."""

import re

from bot.desk import outbox
from bot.desk.esign import SigningService
from bot.desk.messages import Form, Message, say
from bot.desk.requests.asker import Asker
from bot.desk.views import signing as views
from governance.cases import envelopes, signing
from governance.policy.permissions import Refusal

_EMAIL = re.compile(r"[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+")
# DocuSign's limit for a name or an address.
_LONGEST = 100


def have_signed(asker: Asker) -> Message:
    seen = asker.case()
    with asker.desk.write(asker.actor.person) as tx:
        case, position = asker.locked(tx, seen)
        if position != case.current:
            raise Refusal("A newer version has replaced that one. If you have signed it, tell Legal now.")
        signing.note_signed(tx, asker.actor, case)
        outbox.notify(tx, case, "thread", views.signer_has_signed(case))
    return say("Thank you. I will file the NDA once I have a copy that both sides have signed.")


def send_form(asker: Asker) -> Form:
    service, case = _service(asker), asker.case()
    with asker.desk.store.read() as db:
        envelopes.require_sendable(db, asker.actor, case, asker.target.position)
    return views.send_form(asker.request, service)


def send(asker: Asker) -> None:
    service, seen = _service(asker), asker.case()
    name, email = " ".join(asker.answer("name").split()), asker.answer("email")
    if not (name and _EMAIL.fullmatch(email) and max(len(name), len(email)) <= _LONGEST):
        raise Refusal("Give their signer's name and one email address.")
    if email.casefold() == service.our_signer.email.casefold():
        raise Refusal("That is our own signer's address. Give the other side's.")
    with asker.desk.write(asker.actor.person) as tx:
        case, position = asker.locked(tx, seen)
        envelope = envelopes.order(tx, asker.actor, case, position, name, email)
        asker.desk.jobs.enqueue(tx, "advance_envelope", case.ref, envelope.id)


def _service(asker: Asker) -> SigningService:
    asker.require_no_guest()
    if asker.desk.esign is None:
        raise Refusal("No signing service is set up.")
    return asker.desk.esign
